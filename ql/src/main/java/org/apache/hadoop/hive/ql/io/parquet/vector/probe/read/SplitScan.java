// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.read;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.BatchIds;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.limit.Limits;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.plan.FooterAggregates;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime.TaskScan;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime.UpcomingSplits;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.footer.Footers;
import org.probedecode.internal.io.ByteSource;
import org.probedecode.internal.predicate.FilePredicate;
import org.probedecode.internal.scan.ParquetScan;
import org.probedecode.internal.scan.ScannedFile;

/**
 * One split of a file, from its footer to its batches. The vectorized and the row reader share it.
 */
public final class SplitScan implements Closeable {
  private final FileSplit split;
  private final ProbeDecodeSettings settings;
  private final ByteSource source;
  private final ParquetMetadata footer;
  private final List<Integer> rowGroups;
  private @Nullable ParquetScan scan;
  private @Nullable TaskScan task;
  private FooterRows standIns = new FooterRows(List.of());
  private boolean closed;

  private SplitScan(
      FileSplit split, ProbeDecodeSettings settings, ByteSource source, ParquetMetadata footer) {
    this.split = split;
    this.settings = settings;
    this.source = source;
    this.footer = footer;
    this.rowGroups = Footers.rowGroupsIn(footer, split.getStart(), split.getLength());
  }

  /**
   * Opens a split and reads its footer.
   *
   * @param path what to open, which under LLAP may differ from the split's path
   * @param stats receives the file's row count and size
   * @param cache the file's place in LLAP's caches, if it has one
   * @param metadata the footer, if the caller has brought it
   */
  public static SplitScan open(
      FileSplit split,
      Path path,
      ProbeDecodeSettings settings,
      SerDeStats stats,
      @Nullable LlapCache cache,
      @Nullable ParquetMetadata metadata)
      throws IOException {
    SplitFile file = SplitFile.open(split, path, settings, cache, metadata);
    ByteSource source = file.source();
    ParquetMetadata footer = file.footer();
    try {
      stats.setRowCount(footer.getBlocks().stream().mapToLong(BlockMetaData::getRowCount).sum());
      stats.setRawDataSize(
          footer.getBlocks().stream().mapToLong(BlockMetaData::getTotalByteSize).sum());
      return new SplitScan(split, settings, source, footer);
    } catch (RuntimeException e) {
      try (source) {
        throw e;
      }
    }
  }

  /** Returns the file's name, for messages. */
  public String name() {
    return source.name();
  }

  public ParquetMetadata footer() {
    return footer;
  }

  /** Returns the row groups of the split. */
  public List<BlockMetaData> blocks() {
    return rowGroups.stream().map(footer.getBlocks()::get).toList();
  }

  /**
   * Matches the table to the file, binds the task's predicate, and returns the loop that fills
   * batches like this one.
   *
   * @param columnNames what the query calls the batch's columns
   * @param planned the columns that the plan reads, for a job that was given none
   * @param batch has a vector for each column to read, and the file's partition values in place
   * @param mayGather whether a batch may hold rows that are not consecutive in the file
   * @param numbered whether the caller numbers the rows, as Iceberg does to apply its deletes. It
   *     then gets the true rows, in the file's order
   */
  public BatchFiller start(
      TaskScan task,
      List<String> columnNames,
      List<Integer> planned,
      VectorizedRowBatch batch,
      boolean mayGather,
      boolean numbered)
      throws IOException {
    this.task = task;
    Projection projection =
        new Projection(
            name(),
            footer.getFileMetaData(),
            settings.conf(),
            columnNames,
            task.plan().fields(),
            planned);
    ScannedFile file = fileOf(projection);
    FileBinder binder = new FileBinder(projection, columnNames, batch, settings);
    FilePredicate predicate = task.bind(binder);

    List<Projection.Column> columns =
        projection.columns().stream().filter(column -> batch.cols[column.index()] != null).toList();
    standIns = new FooterRows(columns);
    List<Integer> unanswered = rowGroups;
    FooterAggregates aggregates = task.plan().aggregates();
    // Only a caller that hands whole batches to the operators can take rows that stand in.
    if (aggregates != null && mayGather) {
      unanswered = standIns.takeOver(file, rowGroups, aggregates, binder);
    }
    ParquetScan started = new ParquetScan(file, unanswered);
    scan = started;
    if (unanswered.size() == rowGroups.size()) {
      started.precede(() -> UpcomingSplits.of(settings.conf()).openNext(settings));
    }
    // Any other caller may read or change a batch before the operators get it.
    BatchIds ids = mayGather ? task.ids() : BatchIds.none();
    PassedConjuncts passed = new PassedConjuncts();
    if (task.plan().dropsRows()) {
      if (ids.settings() != null) {
        passed.take(binder.exactTests(), predicate);
      }
      started.setPredicate(predicate);
    } else {
      started.pruneBy(predicate);
    }
    Limits limits = task.limits();
    started.follow(limits.route(!numbered));
    return new BatchFiller(
        started,
        columns,
        mayGather && settings.isOn(Setting.GATHER),
        task.plan().mayRepeat(),
        limits,
        standIns,
        new BatchNotes(ids, passed));
  }

  /** Returns a scan of every row of some columns. */
  public ParquetScan start(Projection projection) throws IOException {
    scan = new ParquetScan(fileOf(projection), rowGroups);
    return scan;
  }

  private ScannedFile fileOf(Projection projection) throws IOException {
    Footers.requirePlaintext(name(), footer, projection.leaves());
    return new ScannedFile(source, footer, projection.leaves(), settings.scanOptions());
  }

  /** Returns the share of the split's rows that have been delivered or dropped. */
  public float progress() {
    return scan != null ? scan.progress() : rowGroups.isEmpty() ? 1 : 0;
  }

  /** Returns the progress as an offset within the split, since columns are read side by side. */
  public long position() {
    return split.getStart() + (long) ((double) progress() * Math.max(0, split.getLength()));
  }

  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try (source;
        ParquetScan started = scan) {
      if (started != null && task != null) {
        task.reportFromFooter(standIns.rowsAnswered());
        task.report(started.metrics().plus(standIns.metrics()));
      }
    }
  }
}
