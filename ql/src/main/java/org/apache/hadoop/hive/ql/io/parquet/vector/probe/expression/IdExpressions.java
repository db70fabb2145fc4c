// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.IdentityExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.ids.BatchIds;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Operators;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.Functions;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMacro;

/**
 * Makes an operator's expressions fit for batches whose vectors have ids in place of values, and
 * lets those that can run once for each entry of a dictionary. The plan's own objects stay as they
 * are, since a reused container runs them again.
 */
public final class IdExpressions {
  private static final String HIVES_FUNCTIONS = UDFType.class.getPackageName() + ".";

  private final BatchIds ids;

  /** The name of each column that the operator is given, by its place in the batch. */
  private final Map<Integer, String> names = new HashMap<>();

  private final BitSet columns = new BitSet();

  /** The columns that some call reads which must be evaluated for each row. */
  private final BitSet refused = new BitSet();

  private boolean perEntry;

  /** The inputs that alone decide some expression. */
  private final Set<Input> deciding = new LinkedHashSet<>();

  private IdExpressions(Operator<?> operator, BatchIds ids, boolean perEntry) {
    this.ids = ids;
    this.perEntry = perEntry;
    Map<String, Integer> places =
        ((VectorizationOperator) operator).getInputVectorizationContext().getProjectionColumnMap();
    places.forEach(
        (name, column) -> names.merge(column, name, BinaryOperator.minBy(String::compareTo)));
    names.keySet().stream().filter(column -> column >= 0).forEach(columns::set);
    Operators.expressionsOf(operator).forEach(expression -> refuse(expression, places));
  }

  private static IdExpressions of(Operator<?> operator, BatchIds ids) {
    return new IdExpressions(
        operator, ids, Objects.requireNonNull(ids.settings()).isOn(Setting.ENTRY_FUNCTIONS));
  }

  /**
   * Returns expressions that compute the same, and keep the promises of {@link BatchIds}: each
   * fills what it reads. Its own result may have ids in place of values, so fill that before
   * reading it.
   *
   * <p>Call this when the operator starts, after {@code doTransientInit}, and keep the result in a
   * transient field.
   */
  public static VectorExpression[] wrap(Operator<?> operator, VectorExpression... expressions) {
    BatchIds ids = BatchIds.of(operator);
    if (!ids.isEnabled()) {
      return expressions;
    }
    IdExpressions planner = of(operator, ids);
    boolean aggregated =
        operator instanceof VectorGroupByOperator
            || Operators.childrenOf(operator).stream()
                .anyMatch(VectorGroupByOperator.class::isInstance);
    return Stream.of(expressions)
        .map(aggregated ? planner::rootForAggregates : planner::root)
        .toArray(VectorExpression[]::new);
  }

  /** Like {@link #wrap}, for an operator that goes on to read the values of all the results. */
  public static VectorExpression[] wrapAndFill(
      Operator<?> operator, VectorExpression... expressions) {
    BatchIds ids = BatchIds.of(operator);
    return ids.isEnabled()
        ? Stream.of(wrap(operator, expressions))
            .map(each -> new Filling(each, ids))
            .toArray(VectorExpression[]::new)
        : expressions;
  }

  /** Like {@link #wrap}, for a filter, which also leaves out what the reader has tested. */
  public static VectorExpression wrapFilter(
      Operator<FilterDesc> filter, VectorExpression predicate) {
    BatchIds ids = BatchIds.of(filter);
    if (ids.settings() == null) {
      return predicate;
    }
    return new UntestedConjuncts(
        filter, predicate, ids.isEnabled() ? of(filter, ids)::root : UnaryOperator.identity(), ids);
  }

