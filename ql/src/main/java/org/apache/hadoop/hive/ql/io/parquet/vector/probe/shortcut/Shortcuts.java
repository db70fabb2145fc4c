// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFArgDesc;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.VectorType;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decision;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decisions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Step;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Vertex;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.QueryMark;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.UDFLike;
import org.apache.hadoop.hive.ql.udf.UDFRegExpExtract;
import org.apache.hadoop.hive.ql.udf.UDFToDouble;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFDate;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFDateDiff;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFTimestamp;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToDate;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** Says which calls have a {@link Shortcut}, for tasks and for EXPLAIN. */
public final class Shortcuts {
  /** These reach {@link TextAsTime} through vector code of their own. */
  private static final List<Class<?>> TO_TIME =
      List.of(GenericUDFTimestamp.class, GenericUDFToDate.class, GenericUDFDate.class);

  /** The functions that may have a shortcut. */
  public static final List<Class<?>> FUNCTIONS =
      Stream.of(
              TO_TIME.stream(),
              Stream.of(TimeField.values()).map(field -> field.function),
              Stream.of(
                  GenericUDFDateDiff.class,
                  UDFToDouble.class,
                  UDFLike.class,
                  UDFRegExpExtract.class))
          .<Class<?>>flatMap(each -> each)
          .toList();

  private Shortcuts() {}

  /** Returns the shortcut for an adaptor that is starting a task; null if there is none. */
  public static @Nullable Shortcut of(
      ExprNodeDesc call, VectorUDFArgDesc[] arguments, int output, @Nullable Configuration conf) {
    return areOn(conf)
        ? of(call, i -> arguments[i].isVariable() ? arguments[i].getColumnNum() : -1, output)
        : null;
  }

  /** Notes for EXPLAIN the calls of a vectorized vertex that have a shortcut. */
  public static void record(Vertex vertex, Configuration conf) {
    for (Step step : areOn(conf) ? vertex.steps() : List.<Step>of()) {
      step.uses().stream()
          .flatMap(use -> Expressions.parts(use.expression()).stream())
          .filter(Shortcuts::existsFor)
          .map(call -> Decision.applied("shortcut", step.operator(), Expressions.describe(call)))
          .forEach(decision -> Decisions.add(step.operator(), decision));
    }
  }

  private static boolean existsFor(ExprNodeDesc call) {
    List<ExprNodeDesc> arguments = Expressions.argumentsOf(call);
    return of(call, i -> arguments.get(i) instanceof ExprNodeConstantDesc ? -1 : i, 0) != null
        || (TimeField.of(Expressions.classOf(call)) != null
            && is(call, 0, TypeInfoFactory.timestampTypeInfo))
        || (TO_TIME.contains(Expressions.classOf(call))
            && VectorType.of(arguments.get(0).getTypeInfo()) == VectorType.BYTES);
  }

  /** Returns whether the vectorized vertices of a query take shortcuts. */
  public static boolean areOn(@Nullable Configuration conf) {
    return conf != null
        && QueryMark.READS_PARQUET.isSet(conf)
        && ProbeDecodeSettings.of(conf).isOn(Setting.SHORTCUTS);
  }

  /**
   * Returns the shortcut for a call, or null.
   *
   * @param columns gives an argument's place in the batch, or -1 for a literal
   */
  private static @Nullable Shortcut of(ExprNodeDesc call, IntUnaryOperator columns, int output) {
    Class<?> function = Expressions.classOf(call);
    List<ExprNodeDesc> arguments = Expressions.argumentsOf(call);
    if (!FUNCTIONS.contains(function)) {
      return null;
    } else if (function == GenericUDFDateDiff.class) {
      return daysBetween(call, columns.applyAsInt(0), columns.applyAsInt(1), output);
    }
    int text = is(call, 0, TypeInfoFactory.stringTypeInfo) ? columns.applyAsInt(0) : -1;
    TimeField field = TimeField.of(function);
    if (text < 0) {
      return null;
    } else if (field != null) {
      return new FieldOfText(text, output, field);
    } else if (function == UDFToDouble.class) {
      return new TextAsDouble(text, output);
    } else if (function == UDFLike.class
        && Expressions.literal(arguments, 1) instanceof String pattern) {
      return AsciiLike.takes(pattern) ? new AsciiLike(text, output, pattern) : null;
    } else if (function == UDFRegExpExtract.class
        && Expressions.literal(arguments, 1) instanceof String regex
        && (arguments.size() == 2 ? (Object) 1 : Expressions.literal(arguments, 2))
            instanceof Integer group) {
      try {
        return new GroupOfText(text, output, Pattern.compile(regex), group);
      } catch (PatternSyntaxException e) {
        return null;
      }
    }
    return null;
  }

  private static @Nullable Shortcut daysBetween(
      ExprNodeDesc call, int first, int second, int output) {
    boolean[] isText = {
      is(call, 0, TypeInfoFactory.stringTypeInfo), is(call, 1, TypeInfoFactory.stringTypeInfo)
    };
    if (first < 0 || second < 0) {
      return null;
    } else if (isText[0] && (isText[1] || is(call, 1, TypeInfoFactory.dateTypeInfo))) {
      return new DaysBetween(first, output, second, 1);
    }
    return isText[1] && is(call, 0, TypeInfoFactory.dateTypeInfo)
        ? new DaysBetween(second, output, first, -1)
        : null;
  }

  private static boolean is(ExprNodeDesc call, int argument, TypeInfo type) {
    List<ExprNodeDesc> arguments = Expressions.argumentsOf(call);
    return argument < arguments.size() && arguments.get(argument).getTypeInfo().equals(type);
  }
}
