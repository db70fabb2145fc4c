// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decision;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.FieldPath;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.predicate.FilePredicate;
import org.probedecode.internal.predicate.PredicateStats;

/**
 * The rows that the operators above a scan need. It may pass more than they do, since they still
 * run. There is no NOT: negations are pushed into the leaves.
 *
 * <p>A planned tree holds nothing that changes as rows are read. Each task {@link #attach}es it,
 * and binds its own copy to each file.
 */
public sealed interface ScanPredicate {
  /** Returns what an operator needs that is not understood. */
  static ScanPredicate everyRow() {
    return new All(List.of());
  }

  /**
   * Returns the copy of this node for one task.
   *
   * @param task null if the operators are only a copy of those that run, as in a fetch task
   * @param stats what the task learns of the test that this node is a part of
   */
  default ScanPredicate attach(@Nullable RunningTask task, PredicateStats stats)
      throws IOException {
    return this;
  }

  /** Returns the predicate in terms of one file. Hash tables and runtime filters are ready now. */
  FilePredicate bind(Binder binder) throws IOException;

  /** Returns the SQL that EXPLAIN and the log show. */
  String describe();

  /** Returns the nodes directly below this one. */
  default List<ScanPredicate> parts() {
    return List.of();
  }

  /** Returns this node and all below it, parents first. */
  default Stream<ScanPredicate> nodes() {
    return Stream.concat(Stream.of(this), parts().stream().flatMap(ScanPredicate::nodes));
  }

  /** A test on the values of some fields. One that needs the task overrides {@link #attach}. */
  non-sealed interface Leaf extends ScanPredicate {
    /** Returns the word that starts the leaf's line in EXPLAIN. */
    default String kind() {
      return "condition";
    }

    /** Returns what the log says of the test, which may include how the task has run it. */
    default String describeRun() {
      return describe();
    }

    /** Returns whether it passes no row that Hive's own test fails, unless a function fails. */
    default boolean isExact() {
      return false;
    }

    /** Returns whether the task has turned out to lack what an exact test takes. */
    default boolean mustBeRepeated() {
      return false;
    }

    /** Returns whether Hive's expression is asked about every value. */
    default boolean computes() {
      return false;
    }

    /** Returns whether no row passes in which this field is NULL, as for the key of a join. */
    default boolean probes(FieldPath field) {
      return false;
    }
  }

  /** Passes a row if every part does. */
  record All(List<ScanPredicate> parts) implements ScanPredicate {
    @Override
    public ScanPredicate attach(@Nullable RunningTask task, PredicateStats stats)
        throws IOException {
      return new All(attachAll(parts, task, stats));
    }

    @Override
    public FilePredicate bind(Binder binder) throws IOException {
      return FilePredicate.all(bindAll(parts, binder));
    }

    @Override
    public String describe() {
      return parts.stream().map(ScanPredicate::describe).collect(Collectors.joining(" and "));
    }
  }

  /** Passes a row if some part does. */
  record Any(List<ScanPredicate> parts) implements ScanPredicate {
    @Override
    public ScanPredicate attach(@Nullable RunningTask task, PredicateStats stats)
        throws IOException {
      return new Any(attachAll(parts, task, stats));
    }

    @Override
    public FilePredicate bind(Binder binder) throws IOException {
      return FilePredicate.any(bindAll(parts, binder));
    }

    @Override
    public String describe() {
      return parts.stream()
          .map(ScanPredicate::describe)
          .collect(Collectors.joining(" or ", "(", ")"));
    }
  }

  /**
   * What the reader tests on behalf of one operator: a conjunct of a filter, a join, or the
   * branches of a fork. It is ordered, paused and counted as a whole.
   *
   * @param behindUntestedDrops whether Hive drops rows before the operator by means that the reader
   *     lacks, so that the operator may see far fewer rows than the reader does
   * @param replaced the conjuncts of a filter, or the key of a join, that this tests exactly, so
   *     that the operator may skip them
   */
  record PushedDown(
      Operator<?> operator,
      ScanPredicate predicate,
      boolean behindUntestedDrops,
      List<ExprNodeDesc> replaced)
      implements ScanPredicate {
    /** Creates a test that its operator repeats. */
    public PushedDown(Operator<?> operator, ScanPredicate predicate, boolean behindUntestedDrops) {
      this(operator, predicate, behindUntestedDrops, List.of());
    }

    @Override
    public ScanPredicate attach(@Nullable RunningTask task, PredicateStats outer)
        throws IOException {
      PredicateStats stats = new PredicateStats();
      if (behindUntestedDrops) {
        stats.chargeAllEvaluations();
      }
      return new Counted(this, predicate.attach(task, stats), stats);
    }

    @Override
    public FilePredicate bind(Binder binder) throws IOException {
      return predicate.bind(binder);
    }

    @Override
    public String describe() {
      return predicate.describe();
    }

    @Override
    public List<ScanPredicate> parts() {
      return List.of(predicate);
    }

    /** Returns whether this stands for a fork, and so holds further nodes of its kind. */
    public boolean isFork() {
      return predicate.nodes().anyMatch(PushedDown.class::isInstance);
    }

    /** Returns its line in EXPLAIN. The first leaf that is no plain condition names its kind. */
    public Decision decision() {
      String kind = "condition";
      for (ScanPredicate node : predicate.nodes().toList()) {
        kind = node instanceof Leaf leaf && kind.equals("condition") ? leaf.kind() : kind;
      }
      return Decision.applied(kind, operator, describe());
    }
  }

  /** A {@link PushedDown} in one task, with what it has cost and dropped from file to file. */
  record Counted(PushedDown planned, ScanPredicate predicate, PredicateStats stats)
      implements ScanPredicate {
    @Override
    public FilePredicate bind(Binder binder) throws IOException {
      stats.setReliedOn(false);
      if (planned.replaced().isEmpty()
          || (predicate instanceof Leaf leaf && leaf.mustBeRepeated())) {
        return FilePredicate.counted(predicate.bind(binder), stats);
      }
      ExactTest test = new ExactTest(binder, planned, stats);
      FilePredicate bound = FilePredicate.counted(predicate.bind(test), stats);
      binder.offer(test);
      return bound;
    }

    @Override
    public String describe() {
      return predicate instanceof Leaf leaf ? leaf.describeRun() : predicate.describe();
    }

    @Override
    public List<ScanPredicate> parts() {
      return List.of(predicate);
    }
  }

  private static List<ScanPredicate> attachAll(
      List<ScanPredicate> parts, @Nullable RunningTask task, PredicateStats stats)
      throws IOException {
    List<ScanPredicate> attached = new ArrayList<>();
    for (ScanPredicate part : parts) {
      attached.add(part.attach(task, stats));
    }
    return attached;
  }

  private static List<FilePredicate> bindAll(List<ScanPredicate> parts, Binder binder)
      throws IOException {
    List<FilePredicate> bound = new ArrayList<>();
    for (ScanPredicate part : parts) {
      bound.add(part.bind(binder));
    }
    return bound;
  }
}
