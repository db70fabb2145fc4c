// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.group;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.DecimalWords;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.jspecify.annotations.Nullable;

/**
 * SUM of decimals, and the sum of their AVG. It runs in 64 bits and carries into 128. From its
 * first huge value on, a group is summed by Hive's own arithmetic, which rounds and overflows.
 */
final class DecimalSum implements State {
  /** The heap that a HiveDecimalWritable takes. */
  static final int DECIMAL_BYTES = 72;

  private final DecimalArgument argument;
  private final HiveDecimalWritable scratch = new HiveDecimalWritable(0);

  /** The digits are {@code high * 2^64 + low}. The other arrays are made when first needed. */
  private long[] low = {};

  private long @Nullable [] high;
  private @Nullable HiveDecimalWritable @Nullable [] huge;
  private long hugeCount;

  DecimalSum(DecimalArgument argument) {
    this.argument = argument;
  }

  @Override
  public void grow(int capacity) {
    low = Arrays.copyOf(low, capacity);
    high = high == null ? null : Arrays.copyOf(high, capacity);
    huge = huge == null ? null : Arrays.copyOf(huge, capacity);
  }

  @Override
  public void add(int[] groups, int size) {
    if (argument.hasHuge || huge != null) {
      addBesideHuge(groups);
      return;
    }
    int count = argument.rows.count;
    long[] terms = argument.low;
    for (int i = 0; i < count; i++) {
      addLow(groups[i], terms[i]);
    }
    if (argument.wide) {
      long[] highs = highs();
      for (int i = 0; i < count; i++) {
        highs[groups[i]] += argument.high[i];
      }
    }
  }

  private void addLow(int group, long term) {
    long before = low[group];
    long sum = before + term;
    low[group] = sum;
    long carry = DecimalArgument.carry(before, term, sum);
    if (carry != 0) {
      highs()[group] += carry;
    }
  }

  private long[] highs() {
    if (high == null) {
      high = new long[low.length];
    }
    return high;
  }

  private void addBesideHuge(int[] groups) {
    for (int i = 0; i < argument.rows.count; i++) {
      int group = groups[i];
      long termHigh = argument.wide ? argument.high[i] : 0;
      if (termHigh == DecimalArgument.HUGE) {
        hugeSum(group)
            .mutateAdd(((DecimalColumnVector) argument.vector).vector[argument.rows.slots[i]]);
      } else if (isHuge(group)) {
        hugeSum(group).mutateAdd(decimal(termHigh, argument.low[i]));
      } else {
        addLow(group, argument.low[i]);
        highs()[group] += termHigh;
      }
    }
  }

  private boolean isHuge(int group) {
    return huge != null && huge[group] != null;
  }

  /** Leaves a group to Hive's arithmetic from now on, and returns its sum. */
  private HiveDecimalWritable hugeSum(int group) {
    if (huge == null) {
      huge = new HiveDecimalWritable[low.length];
    }
    HiveDecimalWritable sum = huge[group];
    if (sum == null) {
      sum = new HiveDecimalWritable(total(group));
      huge[group] = sum;
      hugeCount++;
    }
    return sum;
  }

  @Override
  public void merge(int group, State other, int source) {
    DecimalSum from = (DecimalSum) other;
    if (isHuge(group) || from.isHuge(source)) {
      hugeSum(group).mutateAdd(from.total(source));
      return;
    }
    addLow(group, from.low[source]);
    if (from.high != null) {
      highs()[group] += from.high[source];
    }
  }

  /** Returns a group's sum, which is not set if it has overflowed, until the next call. */
  HiveDecimalWritable total(int group) {
    HiveDecimalWritable sum = huge == null ? null : huge[group];
    return sum != null ? sum : decimal(high == null ? 0 : high[group], low[group]);
  }

  private HiveDecimalWritable decimal(long highPart, long lowPart) {
    if (highPart == 0) {
      DecimalWords.set(scratch, lowPart, argument.scale);
    } else {
      DecimalWords.set(scratch, highPart + (lowPart >> (Long.SIZE - 1)), lowPart, argument.scale);
    }
    return scratch;
  }

  @Override
  public void write(int group, ColumnVector target, int slot) {
    if (!(target instanceof Decimal64ColumnVector longs)) {
      ((DecimalColumnVector) target).set(slot, total(group));
      return;
    }
    long max = HiveDecimalWritable.getDecimal64AbsMax(longs.precision);
    longs.vector[slot] = low[group];
    if (low[group] > max || low[group] < -max || (high != null && high[group] != 0)) {
      State.setNull(target, slot);
    }
  }

  @Override
  public long bytes() {
    int arrays = 1 + (high == null ? 0 : 1) + (huge == null ? 0 : 1);
    return (long) low.length * arrays * Long.BYTES + hugeCount * DECIMAL_BYTES;
  }
}
