// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorFilterOperator;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.join.ColumnarJoin;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.join.JoinProbe;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.limit.SortLimit;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.limit.TopN;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Condition;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decision;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.FieldPath;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.OperatorKind;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Operators;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Step;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Use;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.Evaluation;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.Operand;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.ScanPredicate;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.ValueCheck;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.Functions;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.UDTFDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFInline;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFJSONTuple;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFParseUrlTuple;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFPosExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFStack;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.predicate.NullPredicate;

/** Follows the scan's rows up the operator tree for as long as dropping one changes no answer. */
final class PlanWalker {
  /** The table functions that make each row's output from that row alone. */
  private static final Set<Class<?>> ROW_BY_ROW =
      Set.of(
          GenericUDTFExplode.class,
          GenericUDTFPosExplode.class,
          GenericUDTFInline.class,
          GenericUDTFJSONTuple.class,
          GenericUDTFParseUrlTuple.class,
          GenericUDTFStack.class);

  private final ProbeDecodeSettings settings;
  private final @Nullable String joinRefusal;

  /** What is not tested, and why. An operator keeps the first reason given. */
  private final Map<Operator<?>, List<Decision>> refusals = new LinkedHashMap<>();

  private final Set<Step> stopped = new HashSet<>();

  /** Creates a walker that probes no join if there is a {@code joinRefusal}. */
  PlanWalker(ProbeDecodeSettings settings, @Nullable String joinRefusal) {
    this.settings = settings;
    this.joinRefusal = joinRefusal;
  }

  List<Decision> refusals() {
    return refusals.values().stream().flatMap(List::stream).toList();
  }

  /**
   * Returns the rows that the children of a step need.
   *
   * @param untested whether rows are dropped on the way there by means that the reader lacks
   */
  ScanPredicate children(Step parent, boolean untested) {
    List<ScanPredicate> branches =
        parent.children().stream().map(child -> visit(child, untested)).toList();
    if (branches.size() == 1) {
      return branches.get(0);
    }
    if (branches.isEmpty() || branches.contains(ScanPredicate.everyRow())) {
      return stop(parent, "another branch of " + parent + " needs every row");
    }
    return new ScanPredicate.PushedDown(
        parent.operator(), new ScanPredicate.Any(branches), untested);
  }

  /** Refuses all filters and map joins above a step, but for those that have a reason. */
  ScanPredicate stop(Step from, String reason) {
    from.children().forEach(child -> stopAt(child, reason));
    return ScanPredicate.everyRow();
  }

  private ScanPredicate stopAt(Step step, String reason) {
    if (!stopped.add(step)) {
      return ScanPredicate.everyRow();
    }
    if (step.kind() == OperatorKind.MAP_JOIN) {
      refuseJoin(step.operator(), reason);
    } else if (step.kind() == OperatorKind.FILTER) {
      refuseFilter(step, reason);
    }
    return stop(step, reason);
  }

  private ScanPredicate visit(Step step, boolean untested) {
    SortLimit sort = SortLimit.of(step);
    if (sort != null) {
      stop(step, "it comes after " + step);
      return topN(sort, untested);
    }
    if (step.evaluates(Functions::mustSeeEveryRow)) {
      return stopAt(step, "a function in " + step + " must see every row");
    }
    return switch (step.kind()) {
      case FILTER -> {
        List<WhereClause.Part> conditions = conditions(step);
        boolean dropsMore = untested || refusals.containsKey(step.operator());
        yield both(
            conditions.stream().map(each -> pushDown(step, each, dropsMore)).toList(),
            children(step, dropsMore));
      }
      case SELECT -> children(step, untested);
      case MAP_JOIN -> join(step, untested);
      case LATERAL_VIEW_FORWARD -> lateralView(step, untested);
      default -> stop(step, "it comes after " + step);
    };
  }

  private ScanPredicate topN(SortLimit sort, boolean untested) {
    Operator<?> operator = sort.step().operator();
    List<Operand> operands = new ArrayList<>();
    String refusal = settings.isOn(Setting.TOP_N) ? null : Setting.TOP_N.key() + " is false";
    for (int i = 0; i < sort.keys().size() && refusal == null; i++) {
      ExprNodeDesc key = sort.step().input().resolve(sort.keys().get(i));
      Operand operand = key == null ? null : Operand.of(key, Evaluation.of(operator, settings));
      refusal =
          key == null || operand == null
              ? "the reader cannot compute its key"
              : sort.refusal(i, key, operand);
      if (refusal == null) {
        operands.add(operand);
      }
    }
    if (!operands.isEmpty()) {
      return new ScanPredicate.PushedDown(operator, new TopN(sort, operands), untested);
    }
    refusals.put(operator, List.of(Decision.refused("top-n", operator, "not used: " + refusal)));
    return ScanPredicate.everyRow();
  }

  /** Returns the conjuncts of a filter that the reader can test, and refuses the others. */
  private List<WhereClause.Part> conditions(Step filter) {
    if (!settings.isOn(Setting.CONDITIONS)) {
      refuseFilter(filter, Setting.CONDITIONS.key() + " is false");
      return List.of();
    }
    return new WhereClause(filter.input(), Evaluation.of(filter.operator(), settings))
        .parts(
            filter.expressions(Use.Role.CONDITION).get(0),
            (conjunct, reason) ->
                refuse(filter.operator(), Expressions.describe(conjunct), reason));
  }

