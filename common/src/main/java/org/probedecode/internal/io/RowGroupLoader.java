// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.internal.hadoop.metadata.IndexReference;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.decode.DecodeException;
import org.probedecode.internal.evidence.Evidence;
import org.probedecode.internal.evidence.FileEvidence;
import org.probedecode.internal.io.PrefetchingSource.Purpose;
import org.probedecode.internal.value.RowRanges;

/**
 * Supplies the chunks of one row group after another, and decides which of their bytes to ask for.
 * How those become requests is the source's business.
 *
 * <p>A chunk that lacks bytes causes a <i>trip</i> to the file, on which other chunks come along.
 * Tested columns travel together. So do the others, as far ahead as survivors are to be expected. A
 * local file needs no trips: each chunk reads for itself.
 */
public final class RowGroupLoader implements AutoCloseable {
  /** The most row groups that are worth telling {@link #expect} of. */
  public static final int MAX_LATER_ROW_GROUPS = 64;

  /** A buffer of this size is still in the CPU's cache when it is decoded. */
  private static final int BUFFER_BYTES = 256 << 10;

  private static final int MIN_READ_BYTES = 4 << 10;

  private final PrefetchingSource source;
  private final @Nullable PlannedSource ownSource;
  private final IoOptions options;
  private final FileEvidence evidence;
  private final IndexReader indexes;
  private final HitPattern hits = new HitPattern();
  private final LaterRowGroups laterRowGroups;
  private final List<FetchedChunk> chunks = new ArrayList<>();

  /** The chunks of all row groups so far. */
  private final List<ByteRange> opened = new ArrayList<>();

  private RequestCost cost;
  private boolean local;
  private BitSet tested = new BitSet();
  private long rowCount;

  /** The bytes of the chunks, and the range from the first of them to the last. */
  private long size;

  private ByteRange span = new ByteRange(0, 0);

  /** The part of each chunk that may be held at once. With 1, none is dropped before the end. */
  private double share;

  /** The part of each chunk that one trip may fetch if it cannot tell where the rows are. */
  private double reach;

  /** Null until pruning has had its say; only dictionaries are fetched until then. */
  private @Nullable RowRanges rows;

  private boolean pruned;
  private boolean askedForOffsetIndexes;
  private @Nullable Iterable<ExpectedFile> later;

  /** Whether each row group has lain behind the last. What lies further on will then be reached. */
  private boolean ascending = true;

  /** Creates a loader that has read nothing. Closing it leaves the file open. */
  public RowGroupLoader(ByteSource file, IoOptions options, FileEvidence evidence) {
    if (file instanceof PrefetchingSource given) {
      this.ownSource = null;
      this.source = given;
    } else {
      this.ownSource = new PlannedSource(file, options);
      this.source = ownSource;
    }
    this.evidence = evidence;
    this.options = options;
    this.cost = source.cost();
    this.indexes = new IndexReader(source);
    this.laterRowGroups = new LaterRowGroups(source);
  }

  /**
   * Moves to a row group, or starts the current one over and keeps what was fetched of it.
   *
   * @param testedColumns those that the predicate reads; with none, all columns travel together
   */
  public void open(long rowGroupRows, List<ColumnChunkMetaData> columns, BitSet testedColumns) {
    leave();
    ByteRange lastSpan = span;
    span = ByteRange.around(columns);
    cost = source.cost();
    local = source.storage() == Storage.LOCAL;
    tested = testedColumns;
    rowCount = rowGroupRows;
    rows = null;
    later = null;
    askedForOffsetIndexes = false;
    size = 0;
    long buffers = 0;
    for (ColumnChunkMetaData column : columns) {
      boolean isTested = tested.isEmpty() || tested.get(chunks.size());
      FetchedChunk chunk = new FetchedChunk(this, column, isTested, source.length());
      chunks.add(chunk);
      if (chunk.inFile) {
        size += column.getTotalSize();
        buffers += Math.min(BUFFER_BYTES, column.getTotalSize());
        if (!span.equals(lastSpan)) {
          opened.add(chunk.range());
        }
      }
    }
    laterRowGroups.reach(span);
    ascending &= span.from() >= lastSpan.from();
    source.discard(
        range ->
            (ascending ? range.to() <= span.from() : !range.overlaps(span))
                && !laterRowGroups.overlap(range));
    long ahead = cost.overlaps() ? size + LaterRowGroups.MAX_BYTES : 0;
    source
        .pool()
        .claim(local ? buffers : buffers + Math.min(source.length(), span.length() + ahead));
    share = Math.min(1, (double) (source.room() + size - missingBytes()) / Math.max(1, size));
    reach = 1;
  }

