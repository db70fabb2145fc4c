// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.VectorType;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.OrderKeepingFunction.OfTime;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.FieldPath;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.UDFOPLongDivide;
import org.apache.hadoop.hive.ql.udf.UDFSubstr;
import org.apache.hadoop.hive.ql.udf.UDFToDouble;
import org.apache.hadoop.hive.ql.udf.UDFToInteger;
import org.apache.hadoop.hive.ql.udf.UDFToLong;
import org.apache.hadoop.hive.ql.udf.UDFYear;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFCeil;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFDateAdd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFDateFormat;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFFloor;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFFromUnixTime;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPDivide;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFRound;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToDecimal;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToString;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFTrunc;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hive.common.util.DateParser;
import org.jspecify.annotations.Nullable;

/**
 * A chain of calls on one integer field that keeps its order: divisions by a positive constant and
 * casts, then perhaps {@code from_unixtime} or {@code date_add} to a constant date, and then
 * functions of that time.
 *
 * @param min the least value of the field for which this is known to hold
 * @param max the greatest
 * @param time how the field's values lie in time; null if the result is still a number
 */
public record EpochFunction(long min, long max, @Nullable Time time) {
  /** Leaves room to add two values, and to round them to a double. */
  private static final double WIDEST = 0x1p61;

  /** Before this day, Java's two libraries of zones disagree. */
  private static final long FIRST_SECOND = LocalDate.of(1902, 1, 1).toEpochDay() * Time.DAY;

  /** After this day, years get longer. */
  private static final long LAST_SECOND = LocalDate.of(9999, 12, 1).toEpochDay() * Time.DAY;

  private static final Set<Class<?>> ON_NUMBERS =
      Set.of(
          UDFToInteger.class,
          UDFToLong.class,
          UDFToDouble.class,
          GenericUDFToDecimal.class,
          GenericUDFFloor.class,
          GenericUDFCeil.class,
          GenericUDFRound.class);

  private static final Set<Class<?>> DIVISIONS =
      Set.of(GenericUDFOPDivide.class, UDFOPLongDivide.class);

  /** Those for which a chain has a rule of its own. */
  private static final Set<Class<?>> OTHERS =
      Set.of(
          GenericUDFFromUnixTime.class,
          GenericUDFDateAdd.class,
          GenericUDFDateFormat.class,
          GenericUDFTrunc.class,
          GenericUDFToString.class,
          UDFSubstr.class);

  /** The functions that a chain may have. */
  public static final List<Class<?>> FUNCTIONS =
      Stream.of(ON_NUMBERS, DIVISIONS, OTHERS, OfTime.UNARY)
          .<Class<?>>flatMap(Set::stream)
          .distinct()
          .toList();

  /** The formats whose text Hive's functions of a time take as that time. */
  private static final Set<String> PARSED = Set.of("yyyy-MM-dd", "yyyy-MM-dd HH:mm:ss");

  /**
   * Where the field's values lie in time.
   *
   * @param origin the second of the epoch that 0 stands for
   * @param unit the seconds between two values
   */
  public record Time(long origin, double unit) {
    private static final long DAY = 86_400;

    /** More than two zones' clocks can differ, so it does not matter which of them shows a time. */
    private static final long NEAR = 3 * DAY;

    /**
     * Returns a distance such that all values so far below this one give no greater result, and all
     * so far above it no lesser. It is 0 except near a change of some zone's clocks, which repeats
     * or moves some times of day.
     */
    public long disorderAt(long value, Collection<ZoneId> zones) {
      long second = origin + (long) (value * unit);
      long shifted = 0;
      for (ZoneId zone : zones) {
        ZoneOffsetTransition change =
            zone.getRules().nextTransition(Instant.ofEpochSecond(second - NEAR));
        while (change != null && change.toEpochSecond() <= second + NEAR) {
          shifted += change.getDuration().abs().toSeconds();
          change = zone.getRules().nextTransition(change.getInstant());
        }
      }
      return shifted == 0 ? 0 : (long) Math.ceil(2 * (shifted + 1) / unit);
    }
  }

  /** Returns null if the expression is no such chain. */
  public static @Nullable EpochFunction of(ExprNodeDesc expression) {
    Chain chain = new Chain();
    return FieldPath.of(expression) == null && chain.follow(expression) != null
        ? new EpochFunction((long) Math.ceil(chain.min), (long) Math.floor(chain.max), chain.time)
        : null;
  }

  /** What a part of the chain gives. */
  private enum Result {
    NUMBER,
    /** A date, a timestamp, or text that stands for one. */
    TIME,
    /** Text that sorts as its time does, but means nothing to a function. */
    TEXT,
    YEAR
  }

  /** Follows the calls from the field outwards. */
  private static final class Chain {
    private double min = -WIDEST;
    private double max = WIDEST;

    /** By how much the field has been divided so far. */
    private double divisor = 1;

    private @Nullable Time time;

