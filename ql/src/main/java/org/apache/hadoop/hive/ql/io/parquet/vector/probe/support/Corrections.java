// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.support;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor.Mode;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.IdentityExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinInnerBigOnlyGenerateResultOperator;
import org.apache.hadoop.hive.ql.exec.vector.ptf.VectorPTFEvaluatorBase;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFAdaptor;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decision;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decisions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Step;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Use;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Vertex;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc.HashTableKeyType;
import org.apache.hadoop.hive.ql.plan.VectorPTFDesc;
import org.apache.hadoop.hive.ql.plan.VectorPTFInfo;
import org.jspecify.annotations.Nullable;

/** Applies the remedy of each {@link Fault}, in the plan of a query that reads Parquet. */
public final class Corrections {
  /**
   * Marks a join that is to restore its batch. It is a property of the keys' descriptor, since a
   * plan holds only stock fields.
   */
  private static final String RESTORES_BATCH = "probedecode.join.restores.batch";

  private Corrections() {}

  /**
   * Makes a context, and those made from it, correct faulty calls. Each expression also gets
   * scratch columns of its own, as it has in the sweep: OR, for one, takes what lies under a NULL
   * for 0 or 1.
   */
  public static void applyIn(VectorizationContext context) {
    context.correctsFaults = true;
    context.stopReusingScratchColumns();
  }

  /** Returns whether a call is to run as its row-mode function, through Hive's adaptor. */
  public static boolean needsRowFunction(VectorizationContext context, ExprNodeDesc call) {
    Fault fault = context.correctsFaults ? SupportTable.faultOf(call) : null;
    return fault != null && fault.remedy() == Fault.Remedy.ROW_FUNCTION;
  }

  /**
   * Returns a faulty call as vector code that goes round the fault; null to leave it to Hive.
   *
   * @throws HiveException to make the Vectorizer leave the vertex in row mode
   */
  public static @Nullable VectorExpression vectorize(
      VectorizationContext context, ExprNodeDesc call, Mode mode) throws HiveException {
    Fault fault = context.correctsFaults ? SupportTable.faultOf(call) : null;
    if (fault != null && fault.remedy() == Fault.Remedy.ROW_MODE) {
      throw new HiveException(Expressions.describe(call) + " is faulty in a vectorized vertex");
    } else if (fault == null || mode == Mode.FILTER) {
      // A comparison that filters does not look at NULLs.
      return null;
    }
    return switch (fault.remedy()) {
      case SKIP_NULLS -> new GuardedCall(context, call).skippingNulls();
      case SKIP_WHOLE_NUMBERS -> new GuardedCall(context, call).skippingWholeNumbers();
      case RETRY_NULLS -> new GuardedCall(context, call).retryingNulls();
      default -> null;
    };
  }

  /** Corrects a native map join, and returns the kind of key to choose its operator by. */
  public static HashTableKeyType correctJoin(
      MapJoinDesc join, boolean bigTableOnly, HashTableKeyType keyType) {
    if (bigTableOnly) {
      join.getKeyTblDesc().getProperties().setProperty(RESTORES_BATCH, "true");
    }
    return faultOf(join) == Fault.ANTI_JOIN_NULL_KEY ? HashTableKeyType.MULTI_KEY : keyType;
  }

  /** Returns whether a running join restores a batch before it sends it on again. */
  public static boolean restoresBatch(MapJoinDesc join) {
    return join.getKeyTblDesc().getProperties().containsKey(RESTORES_BATCH);
  }

  static boolean losesRowsOfRepeatingKey(Operator<?> operator) {
    return operator instanceof VectorMapJoinInnerBigOnlyGenerateResultOperator join
        && !restoresBatch(join.getConf());
  }

  /** Returns whether a Top N Key operator must stay above a group-by, and if so notes it. */
  public static boolean stopsTopNKey(GroupByOperator groupBy) {
    boolean stops = groupBy.getConf().isGroupingSetsPresent();
    if (stops) {
      record(groupBy, "ORDER BY with LIMIT", Fault.TOP_N_BELOW_ROLLUP);
    }
    return stops;
  }