  /** Lets one trip fetch at most about this part of a chunk, from 0 to 1. */
  public void readAhead(double part) {
    reach = part;
  }

  /** Returns the chunk of a column. */
  public ChunkInput input(int column) {
    return chunks.get(column);
  }

  /** Returns whether the row group is large enough for evidence that may spare part of it. */
  public boolean isWorthPruning() {
    return size > cost.nearGap();
  }

  /** Returns whether reading some evidence is quicker than reading what it may spare. */
  public boolean isWorthReading(ByteRange place, long sparedBytes) {
    return sparedBytes > cost.tripBytes() || (sparedBytes > cost.nearGap() && source.holds(place));
  }

  /** Returns whether a range can be read without a further request. */
  public boolean holds(ByteRange range) {
    return source.holds(range);
  }

  /** Returns the bytes of the current row group's chunks. */
  public long size() {
    return size;
  }

  /** Returns the file. */
  public PrefetchingSource source() {
    return source;
  }

  /** Returns what is believed of the file. */
  public FileEvidence evidence() {
    return evidence;
  }

  /** Returns the reader of the file's page indexes and Bloom filters. */
  public IndexReader indexes() {
    return indexes;
  }

  /** Fetches some indexes that are about to be read, in one trip. */
  public void prefetchIndexes(List<ByteRange> places) {
    source.prefetch(places, Purpose.INDEXES, source.room() / 8);
  }

  /** Fetches all offset indexes, and the column indexes of the given chunks, in one trip. */
  public void prefetchPageIndexes(List<ColumnChunkMetaData> withColumnIndex) {
    List<ByteRange> places = new ArrayList<>();
    for (ColumnChunkMetaData column : withColumnIndex) {
      places.add(ByteRange.of(column.getColumnIndexReference()));
    }
    for (FetchedChunk chunk : chunks) {
      if (chunk.metadata.getOffsetIndexReference() != null
          && evidence.verdict(Evidence.OFFSET_INDEX, chunk.metadata).isBelieved()) {
        places.add(ByteRange.of(chunk.metadata.getOffsetIndexReference()));
      }
    }
    askedForOffsetIndexes = true;
    prefetchIndexes(places);
  }

  /** Returns the offset index of a column that has one, or null if it is not to be used. */
  public @Nullable OffsetIndex offsetIndex(int column) throws IOException {
    return offsetIndex(chunks.get(column));
  }

  /** Says which rows pruning has left. */
  public void visit(RowRanges left) {
    rows = left;
    pruned = left.rowCount() < rowCount;
    // Rows that take less time to fetch than a trip does are not worth skipping.
    boolean dear = !local && source.storage().isObjectStore();
    hits.start(
        left.rowCount(),
        dear ? (long) ((double) cost.tripBytes() / Math.max(1, size) * rowCount) : 0);
    if (left.isEmpty()) {
      laterRowGroups.slowDown();
    }
    later = pruned ? null : later;
    startExpected();
  }

  /**
   * Says that the scan means to read this row group to its end, and to go on to others. If requests
   * overlap, those are fetched meanwhile, from the time when {@link #visit} has left all rows.
   *
   * @param files this one, and those that the task reads next
   */
  public void expect(Iterable<ExpectedFile> files) {
    later = cost.overlaps() && share == 1 ? files : null;
    startExpected();
  }

  private void startExpected() {
    if (later != null && rows != null) {
      trip(new ArrayList<>(), null);
    }
  }

  /** Reports a window's first survivor: its row, and the number of rows visited before it. */
  public void hit(long row, long visited) {
    hits.hit(row, visited);
  }

  /** Returns the bytes that were fetched of the chunks opened so far. */
  public long bytesRead() {
    return opened.stream().mapToLong(source::fetchedIn).sum();
  }

  @Override
  public void close() {
    if (source.pool().isOwner()) {
      leave();
    }
    if (ownSource != null) {
      ownSource.stop();
    }
  }

  /** Returns a chunk's offset index if pages are likely to be left out, else null. */
  @Nullable OffsetIndex indexToJumpBy(FetchedChunk chunk) throws IOException {
    if (chunk.index != null || chunk.indexRefused) {
      return chunk.index;
    }
    IndexReference place = chunk.metadata.getOffsetIndexReference();
    boolean leavesOut = pruned || !(chunk.tested || hits.isDense());
    if (!leavesOut || place == null || !options.uses(IoOptions.Metadata.PAGE_INDEXES)) {
      return null;
    }
    // What is here already can be walked, unless the index is here too.
    boolean isHere = chunk.pages.to() == chunk.end || source.holds(chunk.range());
    long spared = isHere ? Math.min(size, cost.tripBytes()) : size;
    return isWorthReading(ByteRange.of(place), spared) ? offsetIndex(chunk) : null;
  }

