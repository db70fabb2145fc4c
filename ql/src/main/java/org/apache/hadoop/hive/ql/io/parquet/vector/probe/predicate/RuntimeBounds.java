// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.common.NoDynamicValuesException;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.plan.DynamicValue;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.predicate.Comparison;
import org.probedecode.internal.predicate.FilePredicate;

/** The least and the greatest key of a join's other side, which a semijoin reduction sends. */
record RuntimeBounds(Operand operand, DynamicValue min, DynamicValue max, boolean vectorized)
    implements ScanPredicate.Leaf {
  static @Nullable RuntimeBounds recognize(Conjunct conjunct) {
    List<ExprNodeDesc> arguments = conjunct.arguments();
    if (!(conjunct.calls(GenericUDFBetween.class)
        && conjunct.wanted()
        && Boolean.FALSE.equals(Expressions.literal(arguments, 0))
        && arguments.get(2) instanceof ExprNodeDynamicValueDesc min
        && arguments.get(3) instanceof ExprNodeDynamicValueDesc max)) {
      return null;
    }
    Operand operand = conjunct.operand(1);
    return operand == null || !operand.keepsOrder()
        ? null
        : new RuntimeBounds(
            operand,
            min.getDynamicValue(),
            max.getDynamicValue(),
            conjunct.evaluation().isVectorized());
  }

  @Override
  public FilePredicate bind(Binder binder) throws IOException {
    List<ExprNodeDesc> bounds = new ArrayList<>();
    for (DynamicValue bound : List.of(min, max)) {
      Object value;
      try {
        value = RuntimeValues.get(bound, binder.settings().conf());
      } catch (NoDynamicValuesException e) {
        return FilePredicate.ALWAYS;
      }
      if (value == null) {
        // The other side has no key.
        return FilePredicate.NEVER;
      }
      bounds.add(new ExprNodeConstantDesc(bound.getTypeInfo(), value));
    }
    ValueCheck check =
        LiteralComparisons.of(operand, Comparison.BETWEEN, bounds, false, vectorized);
    return check == null ? FilePredicate.ALWAYS : check.bind(binder);
  }

  @Override
  public String kind() {
    return "runtime filter";
  }

  @Override
  public String describe() {
    return operand + " between the bounds of the other side";
  }
}
