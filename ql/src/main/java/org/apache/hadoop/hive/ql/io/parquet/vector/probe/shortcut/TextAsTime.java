// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/**
 * The casts of text to a timestamp and to a date, for Hive's vector code. Each returns false,
 * having changed nothing, to leave a value to Hive's parser.
 */
public final class TextAsTime {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private TextAsTime() {}

  public static boolean setTimestamp(
      BytesColumnVector text, TimestampColumnVector result, int row) {
    long seconds = IsoTime.seconds(text, row);
    if (seconds == IsoTime.DECLINED) {
      return false;
    }
    int nanos =
        IsoTime.nanos(text.vector[row], text.start[row], text.start[row] + text.length[row]);
    result.time[row] = seconds * 1000 + nanos / NANOS_PER_MILLI;
    result.nanos[row] = nanos;
    return true;
  }

  public static boolean setDate(BytesColumnVector text, LongColumnVector result, int row) {
    long seconds = IsoTime.seconds(text, row);
    if (seconds == IsoTime.DECLINED) {
      return false;
    }
    result.vector[row] = seconds / IsoTime.SECONDS_PER_DAY;
    return true;
  }
}
