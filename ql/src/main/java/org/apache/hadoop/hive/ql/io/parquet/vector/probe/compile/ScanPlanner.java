// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.compile;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.group.GroupingRules;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.join.ColumnarJoin;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decision;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decisions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Operators;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.ServedScans;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Vertex;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.plan.ScanPlan;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.rows.RowConsumer;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.rows.UnservedSplitException;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.SessionSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.FetchWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.mapper.PlanMapper;
import org.apache.hadoop.hive.ql.stats.OperatorStats;
import org.jspecify.annotations.Nullable;

/**
 * Plans each scan as its tasks will, to record the decisions and to mark the lowered row counts.
 */
final class ScanPlanner {
  private final ParseContext query;

  ScanPlanner(ParseContext query) {
    this.query = query;
  }

  void plan(BaseWork vertex) {
    if (vertex instanceof MergeJoinWork merge) {
      plan(merge.getMainWork());
      merge.getBaseWorkList().forEach(this::plan);
    } else if (vertex instanceof MapWork work) {
      work.getAliasToWork()
          .forEach(
              (alias, root) -> {
                if (root instanceof TableScanOperator scan) {
                  plan(work, alias, scan);
                }
              });
    }
  }

  /** A fetch task has no runtime statistics, so only EXPLAIN needs its plan before it runs. */
  void plan(FetchWork work) {
    if (query.getContext().getExplainConfig() != null
        && work.getSource() instanceof TableScanOperator scan) {
      planRows(RowConsumer.ofFetch(scan, work, new PartitionDesc(work.getTblDesc(), null)), null);
    }
  }

  private void plan(MapWork work, String alias, TableScanOperator scan) {
    if (work.getVectorMode()) {
      ProbeDecodeSettings settings = ServedScans.settings(work, query.getConf());
      if (settings != null) {
        record(scan, work, settings);
      }
    } else {
      boolean sampled = RowConsumer.samplesBytes(work, List.of(alias));
      planRows(
          new RowConsumer(List.of(scan), work.getAliasToPartnInfo().get(alias), sampled), work);
    }
  }

  /** Adds what becomes of the operators to which the reader hands its batches or rows itself. */
  private static void recordOperators(
      Vertex vertex, MapWork work, ScanPlan plan, ProbeDecodeSettings settings) {
    Operator<?> scan = vertex.root().operator();
    GroupingRules.decisions(vertex, settings).forEach(decision -> Decisions.add(scan, decision));
    if (work.getVectorMode()) {
      for (Operator<?> operator : Operators.from(scan)) {
        if (operator instanceof MapJoinOperator join) {
          Decisions.add(scan, ColumnarJoin.decision(join, settings));
        }
      }
      ExpressionDecisions.record(vertex, plan, settings);
    }
  }

  private void planRows(RowConsumer consumer, @Nullable MapWork work) {
    TableDesc table = consumer.table();
    if (table == null || !ServedScans.isNative(table.getInputFileFormatClass())) {
      return;
    }
    ProbeDecodeSettings settings = ProbeDecodeSettings.of(query.getConf(), table);
    if (settings.isOn(Setting.ROW_MODE)) {
      TableScanOperator scan = consumer.scans().get(0);
      try {
        consumer.requireServed();
        record(scan, work, settings);
      } catch (UnservedSplitException e) {
        Decisions.add(
            scan, Decision.refused("rows", null, "left to Hive's reader: " + e.getMessage()));
      }
    }
  }

  private void record(
      TableScanOperator scan, @Nullable MapWork work, ProbeDecodeSettings settings) {
    SessionSettings.warnOfMisspellings(settings.conf(), scan.getConf().getTableMetadata());
    ProbeDecodeCompiler.orLeaveAsItIs(
        "the scan " + scan.getOperatorId(),
        () -> {
          Vertex vertex = Vertex.of(scan, work);
          ScanPlan plan = ScanPlan.of(vertex, work, settings);
          // Hive must not plan a later run from counts that lack the dropped rows.
          PlanMapper mapper = query.getContext().getPlanMapper();
          plan.stepsWithFewerRows(vertex)
              .forEach(
                  step ->
                      mapper.link(
                          step.operator(), new OperatorStats.IncorrectRuntimeStatsMarker()));
          plan.decisions().forEach(decision -> Decisions.add(scan, decision));
          OverlapDecision.of(scan, work, settings).ifPresent(each -> Decisions.add(scan, each));
          if (work != null
              && work.getPathToPartitionInfo().values().stream().anyMatch(ServedScans::isNative)) {
            recordOperators(vertex, work, plan, settings);
          }
        });
  }
}
