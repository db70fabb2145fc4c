// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.DecimalWords;

/**
 * A cast to double of up to 15 digits, with a sign and a point or without. Both the digits and
 * their power of ten are exact as doubles, so their quotient is rounded correctly.
 */
final class TextAsDouble extends Shortcut {
  private static final int MAX_DIGITS = 15;

  TextAsDouble(int input, int output) {
    super(input, output);
  }

  @Override
  boolean compute(
      byte[] text, int start, int end, VectorizedRowBatch batch, int row, ColumnVector result) {
    boolean negative = start < end && text[start] == '-';
    long digits = 0;
    int count = 0;
    int beforePoint = -1;
    for (int at = negative ? start + 1 : start; at < end; at++) {
      int digit = text[at] - '0';
      if (digit >= 0 && digit <= 9 && count < MAX_DIGITS) {
        digits = 10 * digits + digit;
        count++;
      } else if (text[at] == '.' && beforePoint < 0) {
        beforePoint = count;
      } else {
        return false;
      }
    }
    if (count == 0) {
      return false;
    }
    double value =
        (double) digits / DecimalWords.powerOfTen(beforePoint < 0 ? 0 : count - beforePoint);
    ((DoubleColumnVector) result).vector[row] = negative ? -value : value;
    return true;
  }
}
