// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.FilterExprAndExpr;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.BatchIds;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Condition;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;

/** A filter's predicate, less the conjuncts that the reader has tested exactly on the batch. */
@SuppressWarnings("serial")
final class UntestedConjuncts extends Wrapper {
  private final Operator<FilterDesc> filter;
  private final List<Part> parts = new ArrayList<>();

  /** An expression that stands for some conjuncts, mostly for one. */
  private record Part(VectorExpression expression, List<ExprNodeDesc> conjuncts) {}

  UntestedConjuncts(
      Operator<FilterDesc> filter,
      VectorExpression predicate,
      UnaryOperator<VectorExpression> wrap,
      BatchIds ids) {
    super(predicate, ids);
    this.filter = filter;
    split(filter.getConf().getPredicate(), predicate, wrap);
  }

  /** The Vectorizer keeps the order of an AND's operands. */
  private void split(
      ExprNodeDesc condition, VectorExpression predicate, UnaryOperator<VectorExpression> wrap) {
    if (Expressions.classOf(condition) == GenericUDFOPAnd.class
        && predicate.getClass() == FilterExprAndExpr.class
        && predicate.getChildExpressions().length == condition.getChildren().size()) {
      for (int i = 0; i < condition.getChildren().size(); i++) {
        split(condition.getChildren().get(i), predicate.getChildExpressions()[i], wrap);
      }
    } else {
      parts.add(new Part(wrap.apply(predicate), Condition.conjunctsOf(condition)));
    }
  }

  @Override
  public void evaluate(VectorizedRowBatch batch) throws HiveException {
    for (int i = 0; i < parts.size() && batch.size > 0; i++) {
      if (isTested(parts.get(i).conjuncts, batch)) {
        ids.countSpared(batch.size);
      } else {
        parts.get(i).expression.evaluate(batch);
      }
    }
  }

  private boolean isTested(List<ExprNodeDesc> conjuncts, VectorizedRowBatch batch) {
    for (int i = 0; i < conjuncts.size(); i++) {
      if (!ids.isTested(batch, filter, conjuncts.get(i))) {
        return false;
      }
    }
    return true;
  }
}