  /**
   * Returns the partition keys of a Top N Key operator, which evaluates only its sort keys. Even a
   * plain column needs evaluating if it is converted from Decimal64.
   *
   * @throws HiveException to keep the vertex in row mode, if no sort key can stand for one
   */
  public static VectorExpression[] partitionKeys(
      TopNKeyDesc topN, VectorExpression[] sortKeys, VectorExpression[] planned)
      throws HiveException {
    VectorExpression[] keys = planned.clone();
    for (int i = 0; i < keys.length; i++) {
      if (!(keys[i] instanceof IdentityExpression) || keys[i].getChildExpressions() != null) {
        ExprNodeDesc key = topN.getPartitionKeyColumns().get(i);
        int sortKey = ExprNodeDescUtils.indexOf(key, topN.getKeyColumns());
        if (sortKey < 0) {
          throw new HiveException("Top N Key cannot compute " + Expressions.describe(key));
        }
        keys[i] = sortKeys[sortKey];
      }
    }
    return keys;
  }

  /**
   * Goes round {@link Fault#NESTED_WINDOW_ARGUMENT}, which a corrected call meets even where Hive's
   * own vector code for it would not.
   *
   * @param inputs the number of the batch's columns that are not scratch columns
   * @throws HiveException to keep the vertex in row mode
   */
  public static void checkWindow(VectorPTFDesc window, int inputs) throws HiveException {
    VectorPTFInfo info = window.getVectorPTFInfo();
    VectorPTFEvaluatorBase[] functions = VectorPTFDesc.getEvaluators(window, info);
    // The operator buffers these, then the streamed results, and then the scratch columns.
    int[] buffered = ArrayUtils.addAll(info.getOrderColumnMap(), info.getNonKeyInputColumnMap());
    if (Arrays.equals(buffered, IntStream.range(0, inputs).toArray())
        && Stream.of(functions).noneMatch(VectorPTFEvaluatorBase::streamsResult)) {
      return;
    }
    for (int i = 0; i < functions.length; i++) {
      if (!functions[i].streamsResult()
          && Stream.of(info.getEvaluatorInputExpressions()[i]).anyMatch(Corrections::isNested)) {
        throw new HiveException(
            "The argument of the window function %s is faulty in a vectorized vertex"
                .formatted(window.getEvaluatorFunctionNames()[i]));
      }
    }
  }

  private static boolean isNested(@Nullable VectorExpression argument) {
    return argument instanceof VectorUDFAdaptor
        || (argument != null && ArrayUtils.isNotEmpty(argument.getChildExpressions()));
  }

  /** Notes for EXPLAIN the calls and joins of a vectorized vertex that have been corrected. */
  public static void record(Vertex vertex) {
    for (Step step : vertex.steps()) {
      if (step.operator().getConf() instanceof MapJoinDesc join) {
        record(step.operator(), "NULL keys", faultOf(join));
      }
      for (Use use : step.uses()) {
        for (ExprNodeDesc call : Expressions.parts(use.expression())) {
          Fault fault = SupportTable.faultOf(call);
          // Whether a comparison needs its remedy depends on where it stands, and on its vectors.
          if (fault != null && fault != Fault.DECIMAL_UNDER_NULL) {
            record(step.operator(), Expressions.describe(call), fault);
          }
        }
      }
    }
  }

  private static void record(Operator<?> operator, String what, @Nullable Fault fault) {
    if (fault != null) {
      Decisions.add(
          operator,
          Decision.applied("correction", operator, what + ": " + fault.remedy().description()));
    }
  }

  private static @Nullable Fault faultOf(MapJoinDesc join) {
    OperatorTable.JoinEntry entry = SupportTable.entryOf(join);
    return entry != null && entry.finding() instanceof Fault fault ? fault : null;
  }
}
