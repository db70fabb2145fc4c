// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.support;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.decimal64.Decimal64Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.VectorizedFunction;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.QueryMark;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.Text;

/** Evaluates an expression in row mode and as vector code, on all its {@link Batches}. */
final class BothModes {
  private static final HiveConf CONF = new HiveConf();

  /** Under this one, calls take their shortcuts. */
  private static final HiveConf OF_PARQUET_QUERY;

  private static final Object FAILED = "an error";

  /** Making the scratch columns anew would take longer than evaluating an expression. */
  private static final Map<List<Object>, ColumnVector> SCRATCH = new HashMap<>();

  static {
    // On Tez, a Bloom filter is looked up in the task's cache.
    CONF.set(HiveConf.ConfVars.HIVE_EXECUTION_ENGINE.varname, "mr");
    OF_PARQUET_QUERY = new HiveConf(CONF);
    OF_PARQUET_QUERY.setVar(HiveConf.ConfVars.HIVE_QUERY_ID, "sweep");
    QueryMark.READS_PARQUET.set(OF_PARQUET_QUERY);
  }

  private final ExprNodeDesc expression;
  private final List<TypeInfo> types;
  private final List<String> names;
  private final Batches plain;
  private final Object[] expected;
  private final VectorExtractRow extractor = new VectorExtractRow();

  /** How an expression is planned. */
  enum Plan {
    STOCK,
    CORRECTED,
    /** Corrected, on Decimal64 vectors where a column's type allows. */
    DECIMAL_64
  }

  /**
   * A row on which the modes part.
   *
   * @param actual the exception, if the whole batch failed; {@code inputs} is then empty
   */
  record Difference(String shape, List<Object> inputs, Object expected, Object actual) {
    @Override
    public String toString() {
      return "%s gives %s, not %s (%s)".formatted(inputs, actual, expected, shape);
    }
  }

  /** Takes an expression whose columns are named by {@link #column}. */
  BothModes(ExprNodeDesc expression, List<TypeInfo> types) throws HiveException {
    this.expression = expression;
    this.types = types;
    names = IntStream.range(0, types.size()).mapToObj(i -> "c" + i).toList();
    plain = Batches.of(columns(Plan.STOCK));
    expected = new Object[plain.rows.size()];
    ExprNodeEvaluator<?> evaluator = ExprNodeEvaluatorFactory.get(expression.clone(), CONF);
    ObjectInspector result =
        evaluator.initialize(
            ObjectInspectorFactory.getStandardStructObjectInspector(
                names, types.stream().map(AwkwardValues::inspector).toList()));
    for (int row = 0; row < expected.length; row++) {
      try {
        expected[row] = comparable(evaluator.evaluate(plain.valuesOf(row)), result);
      } catch (HiveException | RuntimeException | AssertionError e) {
        expected[row] = FAILED;
      }
    }
  }

  static ExprNodeDesc column(TypeInfo type, int index) {
    return new ExprNodeColumnDesc(type, "c" + index, "", false);
  }

  boolean rowModeFails() {
    return Arrays.asList(expected).contains(FAILED);
  }

  boolean hasValues() {
    return Stream.of(expected).anyMatch(value -> value != null && value != FAILED);
  }

  boolean readsDecimal64() {
    return !columns(Plan.DECIMAL_64).equals(columns(Plan.STOCK));
  }

  /**
   * Returns the differences on the rows that row mode can evaluate; null if the Vectorizer would
   * leave the vertex in row mode. A condition is run both as a value and as a filter.
   */
  List<Difference> differences(Plan plan) {
    List<Difference> found = new ArrayList<>();
    boolean vectorized = run(plan, false, false, found);
    if (TypeKind.of(expression.getTypeInfo()) == TypeKind.BOOLEAN) {
      vectorized |= run(plan, true, false, found);
    }
    return vectorized ? found : null;
  }

  /** Returns whether vector code fails if it also gets the rows on which row mode does. */
  boolean failsOnAllRows(Plan plan) {
    List<Difference> found = new ArrayList<>();
    run(plan, false, true, found);
    return found.stream().anyMatch(difference -> difference.actual instanceof Throwable);
  }

  private List<Batches.Column> columns(Plan plan) {
    return types.stream()
        .map(
            type ->
                new Batches.Column(
                    type,
                    plan == Plan.DECIMAL_64
                            && type instanceof DecimalTypeInfo decimal
                            && HiveDecimalWritable.isPrecisionDecimal64(decimal.precision())
                        ? DataTypePhysicalVariation.DECIMAL_64
                        : DataTypePhysicalVariation.NONE))
        .toList();
  }

  private boolean run(Plan plan, boolean filters, boolean onAllRows, List<Difference> found) {
    List<Batches.Column> columns = columns(plan);
    VectorizationContext context =
        new VectorizationContext(
            "sweep", names, types, columns.stream().map(Batches.Column::variation).toList(), CONF);
    if (plan != Plan.STOCK) {
      Decimal64Expressions.UNSCALED.takeOver(context);
    }
    VectorExpression compiled;
    String shape = "planning";
    try {
      try {
        ExprNodeDesc copy = expression.clone();
        compiled =
            filters
                ? VectorizedFunction.filter(copy, context)
                : VectorizedFunction.projection(copy, context);
      } catch (HiveException | RuntimeException e) {
        // The Vectorizer catches these too.
        return false;
      }
      VectorExpression.doTransientInit(compiled, plan == Plan.STOCK ? CONF : OF_PARQUET_QUERY);
      compiled.init(CONF);
      VectorizedRowBatch batch = batchWithScratchColumns(context);
      for (Batches.Batch each : Batches.of(columns).batches) {
        shape = plan + ", " + each.shape() + (filters ? ", as a filter" : "");
        compare(compiled, batch, each, filters, onAllRows, shape, found);
      }
    } catch (HiveException | RuntimeException | AssertionError e) {
      found.add(new Difference(shape, List.of(), "a result", e));
      SCRATCH.clear();
    }
    return true;
  }

