// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.support;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.OperatorKind;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Step;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBucketNumber;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFGrouping;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFStructField;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Answers from {@link CallTable} and {@link OperatorTable} how Hive's vector code compares with its
 * row mode. Whatever changes which of Hive's code runs, or which vectors it meets, asks here first,
 * and leaves what is not listed as it is on stock Hive.
 */
public final class SupportTable {
  /** A function without vector code runs as it does in row mode, through Hive's adaptor. */
  static final CallEntry ADAPTED =
      CallEntry.entry(List.of(), Operand.SCALAR.orNull())
          .andMore()
          .provided("giving a primitive, without a char literal", SupportTable::isAdaptedExactly)
          .failing();

  /** The Vectorizer has code for these, though no annotation says so, and they have no entry. */
  private static final Set<Class<?>> UNANNOTATED =
      Set.of(GenericUDFGrouping.class, GenericUDFBucketNumber.class);

  /** An index of the table. It never changes. */
  private static final Map<Class<?>, List<CallEntry>> BY_FUNCTION =
      CallTable.ENTRIES.stream()
          .flatMap(entry -> entry.functions().stream().map(function -> Map.entry(function, entry)))
          .collect(
              Collectors.groupingBy(
                  Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));

  private SupportTable() {}

  /** Returns the verdict on the top of an expression, whatever that on its arguments is. */
  public static Verdict verdict(ExprNodeDesc expression) {
    if (expression.getChildren() == null) {
      return Verdict.AGREES;
    }
    CallEntry entry = entryOf(expression);
    return entry == null ? Verdict.UNLISTED : entry.verdict();
  }

  /** Returns the verdict on an aggregate, apart from the calls in its argument. */
  public static Verdict verdict(AggregationDesc aggregate) {
    OperatorTable.AggregateEntry entry =
        entryOf(aggregate.getGenericUDAFName(), aggregate.getParameters());
    return entry == null ? Verdict.UNLISTED : Finding.verdictOf(entry.finding());
  }

  /** Returns the verdict on a map join's kind and the types of its keys. */
  public static Verdict verdict(MapJoinDesc join) {
    OperatorTable.JoinEntry entry = entryOf(join);
    return entry == null ? Verdict.UNLISTED : Finding.verdictOf(entry.finding());
  }

  /** Returns the verdict on a type as a key of a group-by, a Top N Key operator or the shuffle. */
  public static Verdict keyVerdict(OperatorKind operator, TypeInfo key) {
    return OperatorTable.KEYS.stream()
        .filter(entry -> entry.operator() == operator && entry.key().has(key))
        .map(entry -> Finding.verdictOf(entry.finding()))
        .findFirst()
        .orElse(Verdict.UNLISTED);
  }

  /** Returns a call in an expression that is not listed; null if all are. */
  public static @Nullable ExprNodeDesc unlistedPart(ExprNodeDesc expression) {
    return Expressions.parts(expression).stream()
        .filter(part -> !verdict(part).isListed())
        .findFirst()
        .orElse(null);
  }

  static boolean isUnlistedVectorCode(ExprNodeDesc call) {
    return hasVectorCode(Expressions.classOf(call)) && entryOf(call) == null;
  }

  /** Returns whether a call may raise an error for some values of its arguments. */
  static boolean mayFail(ExprNodeDesc expression) {
    CallEntry entry = entryOf(expression);
    return expression.getChildren() != null && (entry == null || entry.mayFail());
  }

  /**
   * Returns whether vector code may give this call a number that its type cannot hold. It computes
   * in longs and doubles, and a number is cut only when it leaves its vector.
   */
  public static boolean mayExceedType(ExprNodeDesc call) {
    return Operand.NARROW_INTEGER.or(Operand.FLOAT).has(call.getTypeInfo())
        && !verdict(call).givesRowModesResults();
  }

  /** Returns whether an operator is known to take Decimal64 vectors. */
  public static boolean takesDecimal64(Step step) {
    OperatorDesc desc = step.operator().getConf();
    if (desc instanceof MapJoinDesc join) {
      return step.kind() == OperatorKind.MAP_JOIN
          && join.getConds().length == 1
          && join.getConds()[0].getType() != JoinDesc.FULL_OUTER_JOIN
          && !join.isHybridHashJoin();
    } else if (desc instanceof GroupByDesc group) {
      return group.getMode() == GroupByDesc.Mode.HASH;
    }
    return step.kind() != OperatorKind.EVENT && OperatorTable.OPERATORS.contains(step.kind());
  }

  /** Returns whether an aggregate is known to take its argument as a Decimal64 vector. */
  public static boolean takesDecimal64(String aggregate, ExprNodeDesc argument) {
    OperatorTable.AggregateEntry entry = entryOf(aggregate, List.of(argument));
    return entry != null && entry.takesDecimal64();
  }

  /** Returns the fault of an aggregate; null if none is known. */
  public static @Nullable Fault faultOf(String aggregate, ExprNodeDesc argument) {
    OperatorTable.AggregateEntry entry = entryOf(aggregate, List.of(argument));
    return entry != null && entry.finding() instanceof Fault fault ? fault : null;
  }

  static @Nullable Fault faultOf(ExprNodeDesc call) {
    CallEntry entry = entryOf(call);
    return entry != null && entry.finding() instanceof Fault fault ? fault : null;
  }

  static @Nullable CallEntry entryOf(ExprNodeDesc call) {
    if (call.getChildren() == null
        || (call instanceof ExprNodeFieldDesc field && field.getIsList())) {
      return null;
    }
    Class<?> function =
        call instanceof ExprNodeFieldDesc ? GenericUDFStructField.class : Expressions.classOf(call);
    if (!hasVectorCode(function)) {
      // The adaptor calls a function once for a batch in which all arguments repeat.
      return ADAPTED.matches(call) && !Functions.isUnsafeCall(call) ? ADAPTED : null;
    }
    return BY_FUNCTION.getOrDefault(function, List.of()).stream()
        .filter(entry -> entry.matches(call))
        .findFirst()
        .orElse(null);
  }

  static OperatorTable.@Nullable JoinEntry entryOf(MapJoinDesc join) {
    return OperatorTable.JOINS.stream()
        .filter(entry -> entry.matches(join))
        .findFirst()
        .orElse(null);
  }

  private static OperatorTable.@Nullable AggregateEntry entryOf(
      String name, List<ExprNodeDesc> arguments) {
    return OperatorTable.AGGREGATES.stream()
        .filter(entry -> entry.matches(name, arguments))
        .findFirst()
        .orElse(null);
  }

  /** The adaptor pads a char literal to 255 characters. */
  private static boolean isAdaptedExactly(ExprNodeDesc call) {
    return Operand.PRIMITIVE.has(call.getTypeInfo())
        && call.getChildren().stream()
            .noneMatch(
                each ->
                    each instanceof ExprNodeConstantDesc literal
                        && literal.getValue() instanceof HiveChar);
  }

  static boolean hasVectorCode(Class<?> function) {
    return BY_FUNCTION.containsKey(function)
        || UNANNOTATED.contains(function)
        || function.isAnnotationPresent(VectorizedExpressions.class);
  }
}
