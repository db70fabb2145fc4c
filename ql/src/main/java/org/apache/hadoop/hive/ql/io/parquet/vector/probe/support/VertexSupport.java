// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.support;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.OperatorKind;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Step;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Use;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Vertex;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.jspecify.annotations.Nullable;

/** Looks up all that a vertex does in the {@link SupportTable}. */
public final class VertexSupport {
  /** What stands in the way, for EXPLAIN. */
  public record Obstacle(Step step, String reason) {}

  /** A call, a key, an aggregate or an operator. */
  private record Part(Verdict verdict, Supplier<String> name) {
    String reason() {
      return name.get()
          + switch (verdict) {
            case AGREES -> " agrees with row mode";
            case DEPARTS -> " departs from row mode in vector code";
            case FAULTY -> " is faulty in vector code";
            case UNLISTED -> " is not listed as supported";
          };
    }
  }

  private VertexSupport() {}

  /**
   * Returns why a vertex may meet no more repeating vectors than it does on stock Hive; null if it
   * may. A faulty call is a reason too, since a compiler with the stock jar has not corrected it.
   */
  public static @Nullable Obstacle againstRepeating(Vertex vertex) {
    return first(
        vertex,
        step -> {
          if (Corrections.losesRowsOfRepeatingKey(step.operator())) {
            return Optional.of("the join was planned without its correction");
          }
          return Stream.concat(
                  operatorParts(step).filter(part -> !part.verdict.isListed()),
                  calls(step)
                      .filter(part -> !part.verdict.isListed() || part.verdict == Verdict.FAULTY))
              .map(Part::reason)
              .findFirst();
        });
  }

  /**
   * Returns why a vertex might not give row mode's answer if it were vectorized; null if it would.
   */
  public static @Nullable Obstacle againstVectorizing(Vertex vertex) {
    return first(
        vertex,
        step ->
            Stream.concat(operatorParts(step), calls(step))
                .filter(part -> !part.verdict.givesRowModesResults())
                .map(Part::reason)
                .findFirst()
                .or(() -> unguardedCall(step)));
  }

  private static @Nullable Obstacle first(Vertex vertex, Function<Step, Optional<String>> reason) {
    return vertex.steps().stream()
        .flatMap(step -> reason.apply(step).map(text -> new Obstacle(step, text)).stream())
        .findFirst()
        .orElse(null);
  }

  private static Stream<Part> calls(Step step) {
    return step.uses().stream()
        .flatMap(use -> Expressions.parts(use.expression()).stream())
        .map(call -> new Part(SupportTable.verdict(call), () -> Expressions.describe(call)));
  }

  private static Stream<Part> operatorParts(Step step) {
    OperatorDesc desc = step.operator().getConf();
    if (!OperatorTable.OPERATORS.contains(step.kind())) {
      return Stream.of(new Part(Verdict.UNLISTED, () -> "the operator"));
    } else if (desc instanceof MapJoinDesc join) {
      return Stream.of(new Part(SupportTable.verdict(join), () -> "this kind of join or of key"));
    }
    Stream<Part> keys =
        step.expressions(Use.Role.KEY).stream()
            .map(
                key ->
                    new Part(
                        SupportTable.keyVerdict(step.kind(), key.getTypeInfo()),
                        () -> "a key of type " + key.getTypeString()));
    return desc instanceof GroupByDesc group
        ? Stream.concat(
            keys,
            group.getAggregators().stream()
                .map(each -> new Part(SupportTable.verdict(each), each::getExprString)))
        : keys;
  }

  /**
   * Row mode evaluates an argument only if those before it leave the result open, so that {@code k
   * <> 0 and n div k > 1} never fails. Vector code does that only for the AND and OR of a filter.
   */
  private static Optional<String> unguardedCall(Step step) {
    return step.uses().stream()
        .map(use -> unguardedCall(use.expression(), step.kind() == OperatorKind.FILTER, false))
        .flatMap(Optional::stream)
        .findFirst()
        .map(call -> Expressions.describe(call) + " may fail on rows that row mode spares it");
  }

  private static Optional<ExprNodeDesc> unguardedCall(
      ExprNodeDesc call, boolean filters, boolean maySkip) {
    if (maySkip && SupportTable.mayFail(call)) {
      return Optional.of(call);
    }
    Class<?> function = Expressions.classOf(call);
    boolean narrows =
        filters && (function == GenericUDFOPAnd.class || function == GenericUDFOPOr.class);
    List<ExprNodeDesc> arguments = Expressions.argumentsOf(call);
    for (int i = 0; i < arguments.size(); i++) {
      Optional<ExprNodeDesc> found =
          unguardedCall(arguments.get(i), narrows, maySkip || (i > 0 && !narrows));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }
}
