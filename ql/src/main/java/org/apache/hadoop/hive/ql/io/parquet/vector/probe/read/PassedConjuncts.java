// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.read;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate.ExactTest;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.probedecode.internal.predicate.FilePredicate;

/** The conjuncts that all rows read from one file are known to pass. */
final class PassedConjuncts implements BiPredicate<Operator<?>, ExprNodeDesc> {
  private final IdentityHashMap<ExprNodeDesc, ExactTest> tests = new IdentityHashMap<>();

  /**
   * Takes those of the tests that every row must pass, and keeps them from pausing. Call this
   * before the scan is given its predicate.
   */
  @SuppressWarnings("ReferenceEquality")
  void take(List<ExactTest> offered, FilePredicate predicate) {
    for (FilePredicate part :
        predicate instanceof FilePredicate.All all ? all.parts() : List.of(predicate)) {
      for (ExactTest test : offered) {
        if (part instanceof FilePredicate.Counted counted
            && counted.stats() == test.stats()
            && test.holds()) {
          test.stats().setReliedOn(true);
          test.conjuncts().forEach(conjunct -> tests.put(conjunct, test));
        }
      }
    }
  }

  @Override
  public boolean test(Operator<?> operator, ExprNodeDesc conjunct) {
    ExactTest test = tests.get(conjunct);
    if (test == null || !test.operator().equals(operator)) {
      return false;
    }
    boolean holds = test.holds();
    test.stats().setReliedOn(holds);
    return holds;
  }
}
