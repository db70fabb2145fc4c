// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.UDFSubstr;
import org.apache.hadoop.hive.ql.udf.UDFYear;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFDate;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFDateFormat;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFTimestamp;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToDate;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFTrunc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.value.Selection;
import org.probedecode.internal.value.Values;

/** A function of one field that never puts a lesser value after a greater one, and so can prune. */
sealed interface OrderKeepingFunction {
  /** See {@link VectorFunction#mapBounds}. */
  @Nullable Values mapBounds(Values bounds, HiveFunction function);

  /** Returns null if the expression is not known to keep order. */
  static @Nullable OrderKeepingFunction of(ExprNodeDesc expression) {
    List<ExprNodeDesc> arguments = Expressions.argumentsOf(expression);
    if (Expressions.classOf(expression) != UDFSubstr.class) {
      return OfTime.of(expression);
    }
    return arguments.size() == 3
            && arguments.get(0) instanceof ExprNodeColumnDesc
            && arguments.get(0).getTypeInfo().equals(TypeInfoFactory.stringTypeInfo)
            && Integer.valueOf(1).equals(Expressions.literal(arguments, 1))
            && Expressions.literal(arguments, 2) instanceof Integer length
            && length > 0
        ? new Prefix(length)
        : null;
  }

  /** {@code substr(s, 1, characters)}. */
  record Prefix(int characters) implements OrderKeepingFunction {
    /**
     * Hive skips or replaces bytes that are not UTF-8. So only the ASCII that both bounds start
     * with counts, and the next byte of each if that is ASCII too.
     */
    @Override
    public @Nullable Values mapBounds(Values bounds, HiveFunction function) {
      byte[] min = bounds.copyOf(0);
      byte[] max = bounds.copyOf(1);
      int length = 0;
      while (length < Math.min(characters, max.length) && max[length] >= 0) {
        length++;
        if (length > min.length || min[length - 1] != max[length - 1]) {
          break;
        }
      }
      byte[] upper = Arrays.copyOf(max, length + 1);
      // No text has this byte, so it lies above all that start with the prefix.
      upper[length] = (byte) 0xFF;
      return length == 0
          ? null
          : Values.ofBytes(Arrays.copyOf(min, Math.min(min.length, length)), upper);
    }
  }

  /**
   * Functions of a date or a timestamp, one inside the other. Hive's own code maps the bounds.
   *
   * @param marginDays widens the bounds, for a function that moves the times which a zone skips
   */
  record OfTime(boolean ofDate, int marginDays) implements OrderKeepingFunction {
    /** Before this day Hive's functions disagree on the calendar, and years get shorter. */
    private static final long FIRST_DAY = LocalDate.of(1583, 1, 2).toEpochDay();

    /** After this day years get longer, or wrap around. */
    private static final long LAST_DAY = LocalDate.of(9999, 12, 30).toEpochDay();

    private static final long MILLIS_PER_DAY = 86_400_000;

    static final Set<Class<?>> UNARY =
        Set.of(
            GenericUDFDate.class, GenericUDFToDate.class, GenericUDFTimestamp.class, UDFYear.class);

    static final Set<String> UNITS =
        Set.of("YEAR", "YYYY", "YY", "QUARTER", "Q", "MONTH", "MON", "MM");

    /** Fields of fixed width, from the year downwards. */
    static final Pattern SORTABLE =
        Pattern.compile("yyyy([-/.]?MM([-/.]?dd(( |'T')?HH(:?mm(:?ss)?)?)?)?)?");

    private static @Nullable OfTime of(ExprNodeDesc expression) {
      int marginDays = 0;
      ExprNodeDesc inner = expression;
      while (!(inner instanceof ExprNodeColumnDesc)) {
        Class<?> function = Expressions.classOf(inner);
        List<ExprNodeDesc> arguments = Expressions.argumentsOf(inner);
        String format =
            arguments.size() == 2 && Expressions.literal(arguments, 1) instanceof String text
                ? text
                : "";
        if (function == GenericUDFDateFormat.class && SORTABLE.matcher(format).matches()) {
          marginDays = 1;
        } else if (!(function == GenericUDFTrunc.class && UNITS.contains(format))
            && !(UNARY.contains(function) && arguments.size() == 1)) {
          return null;
        }
        inner = arguments.get(0);
        if (!isDate(inner) && !inner.getTypeInfo().equals(TypeInfoFactory.timestampTypeInfo)) {
          return null;
        }
      }
      return new OfTime(isDate(inner), marginDays);
    }

    private static boolean isDate(ExprNodeDesc expression) {
      return expression.getTypeInfo().equals(TypeInfoFactory.dateTypeInfo);
    }

    @Override
    public @Nullable Values mapBounds(Values bounds, HiveFunction function) {
      long perDay = ofDate ? 1 : MILLIS_PER_DAY;
      if (bounds.numbers()[0] < FIRST_DAY * perDay || bounds.numbers()[1] >= LAST_DAY * perDay) {
        return null;
      }
      ColumnVector input =
          ofDate
              ? new DateColumnVector(2).setUsingProlepticCalendar(true)
              : new TimestampColumnVector(2).setUsingProlepticCalendar(true);
      for (int i = 0; i < 2; i++) {
        long bound = bounds.numbers()[i] + (i == 0 ? -marginDays : marginDays) * perDay;
        if (input instanceof TimestampColumnVector times) {
          times.set(i, new java.sql.Timestamp(bound));
        } else {
          ((DateColumnVector) input).vector[i] = bound;
        }
      }
      Selection both = new Selection(2);
      both.reset(2, true);
      return function.valuesFor(input, both);
    }
  }
}