  /** Returns the columns of which a vectorized operator computes something once for each entry. */
  public static List<String> decidingColumns(
      Operator<?> operator, VectorExpression... expressions) {
    IdExpressions planner = new IdExpressions(operator, BatchIds.none(), /* perEntry= */ true);
    Stream.of(expressions).forEach(planner::root);
    return planner.deciding.stream()
        .map(input -> planner.names.get(input.column()))
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /**
   * A vector expression does not say which call it stands for. So none that reads a column of a
   * refused call runs on entries; and none at all, if such a call reads no column.
   */
  private void refuse(ExprNodeDesc expression, Map<String, Integer> places) {
    if (mayRunPerEntry(expression)) {
      return;
    }
    List<ExprNodeDesc> arguments = Expressions.argumentsOf(expression);
    if (!arguments.stream().allMatch(IdExpressions::mayRunPerEntry)
        && arguments.stream().noneMatch(ExprNodeDynamicValueDesc.class::isInstance)) {
      // Whatever holds this call holds the refused one below it.
      arguments.forEach(argument -> refuse(argument, places));
      return;
    }
    List<Integer> read =
        Objects.requireNonNullElse(expression.getCols(), List.<String>of()).stream()
            .map(places::get)
            .filter(Objects::nonNull)
            .toList();
    read.forEach(refused::set);
    perEntry &= !read.isEmpty();
  }

  /**
   * A user's function counts as deterministic unless it says otherwise, and many that are not take
   * a column just so that Hive calls them for each row.
   */
  private static boolean mayRunPerEntry(ExprNodeDesc expression) {
    return Functions.isRowByRow(expression)
        && !Expressions.anyPart(expression, IdExpressions::isUsersCall);
  }

  private static boolean isUsersCall(ExprNodeDesc part) {
    Class<?> function = Expressions.classOf(part);
    return function == GenericUDFMacro.class
        || (function != Void.class && !function.getName().startsWith(HIVES_FUNCTIONS));
  }

  private VectorExpression rootForAggregates(VectorExpression expression) {
    // A guard may be evaluated twice, which only a function of nothing but its row can bear.
    VectorExpression unscaled =
        perEntry && refused.isEmpty() ? UnscaledDecimals.of(expression, this::root, ids) : null;
    return unscaled == null ? root(expression) : unscaled;
  }

  private VectorExpression root(VectorExpression expression) {
    if (IdentityExpression.isColumnOnly(expression)) {
      return expression;
    }
    Footprint footprint = new Footprint(expression, columns);
    Set<Input> plain = new LinkedHashSet<>();
    VectorExpression rewritten =
        footprint.isKnown && !footprint.overwritesInput()
            ? rewrite(footprint, Set.of(), plain, /* isRoot= */ true)
            : expression;
    return new OnValues(rewritten, footprint, plain, ids);
  }

  /**
   * Wraps the largest parts of a tree that may run on entries, and within them those that read
   * less.
   *
   * @param above the inputs of the nearest part around this one that is wrapped
   * @param plain receives the inputs that are read outside such parts
   */
  private VectorExpression rewrite(
      Footprint part, Set<Input> above, Set<Input> plain, boolean isRoot) {
    if (!pays(part) || part.inputs.equals(above)) {
      return rewriteChildren(part, above, plain, isRoot);
    }
    if (part.inputs.size() == 1) {
      deciding.addAll(part.inputs);
      part.inputs.forEach(input -> ids.want(input.column()));
    }
    Set<Input> inner = new LinkedHashSet<>();
    VectorExpression body = rewriteChildren(part, part.inputs, inner, /* isRoot= */ false);
    return part.isFilter()
        ? new PerEntryFilter(body, part.inputs, inner, ids)
        : new PerEntryValue(body, part.inputs, inner, ids, isRoot);
  }

  private VectorExpression rewriteChildren(
      Footprint part, Set<Input> above, Set<Input> plain, boolean isRoot) {
    plain.addAll(part.ownInputs);
    if (part.children.isEmpty() || part.isField()) {
      return part.expression;
    }
    boolean passesOn = isRoot && part.expression instanceof IdentityExpression;
    VectorExpression[] children = new VectorExpression[part.children.size()];
    Arrays.setAll(children, i -> rewrite(part.children.get(i), above, plain, passesOn));
    return Arrays.equals(children, part.expression.getChildExpressions())
        ? part.expression
        : part.expression.withChildExpressions(children);
  }

  private boolean pays(Footprint part) {
    return perEntry
        && part.isCostly
        && !part.inputs.isEmpty()
        && !(part.expression instanceof IdentityExpression)
        && part.inputs.stream().noneMatch(input -> refused.get(input.column()));
  }

  /** Leaves the values of its result in the vector. */
  @SuppressWarnings("serial")
  private static final class Filling extends Wrapper {
    Filling(VectorExpression expression, BatchIds ids) {
      super(expression, ids);
    }

    @Override
    public void evaluate(VectorizedRowBatch batch) throws HiveException {
      expression.evaluate(batch);
      ids.fill(batch.cols[outputColumnNum]);
    }
  }
}