  /** Stops using a chunk's offset index, which is damaged or contradicts the chunk. */
  void rejectOffsetIndex(FetchedChunk chunk, @Nullable String cause) {
    evidence.reject(Evidence.OFFSET_INDEX, chunk.metadata, cause);
    chunk.index = null;
    chunk.indexRefused = true;
    chunk.jumps = false;
  }

  /** Returns whether a range is held, and will be whatever else is read of the row group. */
  boolean keeps(ByteRange range) {
    return share == 1 && source.holds(range);
  }

  /** Reads the bytes {@code [from, to)} of a chunk, and those likely to follow, into a buffer. */
  ReadBuffer fill(FetchedChunk chunk, long from, long to) throws IOException {
    long dictionaryEnd = chunk.dictionaryEnd();
    boolean inDictionary = from < dictionaryEnd;
    long bufferBytes =
        rows == null ? MIN_READ_BYTES : Math.min(BUFFER_BYTES, tripBytes(chunk, reach));
    // A reader that asks for the dictionary first has had no occasion to jump yet.
    OffsetIndex index =
        chunk.jumps ? chunk.index : inDictionary && rows != null ? indexOrNull(chunk) : null;
    boolean apart =
        inDictionary
            && (rows == null || chunk.pages.to() > from || dictionaryEnd - from > bufferBytes / 2);
    ReadBuffer buffer = apart ? chunk.dictionary : chunk.pages;
    if (!apart && chunk.dictionaryRead) {
      chunk.dictionary.release(source.pool());
    }

    long needed =
        Math.max(
            to,
            index == null || inDictionary ? dictionaryEnd : FetchedChunk.endOfPage(index, from));
    long useful = apart ? needed : Math.min(chunk.end, from + bufferBytes);
    if (index != null) {
      useful = endOfWantedPages(chunk, index, needed, useful);
    }
    if (!local) {
      prefetchFor(chunk, new ByteRange(buffer.firstMissing(from), needed));
      long held = source.heldUntil(needed - 1);
      // To go further would be to make another request, or to wait for one.
      useful = held >= needed ? Math.min(useful, held) : useful;
    }
    buffer.moveTo(from, Math.max(needed, useful), source);
    chunk.wantedTo = Math.max(chunk.wantedTo, buffer.to());
    return buffer;
  }

  /** Returns how far from {@code from} to {@code most} the wanted pages lie close together. */
  private long endOfWantedPages(FetchedChunk chunk, OffsetIndex index, long from, long most) {
    long end = from;
    for (ByteRange page : FetchedChunk.pagesOf(index, rowsAhead(chunk), from, most - from)) {
      if (page.from() - end > (local ? cost.nearGap() : 0) || page.to() > most) {
        break;
      }
      end = page.to();
    }
    return end;
  }

  /** Makes a trip if a chunk lacks some bytes, or will before a request could bring them. */
  private void prefetchFor(FetchedChunk chunk, ByteRange needed) {
    if (share < 1) {
      long first = chunk.dictionaryRead ? chunk.start : chunk.dictionaryEnd();
      source.discard(new ByteRange(first, needed.from())::contains);
    }
    List<ByteRange> wanted = new ArrayList<>();
    if (!source.holds(needed)) {
      if (rows == null) {
        return;
      }
      wanted.add(needed);
      wantNext(chunk, needed.from(), tripBytes(chunk, 1), wanted);
      trip(wanted, chunk);
    } else if (later != null && !chunk.tested && hits.isDense()) {
      wantNext(chunk, chunk.wantedTo, size, wanted);
      trip(wanted, chunk);
    } else if (share < 1
        && cost.overlaps()
        && rows != null
        && reach == 1
        && chunk.wantedTo - needed.from() <= tripBytes(chunk, 1)) {
      wantNext(chunk, chunk.wantedTo, tripBytes(chunk, 1), wanted);
      source.prefetch(wanted, Purpose.CURRENT, 0);
    }
  }

