// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings;

import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;

/** What the compiler tells all the tasks of one query, through its configuration. */
public enum QueryMark {
  /** Some scan of the query is ProbeDecode's. */
  READS_PARQUET,
  /**
   * The scan is a fetch task's, whose failure is final. Only its own copy of the settings has this.
   */
  NEVER_RETRIED,

  /** Tez may have no room for the reader's counters. */
  WITHOUT_COUNTERS,

  /** Tez is to allocate the query's sort buffers in steps. */
  SORTS_LAZILY;

  /** The start of their keys. */
  static final String PREFIX = Setting.PREFIX + "internal.";

  /** Stores the query's id rather than a flag, since the configuration may outlive the query. */
  public void set(Configuration conf) {
    conf.set(key(), queryId(conf));
  }

  public boolean isSet(Configuration conf) {
    return queryId(conf).equals(conf.get(key()));
  }

  private String key() {
    return PREFIX + "query." + name().toLowerCase(Locale.ROOT).replace('_', '.');
  }

  private static String queryId(Configuration conf) {
    return HiveConf.getVar(conf, ConfVars.HIVE_QUERY_ID);
  }
}
