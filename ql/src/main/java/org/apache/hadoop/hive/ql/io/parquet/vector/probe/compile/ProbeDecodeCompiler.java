// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.compile;

import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.decimal64.Decimal64Expressions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.decimal64.Decimal64Planner;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.deep.DeepTables;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decision;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decisions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Operators;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.ServedScans;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Vertex;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime.CounterBudget;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime.SortBuffers;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.semijoin.SemijoinPlanner;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.QueryMark;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut.Shortcuts;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.Corrections;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;
import org.apache.hadoop.hive.ql.plan.VectorPTFDesc;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that Hive's patched compiler calls, in the order in which it does. */
public final class ProbeDecodeCompiler {
  private static final Logger LOG = LoggerFactory.getLogger(ProbeDecodeCompiler.class);

  private ProbeDecodeCompiler() {}

  /** Returns whether the plan of a query goes round the faults of Hive's own code. */
  public static boolean correctsFaults(@Nullable ParseContext query) {
    return query != null && ServedScans.anyIn(query);
  }

  /** Returns which group-bys a Top N Key operator may not be pushed through. */
  public static Predicate<GroupByOperator> topNKeyBarrier(ParseContext query) {
    return correctsFaults(query) ? Corrections::stopsTopNKey : groupBy -> false;
  }

  /** The operators are optimized for Tez, and not yet cut into vertices. */
  public static void operatorsPlanned(ParseContext query) {
    if (ServedScans.anyIn(query)) {
      QueryMark.READS_PARQUET.set(query.getConf());
      orLeaveAsItIs("runtime filters", () -> SemijoinPlanner.plan(query));
    }
  }

  /** A vertex has been copied for a union, without the transient fields of its operators. */
  public static void operatorsCopied(List<Operator<?>> roots, List<Operator<?>> copies) {
    for (int root = 0; root < roots.size(); root++) {
      List<Operator<?>> from = Operators.from(roots.get(root));
      List<Operator<?>> to = Operators.from(copies.get(root));
      for (int i = 0; i < from.size(); i++) {
        for (Decision decision : Decisions.of(from.get(i).getConf())) {
          Decisions.add(to.get(i), decision);
        }
      }
    }
  }

  /** See {@link DeepTables#typesToCheck}. */
  public static List<TypeInfo> typesToCheckForDepth(
      List<TypeInfo> tableTypes,
      TableScanOperator scan,
      PartitionDesc partition,
      List<TypeInfo> partitionTypes,
      Configuration conf) {
    return DeepTables.typesToCheck(tableTypes, scan, partition, partitionTypes, conf);
  }

  /** See {@link Decimal64Planner#supportedFeatures}. */
  public static VectorizedSupport.Support @Nullable [] supportedFeatures(
      MapredParquetInputFormat format, Configuration conf, @Nullable TableDesc table) {
    return Decimal64Planner.supportedFeatures(format, conf, table);
  }

  /** See {@link Decimal64Planner#withholdUnsafe}. */
  public static void columnTypesChosen(
      MapWork work,
      TableScanOperator scan,
      List<String> names,
      List<TypeInfo> types,
      List<DataTypePhysicalVariation> variations,
      List<String> reasons) {
    Decimal64Planner.withholdUnsafe(work, scan, names, types, variations, reasons);
  }

  /** The Vectorizer has made the context for a vertex's operators. */
  public static void vertexAboutToBeVectorized(
      BaseWork work,
      List<DataTypePhysicalVariation> variations,
      boolean correctsFaults,
      VectorizationContext context) {
    Decimal64Planner.takeOverExpressions(work, variations, correctsFaults, context);
  }

  /** Returns an expression as vector code, or null to leave it to Hive. */
  public static @Nullable VectorExpression vectorize(
      VectorizationContext context, ExprNodeDesc expression, VectorExpressionDescriptor.Mode mode)
      throws HiveException {
    VectorExpression unscaled = Decimal64Expressions.vectorize(context, expression, mode);
    return unscaled != null ? unscaled : Corrections.vectorize(context, expression, mode);
  }

