// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * Computes a call for the ordinary values of its first argument, straight from the vectors. Hive's
 * adaptor would make objects of each row, and call the function through converters. It still gets
 * the rows that a shortcut declines, so it alone decides what unusual values mean.
 */
public abstract class Shortcut {
  private final int input;
  private final int output;

  Shortcut(int input, int output) {
    this.input = input;
    this.output = output;
  }

  /** Sets the result of a row. Returns false, having changed nothing, to leave it to Hive. */
  public final boolean set(VectorizedRowBatch batch, int row) {
    ColumnVector result = batch.cols[output];
    ColumnVector first = batch.cols[input];
    int at = first.isRepeating ? 0 : row;
    if (!first.noNulls && first.isNull[at]) {
      result.noNulls = false;
      result.isNull[row] = true;
      return true;
    }
    BytesColumnVector text = (BytesColumnVector) first;
    // An empty string need not have an array.
    byte[] bytes = text.length[at] == 0 ? ArrayUtils.EMPTY_BYTE_ARRAY : text.vector[at];
    int start = text.length[at] == 0 ? 0 : text.start[at];
    if (!compute(bytes, start, start + text.length[at], batch, row, result)) {
      return false;
    }
    result.isNull[row] = false;
    return true;
  }

  /** Writes the value for the text between two offsets, or returns false. */
  abstract boolean compute(
      byte[] text, int start, int end, VectorizedRowBatch batch, int row, ColumnVector result);
}
