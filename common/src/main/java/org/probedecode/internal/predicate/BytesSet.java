// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.predicate;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.value.Bits;
import org.probedecode.internal.value.Lane;
import org.probedecode.internal.value.Values;

/** Passes the byte strings of a set. */
public final class BytesSet implements ExactPredicate {

  /** The keys that are tried against an interval before all are sorted. */
  private static final int SAMPLE = 32;

  private final BytesIndex index;
  private final Values keys;

  /** A bit for each key's length, modulo 64. It spares most other strings their hash. */
  private final long lengths;

  private volatile int @Nullable [] order;

  private BytesSet(BytesIndex index) {
    this.index = index;
    this.keys = index.strings();
    this.lengths =
        IntStream.range(0, keys.size())
            .mapToLong(key -> 1L << keys.length(key))
            .reduce(0, (a, b) -> a | b);
  }

  /** Returns a test that passes the given strings, which may repeat. */
  public static BytesSet of(byte[]... keys) {
    Builder builder = new Builder(Long.MAX_VALUE);
    for (byte[] key : keys) {
      builder.add(key, 0, key.length);
    }
    BytesSet set = builder.build();
    if (set == null) {
      throw new IllegalArgumentException("the keys of a set take more than 2 GB");
    }
    return set;
  }

  private static int compare(Values left, int i, Values right, int j) {
    int[] l = left.offsets();
    int[] r = right.offsets();
    return Arrays.compareUnsigned(left.bytes(), l[i], l[i + 1], right.bytes(), r[j], r[j + 1]);
  }

  private boolean contains(Values values, int i) {
    return (lengths >>> values.length(i) & 1) != 0 && index.indexOf(values, i) != BytesIndex.ABSENT;
  }

  @Override
  public void test(Values values, long[] matches) {
    Bits.fill(matches, values.size(), false);
    for (int i = 0; i < values.size(); i++) {
      matches[i >>> 6] |= (contains(values, i) ? 1L : 0L) << i;
    }
  }

  @Override
  public boolean mayMatchBetween(Values bounds, int min, int max) {
    for (int key = 0; key < Math.min(SAMPLE, keys.size()); key++) {
      if (compare(keys, key, bounds, min) >= 0 && compare(keys, key, bounds, max) <= 0) {
        return true;
      }
    }
    int[] sorted = order();
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(keys, sorted[middle], bounds, min) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < sorted.length && compare(keys, sorted[low], bounds, max) <= 0;
  }

  @Override
  public boolean allMatchBetween(Values bounds, int min, int max) {
    return compare(bounds, min, bounds, max) == 0 && contains(bounds, min);
  }

  @Override
  public @Nullable Values candidates(int limit) {
    if (keys.size() > limit) {
      return null;
    }
    Values copy = new Values(Lane.BYTES);
    copy.addAll(keys, order(), 0, keys.size());
    return copy;
  }

  /** Sorts on first use, since most scans never ask. Threads that race get equal arrays. */
  private int[] order() {
    int[] sorted = order;
    if (sorted == null) {
      sorted =
          IntStream.range(0, keys.size())
              .boxed()
              .sorted((i, j) -> compare(keys, i, keys, j))
              .mapToInt(Integer::intValue)
              .toArray();
      order = sorted;
    }
    return sorted;
  }

  /** Collects keys, and gives up rather than exceed a memory limit. Good for one set. */
  public static final class Builder {
    /** Up to four slots, two offsets and a place in the order. */
    private static final int OVERHEAD_PER_KEY = 4 * Long.BYTES + 3 * Integer.BYTES;

    private final BytesIndex keys = new BytesIndex(0);
    private long bytesLeft;

    /** Creates an empty builder for a set of at most {@code maxBytes} bytes. */
    public Builder(long maxBytes) {
      bytesLeft = Math.min(maxBytes, Integer.MAX_VALUE);
    }

    /** Adds a copy of a key, which may repeat. Returns false once there are too many. */
    public boolean add(byte[] source, int start, int length) {
      if (bytesLeft < 0) {
        return false;
      }
      int known = keys.size();
      if (keys.add(source, start, length) == known) {
        // The array of bytes grows by doubling.
        bytesLeft -= 2L * length + OVERHEAD_PER_KEY;
      }
      return bytesLeft >= 0;
    }

    /** Returns the number of distinct keys so far. */
    int size() {
      return keys.size();
    }

    /** Returns how many keys were added before one that equals a value; -1 if none does. */
    int indexOf(Values values, int index) {
      return keys.indexOf(values, index);
    }

    /** Returns the set, or null if it would exceed the limit. */
    public @Nullable BytesSet build() {
      BytesSet set = bytesLeft < 0 ? null : new BytesSet(keys);
      // The set shares the builder's arrays, which must not change any more.
      bytesLeft = -1;
      return set;
    }
  }
}