  /**
   * Only the filter behind the scan is given the reader's batches as they are. A function that Hive
   * would evaluate on far fewer rows must stay free to pause, and so cannot be relied on.
   */
  private ScanPredicate pushDown(Step filter, WhereClause.Part part, boolean untested) {
    Step before = filter.parent();
    boolean replaces =
        settings.isOn(Setting.TEST_ONCE)
            && filter.operator() instanceof VectorFilterOperator
            && before != null
            && before.kind() == OperatorKind.SCAN
            && before.onlyChild() != null
            && !(untested
                && part.predicate()
                    .nodes()
                    .anyMatch(node -> node instanceof ScanPredicate.Leaf leaf && leaf.computes()));
    return new ScanPredicate.PushedDown(
        filter.operator(), part.predicate(), untested, replaces ? part.exactFor() : List.of());
  }

  /** Behind a fork, a row may have passed for another branch's sake. */
  private ScanPredicate pushDown(Step join, JoinProbe probe, boolean untested) {
    boolean replaces =
        settings.isOn(Setting.TEST_ONCE)
            && probe.isExact()
            && ColumnarJoin.onlyFilters(probe.join(), settings);
    for (Step before = join.parent(); before != null; before = before.parent()) {
      replaces &= before.onlyChild() != null;
    }
    return new ScanPredicate.PushedDown(
        join.operator(),
        probe,
        untested,
        replaces ? Operators.bigTableKeys(probe.join().getConf()) : List.of());
  }

  private ScanPredicate join(Step step, boolean untested) {
    MapJoinOperator join = (MapJoinOperator) step.operator();
    JoinProbe probe = null;
    if (joinRefusal == null) {
      probe =
          JoinRules.probe(
              join,
              step.input(),
              Evaluation.of(join, settings),
              reason -> refuseJoin(join, reason));
    } else {
      refuseJoin(join, joinRefusal);
    }
    String barrier = JoinRules.barrier(join);
    boolean dropsMore = probe == null && join.getConf().isNoOuterJoin();
    ScanPredicate later =
        barrier == null
            ? children(step, untested || dropsMore)
            : stop(step, "it comes after " + barrier);
    return both(probe == null ? List.of() : List.of(pushDown(step, probe, untested)), later);
  }

  /** One branch carries the input's columns and the other runs the function; a join pairs them. */
  private ScanPredicate lateralView(Step fork, boolean untested) {
    Step carrier = fork.children().get(LateralViewJoinOperator.SELECT_TAG);
    Step feeder = fork.children().get(LateralViewJoinOperator.UDTF_TAG);
    Step join = carrier.onlyChild();
    Step function = feeder.onlyChild();
    if (carrier.kind() == OperatorKind.SELECT
        && !carrier.forwardsItsInput()
        && join != null
        && join.kind() == OperatorKind.LATERAL_VIEW_JOIN
        && function != null
        && function.operator().getConf() instanceof UDTFDesc call
        && join.equals(function.onlyChild())
        && ROW_BY_ROW.contains(call.getGenericUDTF().getClass())
        && !carrier.evaluates(Functions::mustSeeEveryRow)
        && !feeder.evaluates(Functions::mustSeeEveryRow)) {
      return children(join, untested);
    }
    return stop(fork, "it comes after " + fork);
  }

  private ScanPredicate both(List<ScanPredicate> first, ScanPredicate later) {
    List<ScanPredicate> parts = new ArrayList<>(first);
    parts.addAll(later instanceof ScanPredicate.All all ? all.parts() : List.of(later));
    ScanPredicate whole = new ScanPredicate.All(parts);
    List<ScanPredicate> kept = new ArrayList<>();
    for (ScanPredicate part : parts) {
      // Hive guards every join key with IS NOT NULL, which a probe of that key tests anyway.
      if (part instanceof ScanPredicate.PushedDown pushed
          && pushed.predicate() instanceof ValueCheck check
          && check.test() == NullPredicate.IS_NOT_NULL
          && check.operand() instanceof Operand.Field field
          && probes(whole, field.path())) {
        refuse(pushed.operator(), check.describe(), "the probe of its join implies it");
      } else {
        kept.add(part);
      }
    }
    return new ScanPredicate.All(kept);
  }

  private static boolean probes(ScanPredicate predicate, FieldPath field) {
    if (predicate instanceof ScanPredicate.Leaf leaf) {
      return leaf.probes(field);
    }
    return predicate instanceof ScanPredicate.Any
        ? predicate.parts().stream().allMatch(part -> probes(part, field))
        : predicate.parts().stream().anyMatch(part -> probes(part, field));
  }

  private void refuseJoin(Operator<?> join, String reason) {
    refusals.putIfAbsent(join, List.of(Decision.refused("join", join, "not probed: " + reason)));
  }

  private void refuseFilter(Step filter, String reason) {
    refusals.remove(filter.operator());
    Condition.conjunctsOf(filter.expressions(Use.Role.CONDITION).get(0))
        .forEach(conjunct -> refuse(filter.operator(), Expressions.describe(conjunct), reason));
  }

  private void refuse(Operator<?> filter, String conjunct, String reason) {
    refusals
        .computeIfAbsent(filter, key -> new ArrayList<>())
        .add(Decision.refused("not tested", filter, conjunct + " [" + reason + "]"));
  }
}
