// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.io.PrefetchingSource.Purpose;

/**
 * Prefetches the row groups that follow the one being read, expecting them to go as it does. Small
 * ones are taken many at a time, so that their requests can be merged. Behind the file's last come
 * the first of the task's next files.
 */
final class LaterRowGroups {
  /** Beyond the next row group: enough to keep all streams busy for the wait of a request. */
  static final int MAX_BYTES = 32 << 20;

  /** One for each stream. */
  private static final int FIRST_COUNT = 16;

  private static final int CAUTIOUS_COUNT = 4;

  private final PrefetchingSource source;

  /** From the first to the last wanted byte of each row group that was prefetched. */
  private final Set<ByteRange> spans = new HashSet<>();

  private int count = FIRST_COUNT;
  private int refillAt;
  private boolean hadAllColumns;

  LaterRowGroups(PrefetchingSource source) {
    this.source = source;
  }

  /** Notes that a row group is no longer a later one. */
  void reach(ByteRange span) {
    spans.remove(span);
  }

  /** Returns whether a range has bytes of a row group that was prefetched. */
  boolean overlap(ByteRange range) {
    return spans.stream().anyMatch(range::overlaps);
  }

  /** Notes that all of a row group was ruled out, as those behind it may be. */
  void slowDown() {
    count = CAUTIOUS_COUNT;
  }

  /**
   * Prefetches further row groups, once half of the last lot have been reached.
   *
   * @param later the current file, and those behind it
   * @param columns those to fetch, or null for all
   * @param reserve the room to leave for the current row group
   */
  void prefetch(Iterable<ExpectedFile> later, @Nullable BitSet columns, long reserve) {
    if (spans.size() > refillAt && (columns != null || hadAllColumns)) {
      return;
    }
    Lot lot = new Lot(columns, source.room() - reserve);
    for (Iterator<ExpectedFile> files = later.iterator(); lot.isOpen() && files.hasNext(); ) {
      lot.fetch(files.next());
    }
    hadAllColumns = columns == null;
    count = Math.min(RowGroupLoader.MAX_LATER_ROW_GROUPS, 2 * count);
  }

  /** Row groups that are asked for together, and share one budget however many files they span. */
  private final class Lot {
    private final @Nullable BitSet columns;
    private long room;
    private long bytes;
    private int taken;
    private boolean blocked;

    Lot(@Nullable BitSet columns, long room) {
      this.columns = columns;
      this.room = room;
    }

    boolean isOpen() {
      return !blocked && taken < count && bytes < MAX_BYTES && room > 0;
    }

    void fetch(ExpectedFile file) {
      PrefetchingSource from = file.source();
      boolean current = from == source;
      ByteRange whole = new ByteRange(0, from.length());
      long held = from.heldIn(whole);
      room -= current ? 0 : held;
      List<ByteRange> wanted = new ArrayList<>();
      long wantedMissing = 0;
      for (var groups = file.rowGroups().iterator(); isOpen() && groups.hasNext(); taken++) {
        List<ColumnChunkMetaData> chunks = groups.next();
        if (chunks.stream().mapToLong(ColumnChunkMetaData::getTotalSize).sum()
            > source.pool().allowance()) {
          // Its columns will each have to do with a share of the room.
          blocked = true;
          break;
        }
        wantedMissing += pick(from, chunks, wanted);
        if (current) {
          spans.add(ByteRange.around(chunks));
        }
      }
      from.prefetch(wanted, Purpose.LATER, Math.max(0, room));
      long gaps = from.heldIn(whole) - held - wantedMissing;
      room -= Math.max(0, gaps);
      if (current) {
        refillAt = taken / 2;
      } else {
        from.pool().claim(from.heldIn(whole));
      }
    }

    /** Adds the chunks to fetch of a row group, and returns how many of their bytes are missing. */
    private long pick(
        PrefetchingSource from, List<ColumnChunkMetaData> chunks, List<ByteRange> wanted) {
      long most = room;
      long picked = 0;
      for (int column = 0; column < chunks.size(); column++) {
        ByteRange chunk = ByteRange.of(chunks.get(column));
        long missing = chunk.length() - from.heldIn(chunk);
        // The other columns need room too, when the row group is reached.
        room -= missing;
        if ((columns == null || columns.get(column)) && picked + missing <= most) {
          wanted.add(chunk);
          picked += missing;
          bytes += chunk.length();
        }
      }
      return picked;
    }
  }
}
