// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime;

import java.util.Objects;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.exec.tez.DagUtils;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.tez.dag.api.TezConfiguration;
import org.apache.tez.mapreduce.grouper.TezSplitGrouper;
import org.apache.tez.runtime.library.api.TezRuntimeConfiguration;

/** The limits under which a query's tasks will run, as far as the compiler can see them. */
public final class TezSettings {
  /** Hive's configuration does not include this file. */
  private static final Configuration SITE = new Configuration(false);

  static {
    SITE.addResource("tez-site.xml");
  }

  private final Configuration conf;

  public TezSettings(Configuration conf) {
    this.conf = conf;
  }

  /** Returns the most counters that a DAG may have. */
  int maxCounters() {
    String key = TezConfiguration.TEZ_COUNTERS_MAX;
    // Hive gives Tez the limit of MapReduce where Tez has none of its own.
    int site =
        SITE.getInt(
            key, conf.getInt(MRJobConfig.COUNTERS_MAX_KEY, MRJobConfig.COUNTERS_MAX_DEFAULT));
    int given = conf.getInt(key, site);
    // A Tez session that is already open keeps its limit, whatever `set` says.
    SessionState session = SessionState.get();
    return session != null && session.getOverriddenConfigurations().containsKey(key)
        ? Math.min(given, site)
        : given;
  }

  /** Returns whether Tez keeps its counters of a task once more for each input and output. */
  boolean countsEachEdge() {
    return isOn(TezConfiguration.TEZ_TASK_GENERATE_COUNTERS_PER_IO);
  }

  boolean isLlap() {
    return HiveConf.getVar(conf, ConfVars.HIVE_EXECUTION_MODE).equalsIgnoreCase("llap");
  }

  /** Returns the bytes of heap that one task has. */
  public long taskHeap() {
    if (isLlap()) {
      return (long) HiveConf.getIntVar(conf, ConfVars.LLAP_DAEMON_MEMORY_PER_INSTANCE_MB)
          * FileUtils.ONE_MB
          / Math.max(1, HiveConf.getIntVar(conf, ConfVars.LLAP_DAEMON_NUM_EXECUTORS));
    }
    String options =
        HiveConf.getIntVar(conf, ConfVars.HIVE_TEZ_CONTAINER_SIZE) > 0
            ? Objects.toString(HiveConf.getVar(conf, ConfVars.HIVE_TEZ_JAVA_OPTS), "")
            : conf.get(MRJobConfig.MAP_JAVA_OPTS, "");
    long heap = JobConf.parseMaximumHeapSizeMB(options) * FileUtils.ONE_MB;
    if (heap <= 0) {
      heap =
          (long)
              (DagUtils.getContainerResource(conf).getMemorySize()
                  * FileUtils.ONE_MB
                  * HiveConf.getFloatVar(conf, ConfVars.TEZ_CONTAINER_MAX_JAVA_HEAP_FRACTION));
    }
    return isOn(TezConfiguration.TEZ_LOCAL_MODE)
        ? Math.min(heap, Runtime.getRuntime().maxMemory())
        : heap;
  }

  /** Returns how many tasks read files of this size, on a cluster that has room for them all. */
  public long scanTasks(long bytes) {
    String key = TezSplitGrouper.TEZ_GROUPING_SPLIT_MIN_SIZE;
    long least =
        conf.getLong(key, SITE.getLong(key, TezSplitGrouper.TEZ_GROUPING_SPLIT_MIN_SIZE_DEFAULT));
    return Math.max(
        1 + bytes / Math.max(1, least), conf.getInt(TezSplitGrouper.TEZ_GROUPING_SPLIT_COUNT, 0));
  }

  /** Returns the bytes that a sorted output asks for. */
  long sortBuffer() {
    String key = TezRuntimeConfiguration.TEZ_RUNTIME_IO_SORT_MB;
    int site =
        SITE.getInt(key, conf.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB));
    return conf.getInt(key, site) * FileUtils.ONE_MB;
  }

  boolean isGiven(String key) {
    return conf.get(key, SITE.get(key)) != null;
  }

  private boolean isOn(String key) {
    return conf.getBoolean(key, SITE.getBoolean(key, false));
  }
}
