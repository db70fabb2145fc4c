// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.VectorFunction;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.FieldPath;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.predicate.ConvertedPredicate;
import org.probedecode.internal.predicate.FilePredicate;
import org.probedecode.internal.predicate.PredicateStats;
import org.probedecode.internal.predicate.ValuePredicate;
import org.probedecode.internal.value.Selection;
import org.probedecode.internal.value.Values;

/**
 * One file's test of some conjuncts, or of a join's key, that the operator need not repeat. It
 * watches how the leaves are bound and run, since each of them may come to pass a row too many.
 */
public final class ExactTest implements Binder {
  private final Binder binder;
  private final ScanPredicate.PushedDown planned;
  private final PredicateStats stats;
  private final List<ConvertedPredicate> converting = new ArrayList<>();
  private boolean exact = true;

  ExactTest(Binder binder, ScanPredicate.PushedDown planned, PredicateStats stats) {
    this.binder = binder;
    this.planned = planned;
    this.stats = stats;
  }

  public Operator<?> operator() {
    return planned.operator();
  }

  /** Returns the operator's own objects. */
  public List<ExprNodeDesc> conjuncts() {
    return planned.replaced();
  }

  public PredicateStats stats() {
    return stats;
  }

  /** Returns whether every row that has passed so far would pass Hive's conjuncts. */
  public boolean holds() {
    for (int i = 0; i < converting.size(); i++) {
      exact &= !converting.get(i).hasPassedUntested();
    }
    return exact;
  }

  @Override
  public FilePredicate onValues(FieldPath field, ValuePredicate test) {
    exact &= binder.testsExactly(field);
    return watch(binder.onValues(field, test));
  }

  @Override
  public FilePredicate onResult(
      List<FieldPath> fields, VectorFunction function, ValuePredicate test) {
    return watch(binder.onResult(fields, new Watched(function), test));
  }

  @Override
  public FilePredicate onElements(FieldPath collection, ValuePredicate test) {
    exact = false;
    return binder.onElements(collection, test);
  }

  @Override
  public ProbeDecodeSettings settings() {
    return binder.settings();
  }

  private FilePredicate watch(FilePredicate leaf) {
    // This may stand for a field that cannot be tested.
    exact &= !leaf.equals(FilePredicate.ALWAYS);
    if (leaf instanceof FilePredicate.OnColumn column
        && column.test() instanceof ConvertedPredicate converted) {
      converting.add(converted);
    }
    return leaf;
  }

  /** Notes when a function gives no result, upon which its rows are kept. */
  private final class Watched implements VectorFunction {
    private final VectorFunction function;

    Watched(VectorFunction function) {
      this.function = function;
    }

    @Override
    public PrimitiveTypeInfo resultType() {
      return function.resultType();
    }

    @Override
    public @Nullable ColumnVector evaluate(ColumnVector[] inputs, Selection rows) {
      ColumnVector result = function.evaluate(inputs, rows);
      exact &= result != null;
      return result;
    }

    @Override
    public @Nullable Values mapBounds(Values bounds) {
      return function.mapBounds(bounds);
    }

    @Override
    public long takeRepeatedNanos() {
      return function.takeRepeatedNanos();
    }
  }
}
