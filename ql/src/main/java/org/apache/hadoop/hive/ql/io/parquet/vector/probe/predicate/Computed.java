// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.predicate;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.VectorType;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.CallCosts;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.HiveFunction;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.RowModeFunction;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.VectorizedFunction;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.VectorizedFunction.Use;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.FieldPath;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.Functions;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.predicate.FilePredicate;
import org.probedecode.internal.predicate.ValuePredicate;
import org.probedecode.internal.value.Selection;
import org.probedecode.internal.value.Values;

/** An operand that Hive's own expression computes from the scan's fields. */
public final class Computed implements Operand {
  private final ExprNodeDesc expression;
  private final List<FieldPath> fields = new ArrayList<>();
  private final HiveFunction function;

  private Computed(ExprNodeDesc expression, Evaluation evaluation, boolean asFilter) {
    this.expression = expression;
    ExprNodeDesc onInputs = onInputs(expression);
    List<TypeInfo> types = fields.stream().map(FieldPath::type).toList();
    Configuration conf = evaluation.settings().conf();
    VectorizationContext vectorized = evaluation.vectorized();
    Use use = asFilter ? Use.FILTER : evaluation.joins() ? Use.JOIN_KEY : Use.VALUE;
    function =
        vectorized == null
            ? new RowModeFunction(onInputs, types, conf)
            : new VectorizedFunction(onInputs, types, conf, vectorized, use);
    if (evaluation.isUnspared(expression)) {
      function.searchWithoutGuards();
    }
  }

  /** Returns the operand; null if there is a {@link #refusal}. */
  static @Nullable Computed of(ExprNodeDesc expression, Evaluation evaluation, boolean asFilter) {
    return refusal(expression, evaluation) == null
        ? new Computed(expression, evaluation, asFilter)
        : null;
  }

  /** Returns why the reader does not compute an expression; null if it may. */
  public static @Nullable String refusal(ExprNodeDesc expression, Evaluation evaluation) {
    if (!evaluation.settings().isOn(Setting.EXPRESSIONS)) {
      return Setting.EXPRESSIONS.key() + " is false";
    }
    if (VectorType.of(expression.getTypeInfo()) == VectorType.OTHER) {
      return "it has type " + expression.getTypeString();
    }
    if (Functions.mustSeeEveryRow(expression)) {
      return "a function in it must see every row";
    }
    if (Functions.takesSizeFromColumn(expression)) {
      return "a function in it takes the size of its result from a column";
    }
    if (Expressions.anyPart(expression, ExprNodeDynamicValueDesc.class::isInstance)) {
      return "it needs a value from another vertex";
    }
    ExprNodeDesc unbounded = CallCosts.findUnbounded(expression);
    if (unbounded != null && !evaluation.isUnspared(expression)) {
      return "nothing bounds the time of " + Expressions.describe(unbounded);
    }
    return Expressions.readsColumn(expression) ? null : "it reads no column";
  }

  /** Lists the fields, and returns the expression with a numbered column in the place of each. */
  private ExprNodeDesc onInputs(ExprNodeDesc part) {
    FieldPath field = FieldPath.of(part);
    if (field == null) {
      return Expressions.withArguments(
          part, Expressions.argumentsOf(part).stream().map(this::onInputs).toList());
    }
    if (!fields.contains(field)) {
      fields.add(field);
    }
    return new ExprNodeColumnDesc(
        field.type(), HiveFunction.inputName(fields.indexOf(field)), "", false);
  }

  ExprNodeDesc expression() {
    return expression;
  }

  List<FieldPath> fields() {
    return fields;
  }

  /** See {@link HiveFunction#valuesFor}. */
  @Nullable Values valuesFor(ColumnVector input, Selection rows) {
    return function.valuesFor(input, rows);
  }

  @Override
  public PrimitiveTypeInfo type() {
    return function.resultType();
  }

  @Override
  public PrimitiveTypeInfo comparedAs() {
    return type();
  }

  @Override
  public FilePredicate bind(Binder binder, ValuePredicate test) {
    return binder.onResult(fields, function, test);
  }

  @Override
  public boolean keepsOrder() {
    return function.keepsOrder();
  }

  @Override
  public String toString() {
    return Expressions.describe(expression);
  }
}
