// SPDX-License-Identifier: Apache-2.0

package org.probedecode.internal.scan;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.column.ColumnValues;
import org.probedecode.internal.column.Window;
import org.probedecode.internal.column.WindowBudget;
import org.probedecode.internal.decode.DecodeException;
import org.probedecode.internal.decode.Decoders;
import org.probedecode.internal.index.SkippingIndex;
import org.probedecode.internal.io.ByteSource;
import org.probedecode.internal.io.ExpectedFile;
import org.probedecode.internal.io.PrefetchingSource;
import org.probedecode.internal.io.RowGroupLoader;
import org.probedecode.internal.page.Decompressor;
import org.probedecode.internal.page.MisplacedRowsException;
import org.probedecode.internal.page.PageCursor;
import org.probedecode.internal.page.ParquetReadException;
import org.probedecode.internal.predicate.FilePredicate;
import org.probedecode.internal.prune.RowGroupPruner;
import org.probedecode.internal.value.RowRanges;
import org.probedecode.internal.value.Selection;
import org.probedecode.internal.value.WindowTooLargeException;

/**
 * One pass over some row groups of a file. For each row group, {@link #nextWindow} moves to the
 * next window that has rows which pass the predicate; the caller then reads the columns it wants.
 */
public final class ParquetScan implements AutoCloseable {
  private final ScannedFile file;
  private final ByteSource source;
  private final List<BlockMetaData> blocks;
  private final List<Integer> rowGroups;
  private List<BlockMetaData> scanned;
  private final ScanOptions options;
  private final Decompressor decompressor;
  private final RowGroupLoader loader;
  private final PageCursor[] cursors;
  private final Window window;
  private final long[] firstRows;
  private final WindowSizer sizer;
  private long totalRows;

  private final @Nullable SkippingIndex sidecar;
  private final BitSet testedColumns = new BitSet();
  private Evaluator root;
  private @Nullable RowGroupPruner pruner;
  private Route route = Route.FILE_ORDER;
  private Supplier<Stream<OpenSplit>> nextSplits = Stream::empty;

  private int rowGroupsOpened;
  private long rowGroupFirstRow;
  private long rowGroupRows;

  /** What pruning has ruled out of each row group, in case its evidence proves wrong. */
  private final Map<Integer, RowRanges> ruledOut = new TreeMap<>();

  /** The rows that get a second look for that reason; null before it has happened. */
  private @Nullable Map<Integer, RowRanges> secondLook;

  /** The rows of the row group that this visit is for, and the end of those it has delivered. */
  private RowRanges entered = RowRanges.NONE;

  private long deliveredEnd;

  /** Whether a window was abandoned, which leaves the readers in no state to go on. */
  private boolean mustReopen;

  /** The rows of the row group that pruning has left for later stretches. */
  private RowRanges pending = RowRanges.NONE;

  /** The rows of the current stretch, and the range that the scan is in. */
  private RowRanges ranges = RowRanges.NONE;

  private int range;
  private long rowsVisited;
  private long windowStart;
  private long windowEnd;
  private long rowsRead;
  private long rowsDelivered;

  /** The size of the columns in the row groups so far, however often each was opened. */
  private long bytesWanted;

  /** Prepares a scan of a file that nothing else asks about; see {@link ScannedFile}. */
  public ParquetScan(
      ByteSource source,
      ParquetMetadata footer,
      List<Integer> rowGroups,
      List<ColumnDescriptor> columns,
      ScanOptions options) {
    this(new ScannedFile(source, footer, columns, options), rowGroups);
  }

  /**
   * Prepares a scan, reading nothing. Closing it leaves the source open.
   *
   * @param rowGroups the indexes in the footer of the row groups to read, ascending
   */
  public ParquetScan(ScannedFile file, List<Integer> rowGroups) {
    ParquetMetadata footer = file.footer();
    this.file = file;
    this.source = file.source();
    this.blocks = footer.getBlocks();
    this.rowGroups = new ArrayList<>(rowGroups);
    this.scanned = new ArrayList<>(rowGroups.stream().map(blocks::get).toList());
    this.options = file.options();
    this.sizer = new WindowSizer(options);
    this.decompressor = new Decompressor(options.pages());
    this.loader = new RowGroupLoader(source, options.io(), file.evidence());
    Configuration conf = options.io().sidecars();
    this.sidecar =
        conf == null || rowGroups.isEmpty()
            ? null
            : new SkippingIndex(source, conf, footer, rowGroups.get(rowGroups.size() - 1));
    this.root = Evaluator.of(FilePredicate.ALWAYS, options);
    this.cursors = new PageCursor[file.columns().size()];

    for (int i = 0; i < cursors.length; i++) {
      ColumnDescriptor column = file.columns().get(i);
      Decoders decoders =
          new Decoders(column.getPrimitiveType(), WriterQuirks.prefixesCrossPages(footer, column));
      cursors[i] = new PageCursor(column, options.pages(), decompressor, decoders);
    }
    this.window =
        new Window(
            source.name(), List.of(cursors), options.windowRows(), options.filterPlainPages());
    this.firstRows = new long[blocks.size() + 1];
    for (int i = 0; i < blocks.size(); i++) {
      firstRows[i + 1] = firstRows[i] + blocks.get(i).getRowCount();
    }
    this.totalRows = rowGroups.stream().mapToLong(i -> blocks.get(i).getRowCount()).sum();
  }

