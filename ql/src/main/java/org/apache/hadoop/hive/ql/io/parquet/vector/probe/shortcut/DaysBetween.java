// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import java.time.LocalDate;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** {@code datediff} of two columns, of which one is text, and the other text or a date. */
final class DaysBetween extends Shortcut {
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private final int other;
  private final int sign;

  /**
   * Subtracts the other column from the text.
   *
   * @param sign -1 to subtract the text from the other column
   */
  DaysBetween(int text, int output, int other, int sign) {
    super(text, output);
    this.other = other;
    this.sign = sign;
  }

  @Override
  boolean compute(
      byte[] text, int start, int end, VectorizedRowBatch batch, int row, ColumnVector result) {
    long seconds = IsoTime.seconds(text, start, end);
    long otherSeconds = secondsOf(batch.cols[other], row);
    if (seconds == IsoTime.DECLINED || otherSeconds == IsoTime.DECLINED) {
      return false;
    }
    ((LongColumnVector) result).vector[row] =
        sign * (seconds / IsoTime.SECONDS_PER_DAY - otherSeconds / IsoTime.SECONDS_PER_DAY);
    return true;
  }

  private static long secondsOf(ColumnVector vector, int row) {
    int at = vector.isRepeating ? 0 : row;
    if (!vector.noNulls && vector.isNull[at]) {
      return IsoTime.DECLINED;
    } else if (vector instanceof BytesColumnVector text) {
      return IsoTime.seconds(text, at);
    }
    long days = ((LongColumnVector) vector).vector[at];
    return days >= 0 && days <= LAST_DAY ? days * IsoTime.SECONDS_PER_DAY : IsoTime.DECLINED;
  }
}
