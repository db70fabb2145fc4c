// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime;

import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decision;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Decisions;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.QueryMark;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.tez.runtime.library.api.TezRuntimeConfiguration;

/**
 * Has Tez allocate sort buffers in steps. It otherwise clears each whole buffer when a task starts,
 * which takes as long as a selective scan, and most of our tasks then sort a few groups.
 */
public final class SortBuffers {
  static final String LAZY =
      TezRuntimeConfiguration.TEZ_RUNTIME_PIPELINED_SORTER_LAZY_ALLOCATE_MEMORY;

  /** Tez's first step. It takes this much even where it has granted the output less. */
  private static final long FIRST_STEP = 32 * FileUtils.ONE_MB;

  /** So the first steps of a task may have at most this part of its heap. */
  private static final int HEAP_PARTS = 16;

  private SortBuffers() {}

  /** Decides for a query that reads Parquet, unless Tez's own setting is given. */
  public static void plan(List<TezWork> dags, Configuration conf) {
    TezSettings tez = new TezSettings(conf);
    long mostOutputs =
        dags.stream()
            .flatMap(dag -> dag.getAllWork().stream().map(work -> sortedOutputs(dag, work)))
            .reduce(0L, Math::max);
    if (!ProbeDecodeSettings.of(conf).isOn(Setting.LAZY_SORT_BUFFER)
        || tez.isGiven(LAZY)
        || tez.sortBuffer() < 2 * FIRST_STEP
        || mostOutputs * FIRST_STEP > tez.taskHeap() / HEAP_PARTS) {
      return;
    }
    QueryMark.SORTS_LAZILY.set(conf);
    for (TezWork dag : dags) {
      for (BaseWork work : dag.getAllWork()) {
        if (work instanceof MapWork && sortedOutputs(dag, work) > 0) {
          Decisions.add(
              work.getAnyRootOperator(),
              Decision.applied("sort buffer", null, "allocated in steps"));
        }
      }
    }
  }

  private static long sortedOutputs(TezWork dag, BaseWork work) {
    return dag.getChildren(work).stream()
        .filter(child -> dag.getEdgeType(work, child) == TezEdgeProperty.EdgeType.SIMPLE_EDGE)
        .count();
  }

  /** Passes the decision on to the configuration from which a sorted edge is made. */
  public static void configure(Configuration edge) {
    if (QueryMark.SORTS_LAZILY.isSet(edge)) {
      edge.setBoolean(LAZY, true);
    }
  }
}