  /** Sets the rows that are needed. Call it before the first row group. */
  public void setPredicate(FilePredicate predicate) {
    root = Evaluator.of(predicate, options);
    testedColumns.clear();
    predicate.addColumnsTo(testedColumns);
    pruneBy(predicate);
  }

  /** Rules out row groups and pages by a predicate, without testing the rows of the others. */
  public void pruneBy(FilePredicate predicate) {
    pruner =
        predicate.equals(FilePredicate.ALWAYS)
            ? null
            : new RowGroupPruner(source, cursors, loader, options.io(), sidecar, predicate);
  }

  /** Sets the order of the visit, which is the file's otherwise. Call it before the first row. */
  public void follow(Route chosen) {
    route = chosen;
  }

  /**
   * Lets the scan fetch the first row groups of the splits behind it, as its own run out. It does
   * so only in the file's order, since any other route means that most rows may go unread.
   *
   * @param splits gives those that are open by then, in their order
   */
  public void precede(Supplier<Stream<OpenSplit>> splits) {
    nextSplits = splits;
  }

  /** Adds row groups to a scan that may have come to its end, and returns whether there are any. */
  public boolean add(List<Integer> more) {
    rowGroups.addAll(more);
    more.forEach(rowGroup -> scanned.add(blocks.get(rowGroup)));
    totalRows += more.stream().mapToLong(file::rows).sum();
    return !more.isEmpty();
  }

  /**
   * Moves to the next row group, or to the next stretch that the {@link Route} makes of this one.
   * Either ends the life of the dictionaries so far.
   */
  public boolean nextRowGroup() throws IOException {
    ranges = RowRanges.NONE;
    range = 0;
    rowsVisited = 0;
    if (pending.isEmpty()) {
      leaveRowGroup();
      if (rowGroupsOpened == rowGroups.size() && file.hasWrongNullCounts() && secondLook == null) {
        takeBackPruning();
      }
      if (route.arrange(file, rowGroups.subList(rowGroupsOpened, rowGroups.size()))) {
        scanned = new ArrayList<>(rowGroups.stream().map(blocks::get).toList());
      }
      if (rowGroupsOpened == rowGroups.size()) {
        return false;
      }
      enter(rowGroups.get(rowGroupsOpened++));
    } else if (mustReopen || pending.from(0) < windowEnd || route.prunesAgain()) {
      leaveRowGroup();
      open(pending);
    }
    if (!pending.isEmpty()) {
      startStretch();
    }
    return true;
  }

  /** The rows come late and out of order, but only those that would else have been lost. */
  private void takeBackPruning() {
    ruledOut.values().removeIf(RowRanges::isEmpty);
    secondLook = new TreeMap<>(ruledOut);
    ruledOut.forEach(
        (rowGroup, rows) -> {
          rowGroups.add(rowGroup);
          scanned.add(blocks.get(rowGroup));
          rowsRead -= rows.rowCount();
        });
  }

  private void enter(int rowGroup) throws IOException {
    RowRanges again = secondLook == null ? null : secondLook.get(rowGroup);
    entered = again == null ? RowRanges.of(0, file.rows(rowGroup)) : again;
    bytesWanted += again == null ? file.bytes(rowGroup) : 0;
    deliveredEnd = 0;
    sizer.enter(file.columns(), file.chunks(rowGroup), file.rows(rowGroup));
    route.enter(file, rowGroup);
    open(entered);
  }