  private VectorizedRowBatch batchWithScratchColumns(VectorizationContext context) {
    String[] scratch = context.getScratchColumnTypeNames();
    DataTypePhysicalVariation[] variations = context.getScratchDataTypePhysicalVariations();
    VectorizedRowBatch batch = new VectorizedRowBatch(types.size() + scratch.length);
    for (int i = 0; i < scratch.length; i++) {
      int at = i;
      batch.cols[types.size() + i] =
          SCRATCH.computeIfAbsent(
              List.of(i, scratch[i], variations[i]),
              key -> VectorizedBatchUtil.createColumnVector(scratch[at], variations[at]));
      if (batch.cols[types.size() + i] instanceof LongColumnVector longs) {
        Arrays.fill(longs.vector, 0);
      }
    }
    return batch;
  }

  private void compare(
      VectorExpression compiled,
      VectorizedRowBatch batch,
      Batches.Batch input,
      boolean filters,
      boolean onAllRows,
      String shape,
      List<Difference> found)
      throws HiveException {
    System.arraycopy(input.vectors(), 0, batch.cols, 0, types.size());
    for (int i = types.size(); i < batch.numCols; i++) {
      batch.cols[i].reset();
      batch.cols[i].init();
    }
    int[] rows = input.rows();
    batch.size = 0;
    for (int i = 0; i < rows.length; i++) {
      if (onAllRows || expected[rows[i]] != FAILED) {
        batch.selected[batch.size++] = input.slotOf(i);
      }
    }
    if (batch.size == 0) {
      return;
    }
    batch.selectedInUse = input.selected() || batch.size < rows.length;
    if (!batch.selectedInUse) {
      Arrays.fill(batch.selected, 0, batch.size, 0);
    }
    compiled.evaluate(batch);
    BitSet passed = new BitSet();
    for (int i = 0; filters && i < batch.size; i++) {
      passed.set(batch.selectedInUse ? batch.selected[i] : i);
    }
    for (int i = 0; i < rows.length; i++) {
      Object wanted = expected[rows[i]];
      if (wanted == FAILED) {
        continue;
      }
      int slot = input.slotOf(i);
      Object actual =
          filters
              ? (Object) (passed.get(slot) ? 1L : 0L)
              : comparable(batch.cols[compiled.getOutputColumnNum()], slot);
      if (!Objects.equals(filters && wanted == null ? (Object) 0L : wanted, actual)) {
        found.add(new Difference(shape, Arrays.asList(plain.valuesOf(rows[i])), wanted, actual));
      }
    }
  }

  /** The next expression sees a number or a text as the vector holds it, not cut to its type. */
  private Object comparable(ColumnVector vector, int slot) {
    int at = vector.isRepeating ? 0 : slot;
    TypeInfo type = expression.getTypeInfo();
    if (!vector.noNulls && vector.isNull[at]) {
      return null;
    } else if (vector instanceof Decimal64ColumnVector decimals) {
      return HiveDecimal.create(BigDecimal.valueOf(decimals.vector[at], decimals.scale));
    } else if (vector instanceof LongColumnVector longs) {
      return longs.vector[at];
    } else if (vector instanceof DoubleColumnVector doubles) {
      return doubles.vector[at];
    } else if (vector instanceof DecimalColumnVector decimals) {
      return decimals.vector[at].getHiveDecimal();
    } else if (vector instanceof BytesColumnVector bytes) {
      return bytes.length[at] == 0
          ? ""
          : new String(bytes.vector[at], bytes.start[at], bytes.length[at], StandardCharsets.UTF_8);
    }
    ObjectInspector inspector = AwkwardValues.inspector(type);
    return comparable(extractor.extractRowColumn(vector, type, inspector, slot), inspector);
  }

  private static Object comparable(Object value, ObjectInspector inspector) {
    Object java = ObjectInspectorUtils.copyToStandardJavaObject(value, inspector);
    if (java instanceof Boolean truth) {
      return truth ? 1L : 0L;
    } else if (java instanceof Float || java instanceof Double) {
      return ((Number) java).doubleValue();
    } else if (java instanceof Number number) {
      return number.longValue();
    } else if (java instanceof org.apache.hadoop.hive.common.type.Date date) {
      return (long) date.toEpochDay();
    } else if (java instanceof HiveIntervalYearMonth months) {
      return (long) months.getTotalMonths();
    } else if (java instanceof HiveChar text) {
      return text.getStrippedValue();
    } else if (java instanceof byte[] bytes) {
      return new String(bytes, StandardCharsets.UTF_8);
    }
    // Half a surrogate pair is written as a question mark.
    return java == null || java instanceof HiveDecimal
        ? java
        : new Text(java.toString()).toString();
  }
}