  /** Prefetches what a chunk wants, and what its companions will; or with none, the tested ones. */
  private void trip(List<ByteRange> wanted, @Nullable FetchedChunk asker) {
    boolean forTested = asker == null || asker.tested;
    boolean allColumns = tested.isEmpty() || hits.wasDense() || size <= cost.farGap();
    for (FetchedChunk chunk : chunks) {
      if (chunk != asker && chunk.inFile && (allColumns || chunk.tested == forTested)) {
        long room =
            share == 1
                ? size
                : (long) (share * chunk.range().length()) - source.heldIn(chunk.range());
        wantNext(chunk, chunk.wantedTo, Math.min(room, tripBytes(chunk, 1)), wanted);
      }
    }
    // Gaps must leave room for the rest of the chunks, unless all that lies between them fits.
    boolean spanFits = span.length() - source.heldIn(span) <= source.room();
    source.prefetch(
        wanted, Purpose.CURRENT, spanFits ? span.length() : source.room() - missingBytes());
    if (later != null) {
      allColumns |= !forTested && hits.isDense();
      laterRowGroups.prefetch(later, allColumns ? null : tested, missingBytes());
      later = allColumns ? null : later;
    }
  }

  /** Adds the first {@code most} bytes behind {@code from} that a chunk will probably ask for. */
  private void wantNext(FetchedChunk chunk, long from, long most, List<ByteRange> wanted) {
    if (most <= 0) {
      return;
    }
    OffsetIndex index = indexOrNull(chunk);
    RowRanges ahead = rowsAhead(chunk);
    long pagesFrom = Math.max(from, chunk.dictionaryEnd());
    List<ByteRange> ranges = new ArrayList<>();
    if (chunk.wantedTo == chunk.start && chunk.usesDictionaryFor(ahead)) {
      ranges.add(new ByteRange(chunk.start, chunk.dictionaryEnd()));
    }
    if (index == null) {
      long bytes = Math.min(most, tripBytes(chunk, reach));
      ranges.add(new ByteRange(pagesFrom, Math.min(chunk.end, pagesFrom + bytes)));
    } else {
      ranges.addAll(FetchedChunk.pagesOf(index, ahead, pagesFrom, most));
    }
    for (ByteRange range : ranges) {
      chunk.wantedTo = Math.max(chunk.wantedTo, range.to());
    }
    wanted.addAll(ranges);
  }

  /** Returns how many bytes one trip may fetch to read a part of a chunk, from 0 to 1. */
  private long tripBytes(FetchedChunk chunk, double part) {
    long length = chunk.range().length();
    // One half of a share is fetched while the other is decoded.
    double most = share * length / (share < 1 && cost.overlaps() ? 2 : 1);
    // Less than half of what a request is worth would seldom hold the first page.
    double wanted = Math.max(part * length, local ? 0 : cost.farGap() / 2.0);
    return Math.max(MIN_READ_BYTES, (long) Math.min(most, wanted));
  }

  private long missingBytes() {
    long missing = size;
    for (FetchedChunk chunk : chunks) {
      missing -= chunk.inFile ? source.heldIn(chunk.range()) : 0;
    }
    return missing;
  }

  private RowRanges rowsAhead(FetchedChunk chunk) {
    // Picking one page of each of many short chunks takes about as long as fetching them whole,
    // and would have to be done again for the next survivor.
    boolean streams =
        source.storage().isObjectStore()
            && chunks.size() > cost.streams()
            && size <= 2L * cost.farGap() * chunks.size();
    long horizon = chunk.tested || streams ? rowCount : hits.horizon();
    return rows == null ? RowRanges.NONE : rows.intersect(RowRanges.of(hits.row(), horizon));
  }

  /** For planning only: a failed read is reported when the chunk's own column asks again. */
  private @Nullable OffsetIndex indexOrNull(FetchedChunk chunk) {
    try {
      return indexToJumpBy(chunk);
    } catch (IOException e) {
      return null;
    }
  }

  private @Nullable OffsetIndex offsetIndex(FetchedChunk chunk) throws IOException {
    if (chunk.index != null || chunk.indexRefused) {
      return chunk.index;
    }
    if (!chunk.inFile || !evidence.admits(Evidence.OFFSET_INDEX, chunk.metadata)) {
      chunk.indexRefused = true;
      return null;
    }
    if (!askedForOffsetIndexes) {
      prefetchPageIndexes(List.of());
    }
    try {
      chunk.index = indexes.offsetIndex(chunk.metadata, rowCount);
    } catch (DecodeException e) {
      rejectOffsetIndex(chunk, e.getMessage());
    }
    return chunk.index;
  }

  private void leave() {
    for (FetchedChunk chunk : chunks) {
      chunk.pages.release(source.pool());
      chunk.dictionary.release(source.pool());
    }
    chunks.clear();
  }
}