  /** Places the cursors before the current row group, and prunes some of its rows. */
  private void open(RowRanges within) throws IOException {
    int rowGroup = rowGroups.get(rowGroupsOpened - 1);
    rowGroupFirstRow = firstRows[rowGroup];
    rowGroupRows = blocks.get(rowGroup).getRowCount();

    List<ColumnChunkMetaData> wanted = file.chunks(rowGroup);
    loader.open(rowGroupRows, wanted, testedColumns);
    for (int i = 0; i < cursors.length; i++) {
      cursors[i].open(new PageCursor.Chunk(rowGroup, rowGroupRows, wanted.get(i), loader.input(i)));
    }
    if (route == Route.FILE_ORDER) {
      // Pruning by dictionary waits for the first pages, and later row groups need not wait too.
      loader.expect(this::restOfTask);
    }
    if (pruner == null) {
      pending = within;
      loader.visit(pending);
    } else {
      pending =
          pruner.prune(rowGroupRows, within, scanned.subList(rowGroupsOpened, scanned.size()));
    }
    rowsRead += within.rowCount() - pending.rowCount();
    ruledOut.merge(rowGroup, within.without(pending), RowRanges::union);
    mustReopen = false;
    route.pruned();
  }

  private void startStretch() {
    ranges = route.nextStretch(pending);
    pending = pending.without(ranges);
    if (!pending.isEmpty() || windowEnd > 0) {
      loader.visit(ranges);
      boolean leads = !pending.isEmpty() && ranges.from(0) < pending.from(0);
      loader.readAhead(leads ? (double) pending.from(0) / rowGroupRows : 1);
    } else if (ranges.rowCount() == rowGroupRows && route != Route.FILE_ORDER) {
      loader.expect(() -> List.of(restOfFile()).iterator());
    }
  }

  private ExpectedFile restOfFile() {
    return expected(loader.source(), file, rowGroups.subList(rowGroupsOpened, rowGroups.size()));
  }

  /** The scan's columns and tests can speak only of a file with the same schema and writer. */
  private Iterator<ExpectedFile> restOfTask() {
    FileMetaData own = file.footer().getFileMetaData();
    Stream<ExpectedFile> next =
        nextSplits
            .get()
            .takeWhile(split -> isAlike(split.footer().getFileMetaData(), own))
            .map(
                split ->
                    expected(
                        split.source(),
                        new ScannedFile(split.source(), split.footer(), file.columns(), options),
                        split.rowGroups()));
    return Stream.concat(Stream.of(restOfFile()), next).iterator();
  }

  private static boolean isAlike(FileMetaData one, FileMetaData other) {
    return one.getSchema().equals(other.getSchema())
        && Objects.equals(one.getCreatedBy(), other.getCreatedBy());
  }

  private ExpectedFile expected(PrefetchingSource from, ScannedFile of, List<Integer> groups) {
    return new ExpectedFile(
        from,
        () ->
            groups.stream()
                .limit(RowGroupLoader.MAX_LATER_ROW_GROUPS)
                .flatMap(rowGroup -> chunksToExpect(of, rowGroup))
                .iterator());
  }

  /** Returns the chunks of a later row group, unless it is known that they will not be read. */
  private Stream<List<ColumnChunkMetaData>> chunksToExpect(ScannedFile of, int rowGroup) {
    try {
      return Stream.of(of.chunks(rowGroup))
          .filter(chunks -> pruner == null || pruner.mayMatch(chunks));
    } catch (IOException | DecodeException e) {
      // The scan fails if it comes to this row group.
      return Stream.empty();
    }
  }

  /**
   * Moves to the next window of this row group in which some row passes.
   *
   * @param maxRows the most rows for the window to span
   * @return false at the end of the stretch, and before the first
   */
  public boolean nextWindow(int maxRows) throws IOException {
    return advance(maxRows, null);
  }

  /**
   * Likewise, but shortens windows of long values, down to one row. That may end a stretch early.
   *
   * @param columns is run on the window that is returned, and on those that prove too large
   */
  public boolean nextWindow(int maxRows, Window.Decoder columns) throws IOException {
    return advance(maxRows, columns);
  }

  /**
   * Returns whether the current window's values fit into a batch that has so many bytes already.
   */
  public boolean fitsBeside(long bytes) {
    return bytes + window.budget().used() <= sizer.targetBytes();
  }