  /** Returns whether a call that Hive is about to vectorize must go through its adaptor. */
  public static boolean needsRowFunction(VectorizationContext context, ExprNodeDesc call) {
    return Corrections.needsRowFunction(context, call);
  }

  /** See {@link Decimal64Expressions#select}. */
  public static VectorExpression vectorizeSelected(
      VectorizationContext context, ExprNodeDesc expression) throws HiveException {
    return Decimal64Expressions.select(context, expression);
  }

  /** See {@link Decimal64Expressions#aggregated}. */
  public static VectorExpression vectorizeAggregated(
      VectorizationContext context, String aggregate, ExprNodeDesc expression)
      throws HiveException {
    return Decimal64Expressions.aggregated(context, aggregate, expression);
  }

  /** A map join gets one of Hive's native operators. Returns the kind of key to choose it by. */
  public static VectorMapJoinDesc.HashTableKeyType joinSpecialized(
      Operator<?> join,
      VectorizationContext context,
      boolean bigTableOnly,
      VectorMapJoinDesc.HashTableKeyType keyType) {
    return context.correctsFaults
        ? Corrections.correctJoin((MapJoinDesc) join.getConf(), bigTableOnly, keyType)
        : keyType;
  }

  /** See {@link Corrections#partitionKeys}. */
  public static VectorExpression[] partitionKeys(
      VectorizationContext context,
      TopNKeyDesc topN,
      VectorExpression[] sortKeys,
      VectorExpression[] planned)
      throws HiveException {
    return context.correctsFaults ? Corrections.partitionKeys(topN, sortKeys, planned) : planned;
  }

  /** See {@link Corrections#checkWindow}. */
  public static void windowVectorized(VectorizationContext context, VectorPTFDesc window)
      throws HiveException {
    if (context.correctsFaults) {
      Corrections.checkWindow(window, context.firstOutputColumnIndex());
    }
  }

  /** The tasks are final: vectorized where they can be, and given to containers or to LLAP. */
  public static void tasksPlanned(List<Task<?>> rootTasks, ParseContext query) {
    ScanPlanner scans = new ScanPlanner(query);
    boolean corrected = correctsFaults(query);
    for (TezTask task : Utilities.getTezTasks(rootTasks)) {
      if (QueryMark.READS_PARQUET.isSet(query.getConf())) {
        CounterBudget.check(task.getWork(), query.getConf());
      }
      task.getWork().getAllWork().forEach(scans::plan);
      if (corrected) {
        task.getWork().getAllWork().forEach(work -> recordCalls(work, query.getConf()));
      }
    }
    if (QueryMark.READS_PARQUET.isSet(query.getConf())) {
      List<TezWork> dags = Utilities.getTezTasks(rootTasks).stream().map(TezTask::getWork).toList();
      orLeaveAsItIs("the sort buffers", () -> SortBuffers.plan(dags, query.getConf()));
    }
    Utilities.getMRTasks(rootTasks).forEach(task -> scans.plan(task.getWork().getMapWork()));
  }

  private static void recordCalls(BaseWork work, Configuration conf) {
    if (work.getVectorMode()) {
      orLeaveAsItIs(
          "the notes on " + work.getName(),
          () -> {
            Vertex vertex = Vertex.of(work.getAnyRootOperator());
            Corrections.record(vertex);
            Shortcuts.record(vertex, conf);
          });
    }
  }

  /** The query is nothing but a fetch task. */
  public static void fetchPlanned(ParseContext query) {
    new ScanPlanner(query).plan(query.getFetchTask().getWork());
  }

  /** A piece of planning that the query can do without. */
  interface Planning {
    void run() throws SemanticException;
  }

  static void orLeaveAsItIs(String what, Planning planning) {
    try {
      planning.run();
    } catch (SemanticException
        | RuntimeException
        | AssertionError
        | LinkageError
        | StackOverflowError e) {
      LOG.warn("ProbeDecode cannot plan {}, and leaves it to Hive", what, e);
      SessionState.getConsole()
          .printWarn(
              "Warning: ProbeDecode cannot plan " + what + ", and leaves it to Hive: " + e,
              null,
              /* isSilent= */ false);
    }
  }
}
