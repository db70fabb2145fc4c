// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.read;

import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.BatchIds;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.ColumnIds;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.Entries;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.VectorEntries;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Tells the operators what the reader knows about each batch of one file, beyond its values. */
final class BatchNotes {
  /** The id of a partition's value in every slot. */
  private static final int[] ZEROS = new int[VectorizedRowBatch.DEFAULT_SIZE];

  private final BatchIds ids;
  private final PassedConjuncts tested;
  private PartitionValue @Nullable [] partition;

  /** A partition column's one value, as a dictionary. */
  private record PartitionValue(ColumnVector vector, ColumnIds holder, Entries entries) {}

  /**
   * Creates the notes for one file.
   *
   * @param tested says whether every row so far passes a test of an operator
   */
  BatchNotes(BatchIds ids, PassedConjuncts tested) {
    this.ids = ids;
    this.tested = tested;
  }

  /** Makes a column's reader keep ids, if an operator has a use for them. */
  void prepare(int column, ProbeColumnReader reader) {
    if (ids.isWanted(column)) {
      reader.keepIds();
    }
  }

  /** Attaches a stored column's ids to a complete batch. Returns whether it lacks its values. */
  boolean attach(ProbeColumnReader reader, VectorizedRowBatch batch, ColumnVector vector)
      throws IOException {
    try {
      return reader.attachIds(batch, vector, ids);
    } catch (HiveException e) {
      throw new IOException(e);
    }
  }

  /** Adds what holds for all the rows of the file. */
  void finish(VectorizedRowBatch batch) {
    if (partition == null) {
      int first = batch.getDataColumnCount();
      partition =
          IntStream.range(first, first + batch.getPartitionColumnCount())
              .filter(ids::isWanted)
              .mapToObj(column -> batch.cols[column])
              .filter(vector -> vector != null && vector.isRepeating)
              .map(each -> new PartitionValue(each, new ColumnIds(), new VectorEntries(each, 1)))
              .toArray(PartitionValue[]::new);
    }
    for (PartitionValue value : partition) {
      ids.attachBesideValues(value.holder, batch, value.vector, ZEROS, value.entries);
    }
    ids.setTested(batch, tested);
  }
}