  private boolean advance(int maxRows, Window.@Nullable Decoder columns) throws IOException {
    while (range < ranges.size()) {
      // A long stretch of dropped rows never returns to the caller, who would notice an abort.
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("Interrupted while reading " + source.name());
      }
      if (route.abandonsStretch()) {
        endStretch();
        break;
      }
      windowStart = Math.max(windowEnd, ranges.from(range));
      long left = ranges.to(range) - windowStart;
      int rows =
          (int)
              Math.min(
                  Math.min(maxRows, columns == null ? options.windowRows() : sizer.rows()), left);
      if (rows == left) {
        range++;
      }
      rowsRead += rows;
      windowEnd = windowStart + rows;
      rowsVisited += rows;
      window.moveTo(windowStart, rows);
      if (!decode(columns)) {
        break;
      }
      Selection selection = window.rows();
      int survivors = selection.count();
      if (survivors > 0) {
        rowsDelivered += survivors;
        deliveredEnd = Math.max(deliveredEnd, windowEnd);
        int first = selection.next(0);
        loader.hit(windowStart + first, rowsVisited - rows + first);
        return true;
      }
    }
    return false;
  }

  /** Tests the window and decodes its survivors. Returns false if the window was abandoned. */
  private boolean decode(Window.@Nullable Decoder columns) throws IOException {
    int rows = window.rows().length();
    window.budget().start(columns == null ? WindowBudget.UNLIMITED : sizer.limitOf(rows));
    try {
      root.narrow(window);
      if (!window.rows().isEmpty()) {
        confirmPruning();
        if (columns != null) {
          columns.decode(window);
        }
      }
      sizer.record(rows, window.budget().used());
      return true;
    } catch (WindowTooLargeException e) {
      sizer.abandon(rows);
      abandonWindow(RowRanges.NONE);
    } catch (ParquetReadException e) {
      if (!(e.getCause() instanceof MisplacedRowsException wrong)
          || wrong.firstRow() < deliveredEnd) {
        throw e;
      }
      abandonWindow(entered.without(RowRanges.of(0, wrong.firstRow())));
    }
    return false;
  }

  /** Reads the columns whose pages have ruled out rows, while a wrong index can still be undone. */
  private void confirmPruning() throws IOException {
    for (int i = 0; i < cursors.length; i++) {
      if (cursors[i].hasPruned()) {
        window.read(i);
      }
    }
  }

  /** Makes the window's rows pending again, and others of which none has been delivered. */
  private void abandonWindow(RowRanges others) {
    endStretch();
    long before = pending.rowCount();
    pending = pending.union(RowRanges.of(windowStart, windowEnd)).union(others);
    rowsRead -= pending.rowCount() - before;
    ruledOut.merge(rowGroups.get(rowGroupsOpened - 1), others, RowRanges::without);
    mustReopen = true;
  }

  /** Leaves the rest of the stretch pending. */
  private void endStretch() {
    pending = pending.union(ranges.without(RowRanges.of(0, windowEnd)));
    range = ranges.size();
  }

  /** Returns the rows of this row group that pruning has left. */
  public RowRanges rowsToVisit() {
    return ranges;
  }

  /** Returns the window on which the scan stands, whose wanted rows are those that pass. */
  public Window window() {
    return window;
  }

  /** Returns the rows of the current window that pass. */
  public Selection selection() {
    return window.rows();
  }

  /** Returns the current window's first row, counted from the start of the file. */
  public long rowNumber() {
    return rowGroupFirstRow + windowStart;
  }

  /** Reads the selected rows of the current window from a column that is not repeated. */
  public ColumnValues read(int column) throws IOException {
    return window.read(column);
  }

  /** Returns the share of the scan's rows that it has gone past, from 0 to 1. */
  public float progress() {
    return totalRows == 0 ? 1 : (float) ((double) rowsRead / totalRows);
  }

  /** Returns what the scan has done so far. */
  public ScanMetrics metrics() {
    long pagesSkipped = 0;
    for (PageCursor cursor : cursors) {
      pagesSkipped += cursor.pagesSkipped();
    }
    return new ScanMetrics(
        rowsRead,
        rowsRead - rowsDelivered,
        pagesSkipped,
        Math.max(0, bytesWanted - loader.bytesRead()),
        file.evidence().unusedCount(),
        loader.bytesRead(),
        sidecar != null && sidecar.wasUsed() ? 1 : 0);
  }

  @Override
  public void close() {
    decompressor.close();
    loader.close();
    if (sidecar != null) {
      sidecar.close();
    }
  }

  private void leaveRowGroup() {
    for (PageCursor cursor : cursors) {
      cursor.checkNullCount(file.evidence());
      cursor.leave();
    }
    windowStart = 0;
    windowEnd = 0;
  }
}
