// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.group;

import java.lang.ref.SoftReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.llap.io.api.LlapProxy;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;

/**
 * Decides when the groups go to the shuffle, by the settings that Hive's own operator obeys. A
 * group takes less than half of Hive's bytes here, so twice as many are held: a flush sends all of
 * them, where Hive sends a tenth, and on average the table is then no smaller than Hive's.
 */
final class FlushPolicy {
  /** Hive's rule: beyond its number of entries, a table may still take this much of the share. */
  private static final double SHARE_BEYOND_ENTRIES = 0.3;

  /** No array can then outgrow an int. */
  private static final long MAX_BYTES = 768 << 20;

  /** A row in the shuffle costs twenty times as much as one in a large table. */
  private static final double USELESS_GROUPS_PER_ROW = 0.95;

  /** Rows pass through a table of this size, which stays in the cache and still merges runs. */
  private static final int PASSING_GROUPS = 16_384;

  private static final int MAX_DIRECT_ENTRIES = 1 << 22;

  /** The most that one direct array may take of the budget. */
  private static final int DIRECT_PARTS = 8;

  private final long budget;
  private final long maxEntries;
  private final long checkInterval;
  private final double uselessGroupsPerRow;

  /** Cleared when the heap runs out, since each operator of a task takes the share as its own. */
  private SoftReference<Object> canary = new SoftReference<>(new Object());

  private boolean passing;
  private long rows;
  private long rowsSinceCheck;
  private double flushedGroups;

  FlushPolicy(GroupByDesc desc, Configuration conf) {
    long heap =
        LlapProxy.isDaemon() ? desc.getMaxMemoryAvailable() : Runtime.getRuntime().maxMemory();
    double share = heap * (desc.getGroupByMemoryUsage() == 0 ? 1.0 : desc.getGroupByMemoryUsage());
    // The batch that passes the budget may have doubled the arrays.
    budget = Math.min(MAX_BYTES, (long) (share / 2));
    maxEntries = HiveConf.getIntVar(conf, ConfVars.HIVE_VECTORIZATION_GROUPBY_MAXENTRIES);
    checkInterval = HiveConf.getIntVar(conf, ConfVars.HIVE_GROUPBY_MAP_INTERVAL);
    uselessGroupsPerRow = Math.max(USELESS_GROUPS_PER_ROW, desc.getMinReductionHashAggr());
  }

  long budget() {
    return budget;
  }

  /** Returns the most entries that a {@link DirectIndex} may have. */
  int maxDirect() {
    return (int)
        Math.min(
            passing ? PASSING_GROUPS : MAX_DIRECT_ENTRIES, budget / DIRECT_PARTS / Integer.BYTES);
  }

  /** Notes a batch. If it returns true, the caller must flush. */
  boolean isDue(Groups groups, int batchRows) {
    rows += batchRows;
    rowsSinceCheck += batchRows;
    double held = (double) groups.size() / groups.tableCount();
    boolean useless = flushedGroups + held > uselessGroupsPerRow * rows;
    if (passing && (held >= PASSING_GROUPS || rows >= 2 * PASSING_GROUPS || isFull(groups))) {
      // Unlike Hive, go back to a large table when the keys begin to repeat.
      return restart(useless);
    }
    if (!passing && rowsSinceCheck > checkInterval) {
      rowsSinceCheck = 0;
      if (useless && rows > maxEntries) {
        return restart(/* pass= */ true);
      }
    }
    if (!passing && isFull(groups)) {
      flushedGroups += held;
      return true;
    }
    return false;
  }

  private boolean restart(boolean pass) {
    passing = pass;
    rows = 0;
    rowsSinceCheck = 0;
    flushedGroups = 0;
    return true;
  }

  private boolean isFull(Groups groups) {
    if (canary.get() == null) {
      canary = new SoftReference<>(new Object());
      return true;
    }
    long bytes = groups.bytes();
    return bytes > budget
        || (groups.size() > 2 * maxEntries && bytes > SHARE_BEYOND_ENTRIES * budget);
  }
}