    @Nullable Result follow(ExprNodeDesc part) {
      if (FieldPath.of(part) != null) {
        return part.getTypeInfo() instanceof PrimitiveTypeInfo type
                && isInteger(type)
                && keepBetween(-largestOf(type), largestOf(type))
            ? Result.NUMBER
            : null;
      }
      Class<?> function = Expressions.classOf(part);
      List<ExprNodeDesc> arguments = Expressions.argumentsOf(part);
      if (arguments.isEmpty() || !FUNCTIONS.contains(function)) {
        return null;
      }
      if (function == GenericUDFDateAdd.class) {
        Date start = dateOf(Expressions.literal(arguments, 0));
        return start != null && follow(arguments.get(1)) == Result.NUMBER
            ? asTime(start.toEpochDay() * Time.DAY, Time.DAY, Result.TIME)
            : null;
      }
      Result input = follow(arguments.get(0));
      if (input == null || input == Result.YEAR) {
        return null;
      }
      return input == Result.NUMBER
          ? ofNumber(part, function, arguments)
          : ofTime(input, function, arguments);
    }

    private @Nullable Result ofNumber(
        ExprNodeDesc call, Class<?> function, List<ExprNodeDesc> arguments) {
      if (function == GenericUDFFromUnixTime.class) {
        Result text =
            arguments.size() == 1 ? Result.TIME : formatted(Expressions.literal(arguments, 1));
        return text == null ? null : asTime(0, 1, text);
      }
      if (DIVISIONS.contains(function)) {
        Object literal = Expressions.literal(arguments, 1);
        double by =
            literal instanceof HiveDecimal decimal
                ? decimal.doubleValue()
                : literal instanceof Number number ? number.doubleValue() : Double.NaN;
        if (!(by > 0 && by < WIDEST)) {
          return null;
        }
        divisor *= by;
      } else if (!ON_NUMBERS.contains(function) || arguments.size() != 1) {
        return null;
      }
      // A number that its type cannot hold wraps around, or becomes NULL. Rounding adds up to one.
      double largest = largestOf((PrimitiveTypeInfo) call.getTypeInfo()) - 2;
      return keepBetween(-largest, largest) ? Result.NUMBER : null;
    }

    private @Nullable Result asTime(long origin, long seconds, Result result) {
      time = new Time(origin, seconds / divisor);
      return keepBetween(
              (double) (FIRST_SECOND - origin) / seconds, (double) (LAST_SECOND - origin) / seconds)
          ? result
          : null;
    }

    /** Leaves those values of the field for which the number so far lies between two bounds. */
    private boolean keepBetween(double least, double greatest) {
      min = Math.max(min, least * divisor);
      max = Math.min(max, greatest * divisor);
      return min + 1 < max;
    }

    private static @Nullable Result ofTime(
        Result input, Class<?> function, List<ExprNodeDesc> arguments) {
      if (function == UDFSubstr.class) {
        return VectorType.of(arguments.get(0).getTypeInfo()) == VectorType.BYTES
                && Integer.valueOf(1).equals(Expressions.literal(arguments, 1))
                && Expressions.literal(arguments, 2) instanceof Integer length
                && length > 0
            ? input == Result.TIME && length == "yyyy-MM-dd".length() ? Result.TIME : Result.TEXT
            : null;
      } else if (input != Result.TIME) {
        return null;
      } else if (function == GenericUDFDateFormat.class) {
        return formatted(Expressions.literal(arguments, 1));
      } else if (function == GenericUDFTrunc.class) {
        return Expressions.literal(arguments, 1) instanceof String unit
                && OfTime.UNITS.contains(unit)
            ? Result.TIME
            : null;
      } else if (arguments.size() == 1
          && (OfTime.UNARY.contains(function) || function == GenericUDFToString.class)) {
        return function == UDFYear.class ? Result.YEAR : Result.TIME;
      }
      return null;
    }
  }

  private static @Nullable Result formatted(@Nullable Object literal) {
    if (!(literal instanceof String format) || !OfTime.SORTABLE.matcher(format).matches()) {
      return null;
    }
    return PARSED.contains(format) ? Result.TIME : Result.TEXT;
  }

  private static @Nullable Date dateOf(@Nullable Object literal) {
    if (literal instanceof String text) {
      return DateParser.parseDate(text);
    }
    return literal instanceof Date date ? date : null;
  }

  private static boolean isInteger(PrimitiveTypeInfo type) {
    return switch (type.getPrimitiveCategory()) {
      case BYTE, SHORT, INT, LONG -> true;
      default -> false;
    };
  }

  /** Returns 0 for a type that is no number. */
  private static double largestOf(PrimitiveTypeInfo type) {
    return switch (type.getPrimitiveCategory()) {
      case BYTE -> Byte.MAX_VALUE;
      case SHORT -> Short.MAX_VALUE;
      case INT -> Integer.MAX_VALUE;
      case LONG, DOUBLE -> WIDEST;
      case DECIMAL -> {
        DecimalTypeInfo decimal = (DecimalTypeInfo) type;
        // A double this large may be off by more than one.
        yield Math.min(WIDEST, 0.999 * Math.pow(10, decimal.precision() - decimal.scale()));
      }
      default -> 0;
    };
  }
}
