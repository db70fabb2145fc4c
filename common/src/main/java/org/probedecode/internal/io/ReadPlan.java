// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * The requests that fetch some ranges in the least time. At 30 ms a request and 80 MB/s, a hundred
 * pages of 100 KB that lie 700 KB apart become eight requests of 10 MB, one for each stream. Three
 * such pages stay three requests, which wait side by side; and so do all hundred on HDFS.
 *
 * @param requests ascending, and without a byte in common
 */
public record ReadPlan(List<ByteRange> requests) {
  /** Bounds the arrays, and the wait for the first pages of a long range. */
  private static final int MAX_REQUEST_BYTES = 16 << 20;

  /** A shorter range is not cut up, however cheap a request is said to be. */
  private static final int MIN_CUT_BYTES = 1 << 20;

  /**
   * Plans the requests for some bytes.
   *
   * @param isUnread says of a gap whether reading it would fetch no byte twice
   * @param spareBytes the most bytes of gaps to read
   */
  public static ReadPlan of(
      ByteRanges wanted, Predicate<ByteRange> isUnread, RequestCost cost, long spareBytes) {
    return new ReadPlan(cut(merge(wanted.toList(), isUnread, cost, spareBytes), cost));
  }

  /** Closes the smallest gaps first, since each spares one request. */
  private static List<ByteRange> merge(
      List<ByteRange> ranges, Predicate<ByteRange> isUnread, RequestCost cost, long spareBytes) {
    ByteRanges merged = new ByteRanges();
    ranges.forEach(merged::add);
    List<ByteRange> gaps = new ArrayList<>();
    for (int i = 1; i < ranges.size(); i++) {
      gaps.add(new ByteRange(ranges.get(i - 1).to(), ranges.get(i).from()));
    }
    gaps.sort(Comparator.comparingLong(ByteRange::length));
    int requests = ranges.size();
    long spare = spareBytes;
    for (ByteRange gap : gaps) {
      if (gap.length() > Math.min(cost.farGap(), spare)) {
        break;
      }
      // Long ranges will take several streams each, and short ones would queue behind them.
      if ((gap.length() <= cost.nearGap()
              || requests > cost.streams()
              || cut(merged.toList(), cost).size() > cost.streams())
          && isUnread.test(gap)) {
        merged.add(gap);
        spare -= gap.length();
        requests--;
      }
    }
    return merged.toList();
  }

  /**
   * Spreads long ranges over the streams, in requests that wait at most twice as long as they flow.
   */
  private static List<ByteRange> cut(List<ByteRange> ranges, RequestCost cost) {
    long total = ranges.stream().mapToLong(ByteRange::length).sum();
    long even = Math.max(total / cost.streams(), Math.max(MIN_CUT_BYTES, cost.farGap() / 2));
    List<ByteRange> requests = new ArrayList<>();
    for (ByteRange range : ranges) {
      long least = (range.length() + MAX_REQUEST_BYTES - 1) / MAX_REQUEST_BYTES;
      long parts = Math.max(least, range.length() / even);
      for (long part = 0; part < parts; part++) {
        requests.add(
            new ByteRange(
                range.from() + range.length() * part / parts,
                range.from() + range.length() * (part + 1) / parts));
      }
    }
    return List.copyOf(requests);
  }
}
