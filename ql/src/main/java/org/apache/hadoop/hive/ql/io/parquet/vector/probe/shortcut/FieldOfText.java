// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** {@code year}, {@code hour} and the like, of text. */
final class FieldOfText extends Shortcut {
  private final TimeField field;

  FieldOfText(int input, int output, TimeField field) {
    super(input, output);
    this.field = field;
  }

  @Override
  boolean compute(
      byte[] text, int start, int end, VectorizedRowBatch batch, int row, ColumnVector result) {
    long seconds = IsoTime.seconds(text, start, end);
    if (seconds == IsoTime.DECLINED) {
      return false;
    }
    ((LongColumnVector) result).vector[row] = field.of(seconds);
    return true;
  }
}
