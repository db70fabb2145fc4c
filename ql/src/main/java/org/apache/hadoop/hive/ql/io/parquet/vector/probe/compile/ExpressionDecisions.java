// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.compile;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.IdExpressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Condition;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decision;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decisions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.OperatorKind;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Step;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Use;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Vertex;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.plan.ScanPlan;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.ScanPredicate;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.VectorDesc;
import org.apache.hadoop.hive.ql.plan.VectorFilterDesc;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinInfo;
import org.apache.hadoop.hive.ql.plan.VectorSelectDesc;
import org.apache.hadoop.hive.ql.plan.VectorTopNKeyDesc;
import org.jspecify.annotations.Nullable;

/** Says which evaluations the operators of a scan's vertex are spared. */
final class ExpressionDecisions {
  private final Operator<?> scan;

  /** The joins and aggregations that run our code, and so know of ids. */
  private final Set<String> takenOver;

  private ExpressionDecisions(Operator<?> scan) {
    this.scan = scan;
    this.takenOver =
        Decisions.of(scan.getConf()).stream()
            .filter(each -> !each.refused() && Set.of("lookup", "group by").contains(each.kind()))
            .map(Decision::operatorId)
            .collect(Collectors.toSet());
  }

  /** Adds the lines to a vectorized scan, once it has those of its joins and aggregations. */
  static void record(Vertex vertex, ScanPlan plan, ProbeDecodeSettings settings) {
    ExpressionDecisions decisions = new ExpressionDecisions(vertex.root().operator());
    Set<ExprNodeDesc> skipped = Collections.newSetFromMap(new IdentityHashMap<>());
    for (ScanPredicate.PushedDown pushed :
        plan.dropsRows() ? plan.pushedDown() : List.<ScanPredicate.PushedDown>of()) {
      for (ExprNodeDesc conjunct : pushed.replaced()) {
        skipped.add(conjunct);
        decisions.add(
            "tested once",
            pushed.operator(),
            pushed.operator() instanceof MapJoinOperator
                ? "its key"
                : Expressions.describe(conjunct));
      }
    }
    if (settings.isOn(Setting.IDS) && settings.isOn(Setting.ENTRY_FUNCTIONS)) {
      vertex.root().children().forEach(step -> decisions.follow(step, skipped));
    }
  }

  /** Goes as far as ids do. */
  private void follow(Step step, Set<ExprNodeDesc> skipped) {
    Stream<VectorExpression> expressions = expressionsOnIds(step.operator());
    if (expressions == null) {
      return;
    }
    boolean isIdle =
        step.kind() == OperatorKind.FILTER
            && skipped.containsAll(
                Condition.conjunctsOf(step.expressions(Use.Role.CONDITION).get(0)));
    List<String> columns =
        IdExpressions.decidingColumns(
            step.operator(), expressions.filter(Objects::nonNull).toArray(VectorExpression[]::new));
    if (!isIdle && !columns.isEmpty()) {
      add("once an entry", step.operator(), "functions of " + String.join(", ", columns));
    }
    if (step.kind() != OperatorKind.GROUP_BY) {
      step.children().forEach(child -> follow(child, skipped));
    }
  }

  /** Returns null for an operator that knows nothing of ids. */
  private @Nullable Stream<VectorExpression> expressionsOnIds(Operator<?> operator) {
    VectorDesc desc = operator instanceof VectorizationOperator each ? each.getVectorDesc() : null;
    boolean isOurs = takenOver.contains(operator.getOperatorId());
    if (desc instanceof VectorFilterDesc filter) {
      return Stream.of(filter.getPredicateExpression());
    } else if (desc instanceof VectorSelectDesc select) {
      return all(select.getSelectExpressions());
    } else if (desc instanceof VectorTopNKeyDesc topN
        && topN.getPartitionKeyColumns().length == 0) {
      return all(topN.getKeyExpressions());
    } else if (isOurs && desc instanceof VectorGroupByDesc group) {
      return Stream.concat(
          all(group.getKeyExpressions()),
          Stream.of(group.getVecAggrDescs()).map(VectorAggregationDesc::getInputExpression));
    } else if (isOurs && desc instanceof VectorMapJoinDesc join) {
      VectorMapJoinInfo info = join.getVectorMapJoinInfo();
      return Stream.of(
              all(info.getBigTableFilterExpressions()),
              all(info.getSlimmedBigTableKeyExpressions()),
              all(info.getSlimmedBigTableValueExpressions()))
          .flatMap(part -> part);
    }
    return null;
  }

  private static Stream<VectorExpression> all(VectorExpression @Nullable [] expressions) {
    return expressions == null ? Stream.empty() : Stream.of(expressions);
  }

  private void add(String kind, Operator<?> operator, String text) {
    Decisions.add(scan, Decision.applied(kind, operator, text));
  }
}
