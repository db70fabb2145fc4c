// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.ComparableForm;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.convert.VectorFunction;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.value.Bits;
import org.probedecode.internal.value.Selection;
import org.probedecode.internal.value.Values;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Our own copy of one of Hive's expressions. It meets values that Hive's order of evaluation might
 * have spared it, so a failure is no error: the rows are kept, and Hive decides. The same goes for
 * rows on which a regular expression would take too long, and for a cancelled query.
 */
public abstract sealed class HiveFunction implements VectorFunction
    permits VectorizedFunction, RowModeFunction {
  private static final Logger LOG = LoggerFactory.getLogger(HiveFunction.class);

  /** Each failure costs a new copy of the expression. After so many, it is given up. */
  private static final int MAX_FAILURES = 16;

  /** Never run itself, since its functions are those of the plan. */
  private final ExprNodeDesc expression;

  final List<TypeInfo> inputTypes;
  final Configuration conf;
  private final @Nullable OrderKeepingFunction order;
  private @Nullable List<SearchGuard> guards;
  private boolean compiled;
  private int failures;
  private long nanos;

  HiveFunction(ExprNodeDesc expression, List<TypeInfo> inputTypes, Configuration conf) {
    this.expression = expression;
    this.inputTypes = inputTypes;
    this.conf = conf;
    this.order = OrderKeepingFunction.of(expression);
  }

  /** Returns the name by which the expression refers to an input. */
  public static String inputName(int input) {
    return "_col" + input;
  }

  /** Prepares to run an expression of its own on vectors of these classes. */
  abstract void compile(ExprNodeDesc copy, ColumnVector[] inputs) throws HiveException;

  abstract ColumnVector run(ColumnVector[] inputs, Selection rows) throws HiveException;

  /** Returns a function that computes a part of the expression from the same inputs. */
  abstract HiveFunction forPart(ExprNodeDesc part);

  @Override
  public final PrimitiveTypeInfo resultType() {
    return (PrimitiveTypeInfo) expression.getTypeInfo();
  }

  /**
   * Says that Hive would evaluate the expression on every row, so that no search needs a trial.
   * Trials also slow down all other searches of the JVM, whose code then meets a third kind of
   * text.
   */
  public final void searchWithoutGuards() {
    guards = List.of();
  }

  /** Returns whether {@link #mapBounds} may give bounds. */
  public final boolean keepsOrder() {
    return order != null;
  }

  @Override
  public final @Nullable ColumnVector evaluate(ColumnVector[] inputs, Selection rows) {
    if (failures == MAX_FAILURES || Thread.currentThread().isInterrupted()) {
      return null;
    }
    try {
      if (!isAdmitted(inputs, rows)) {
        return null;
      }
      if (!compiled) {
        compile(expression.clone(), inputs);
        compiled = true;
      }
      long start = System.nanoTime();
      ColumnVector result = run(inputs, rows);
      nanos += System.nanoTime() - start;
      return result;
    } catch (HiveException
        | RuntimeException
        | AssertionError
        | LinkageError
        | StackOverflowError
        | OutOfMemoryError e) {
      if (failures == 0) {
        LOG.info(
            "Keeping the rows on which {} fails: {}",
            Expressions.describe(expression),
            e.toString());
      }
      failures = e instanceof OutOfMemoryError ? MAX_FAILURES : failures + 1;
      // It may have stopped halfway through swapping its arrays.
      compiled = false;
      return null;
    }
  }

  /**
   * Returns the results for a few values of the only input, in their {@link ComparableForm}; null
   * if the function fails, or if one is NULL.
   */
  public final @Nullable Values valuesFor(ColumnVector input, Selection rows) {
    ColumnVector result = evaluate(new ColumnVector[] {input}, rows);
    if (result == null) {
      return null;
    }
    Values values = new Values(ComparableForm.laneOf(resultType()));
    long[] nulls = new long[Bits.words(rows.length())];
    ComparableForm.append(result, resultType(), rows, values, nulls);
    return Bits.count(nulls, rows.length()) == 0 ? values : null;
  }

  private boolean isAdmitted(ColumnVector[] inputs, Selection rows) {
    if (guards == null) {
      guards = guardsOf(expression).toList();
    }
    for (int i = 0; i < guards.size(); i++) {
      if (!guards.get(i).admits(inputs, rows)) {
        return false;
      }
    }
    return true;
  }

  /** A search within the text of another is guarded by the function that computes that text. */
  private Stream<SearchGuard> guardsOf(ExprNodeDesc part) {
    List<ExprNodeDesc> arguments = Expressions.argumentsOf(part);
    List<String> searches = CallCosts.guardedSearches(part);
    return Stream.concat(
        searches.stream().map(regex -> new SearchGuard(regex, forPart(arguments.get(0)))),
        arguments.stream().skip(searches.isEmpty() ? 0 : 1).flatMap(this::guardsOf));
  }

  @Override
  public final @Nullable Values mapBounds(Values bounds) {
    return order == null ? null : order.mapBounds(bounds, this);
  }

  @Override
  public final long takeRepeatedNanos() {
    long taken = nanos;
    nanos = 0;
    return taken;
  }

  final List<String> inputNames() {
    return IntStream.range(0, inputTypes.size()).mapToObj(HiveFunction::inputName).toList();
  }
}
