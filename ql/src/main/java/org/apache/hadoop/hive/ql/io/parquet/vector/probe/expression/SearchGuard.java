// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.VectorFunction;
import org.probedecode.internal.value.Selection;

/**
 * Keeps a regular expression from texts on which it would backtrack for long, since nothing can
 * stop Hive's search once it has begun. A text is admitted if it is too short to exceed its {@link
 * Backtracking#budget}, or if a trial search that counts its steps ends within that.
 */
final class SearchGuard {
  /**
   * A trial repeats Hive's work, so all of a task's trials get this many steps, some 50 ms. That
   * covers the entries of dictionaries, which is where a search in the reader gains.
   */
  private static final long ALLOWANCE = 1 << 22;

  /** What each text adds to the allowance: a small part of what Hive's search of it takes. */
  private static final int EARNED_STEPS = 2;

  private final VectorFunction texts;
  private final Pattern pattern;
  private final Backtracking bound;
  private long allowance = ALLOWANCE;

  /**
   * Creates a guard.
   *
   * @param texts computes what is searched from the inputs of the whole expression
   */
  SearchGuard(String regex, VectorFunction texts) {
    this.texts = texts;
    this.pattern = Pattern.compile(regex);
    this.bound = Backtracking.of(regex);
  }

  /** Returns whether Hive may search the texts of all of these rows. */
  boolean admits(ColumnVector[] inputs, Selection rows) {
    if (!(texts.evaluate(inputs, rows) instanceof BytesColumnVector vector)) {
      return false;
    }
    allowance = Math.min(ALLOWANCE, allowance + (long) EARNED_STEPS * rows.count());
    for (int row = rows.next(0); row < rows.length(); row = rows.next(row + 1)) {
      int slot = vector.isRepeating ? 0 : row;
      if ((vector.noNulls || !vector.isNull[slot])
          && !bound.fitsBudget(vector.length[slot])
          && !passesTrial(vector, slot)) {
        return false;
      }
    }
    return true;
  }

  /** Finds every match, as the functions that replace and split do. */
  private boolean passesTrial(BytesColumnVector vector, int slot) {
    long steps = Math.min(allowance, Backtracking.budget(vector.length[slot]));
    CountedText text = new CountedText(vector.toString(slot), steps);
    try {
      Matcher matcher = pattern.matcher(text);
      while (matcher.find()) {
        text.step();
      }
      return true;
    } catch (OutOfSteps e) {
      return false;
    } finally {
      allowance -= steps - text.stepsLeft;
    }
  }

  /** A text that can be looked at only so many times. */
  private static final class CountedText implements CharSequence {
    private final String text;
    private long stepsLeft;

    CountedText(String text, long steps) {
      this.text = text;
      this.stepsLeft = steps;
    }

    void step() {
      if (--stepsLeft < 0) {
        throw new OutOfSteps();
      }
    }

    @Override
    public char charAt(int index) {
      step();
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private static final class OutOfSteps extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutOfSteps() {
      super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    }
  }
}
