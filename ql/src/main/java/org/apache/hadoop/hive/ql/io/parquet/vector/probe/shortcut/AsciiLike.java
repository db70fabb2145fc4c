// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import java.nio.charset.StandardCharsets;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** LIKE on ASCII text, with an ASCII pattern that escapes nothing. */
final class AsciiLike extends Shortcut {
  private final byte[] pattern;

  AsciiLike(int input, int output, String pattern) {
    super(input, output);
    this.pattern = pattern.getBytes(StandardCharsets.US_ASCII);
  }

  /** Hive's vector code for a pattern without {@code _} is right, and needs no adaptor. */
  static boolean takes(String pattern) {
    return pattern.contains("_") && pattern.chars().allMatch(each -> each < 0x80 && each != '\\');
  }

  @Override
  boolean compute(
      byte[] text, int start, int end, VectorizedRowBatch batch, int row, ColumnVector result) {
    int bits = 0;
    for (int at = start; at < end; at++) {
      bits |= text[at];
    }
    if (bits < 0) {
      return false;
    }
    ((LongColumnVector) result).vector[row] = matches(text, start, end) ? 1 : 0;
    return true;
  }

  /** After a mismatch, only the last {@code %} need take one more character. */
  private boolean matches(byte[] text, int start, int end) {
    int at = start;
    int next = 0;
    int behindPercent = -1;
    int takenTo = start;
    while (at < end) {
      if (next < pattern.length && pattern[next] == '%') {
        behindPercent = ++next;
        takenTo = at;
        if (next == pattern.length) {
          return true;
        }
      } else if (next < pattern.length && (pattern[next] == '_' || pattern[next] == text[at])) {
        next++;
        at++;
      } else if (behindPercent >= 0) {
        next = behindPercent;
        at = ++takenTo;
      } else {
        return false;
      }
    }
    while (next < pattern.length && pattern[next] == '%') {
      next++;
    }
    return next == pattern.length;
  }
}
