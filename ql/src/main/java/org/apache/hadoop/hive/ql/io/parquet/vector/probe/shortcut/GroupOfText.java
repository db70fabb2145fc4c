// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** {@code regexp_extract} with a literal expression and group, and one matcher for all rows. */
final class GroupOfText extends Shortcut {
  private static final char REPLACEMENT = 0xFFFD;

  private final Matcher matcher;
  private final int group;

  GroupOfText(int input, int output, Pattern pattern, int group) {
    super(input, output);
    this.matcher = pattern.matcher("");
    this.group = group;
  }

  @Override
  boolean compute(
      byte[] text, int start, int end, VectorizedRowBatch batch, int row, ColumnVector result) {
    String decoded = new String(text, start, end - start, StandardCharsets.UTF_8);
    if (decoded.indexOf(REPLACEMENT) >= 0) {
      return false;
    }
    String found;
    try {
      found = matcher.reset(decoded).find() ? matcher.group(group) : "";
    } catch (StackOverflowError | IndexOutOfBoundsException e) {
      // Hive's function fails too, and the adaptor knows what follows from that.
      return false;
    }
    if (found == null) {
      return false;
    }
    ((BytesColumnVector) result).setVal(row, found.getBytes(StandardCharsets.UTF_8));
    return true;
  }
}
