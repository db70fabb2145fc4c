// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.rows;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.ServedScans;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.Vertex;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.plan.ScanPlan;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime.TaskScan;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime.UpcomingSplits;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.QueryMark;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.plan.FetchWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** All that the readers of one {@code FetchOperator} share. The operator holds it. */
public final class FetchScan {
  private final UpcomingSplits upcoming = new UpcomingSplits();
  private @Nullable TaskScan task;

  /**
   * The settings for one split, with the operators that its rows go to. An input format is handed
   * nothing but settings, and a fetch has no plan that could be looked up by them.
   */
  final class Job extends JobConf implements UpcomingSplits.Holder {
    final RowConsumer consumer;

    private Job(JobConf job, RowConsumer consumer) {
      super(job);
      this.consumer = consumer;
      QueryMark.NEVER_RETRIED.set(this);
    }

    @Override
    public UpcomingSplits upcomingSplits() {
      return upcoming;
    }

    TaskScan taskScan(ProbeDecodeSettings settings) {
      if (task == null) {
        TableScanOperator scan = consumer.isHive() ? consumer.scans().get(0) : null;
        task =
            new TaskScan(
                scan,
                consumer.table(),
                null,
                null,
                () ->
                    scan == null
                        ? ScanPlan.EVERYTHING
                        : ScanPlan.of(Vertex.of(scan), null, settings));
      }
      return task;
    }
  }

  /**
   * Returns the settings with which to open a split.
   *
   * @param source null where the caller pulls the rows, as a join does from its small tables on MR
   */
  public JobConf jobFor(
      JobConf job, @Nullable Operator<?> source, FetchWork work, PartitionDesc partition) {
    return ServedScans.isNative(partition)
            && ProbeDecodeSettings.of(job, partition.getTableDesc()).isOn(Setting.ROW_MODE)
        ? new Job(job, RowConsumer.ofFetch(source, work, partition))
        : job;
  }

  /** Takes the splits of the table or partition that is read next. */
  public void expect(List<? extends InputSplit> splits) {
    upcoming.expect(splits);
  }

  /** Closes the files that were opened ahead. Hive never closes a cached fetch that has failed. */
  public void failed() {
    upcoming.close();
  }

  /** Logs what the conditions have dropped, and forgets what was learnt. */
  public void finish() {
    upcoming.close();
    if (task != null) {
      task.finish();
      task = null;
    }
  }
}
