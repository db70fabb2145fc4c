// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.semijoin;

import java.util.Comparator;
import java.util.Objects;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.ServedScans;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime.TezSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.ProbeDecodeSettings;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.jspecify.annotations.Nullable;

/** A filter that would be right for a join, and the rules for whether it would pay. */
record Candidate(CommonJoinOperator<?> join, KeyColumn source, Target target) {
  /** The most selective first, and of one join's keys the one with the most values. */
  static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparingDouble(Candidate::passRate)
          .thenComparingLong(candidate -> -Estimates.countedKeys(candidate.target.column()));

  /**
   * Shuffling so many rows takes a task over a second, which repays waiting for one more vertex.
   * Hive's own default is a hundred times this, since it has no {@link Payoff} to weigh the rest.
   */
  private static final long LEAST_ROWS = 1_000_000;

  /** A scan's own conditions and probes may leave this part of the least size, and no less. */
  private static final int SHUFFLED_PART = 4;

  /** Where nothing is known of the keys, an unfiltered side must be this many times smaller. */
  private static final int BLIND_RATIO = 10;

  /** Even then it may hold every key, as a dimension does. */
  private static final double BLIND_PASS_RATE = 0.75;

  /** 50 kB. A smaller filter is no quicker, and the size of a table may be a guess. */
  private static final long LEAST_ENTRIES = 1 << 16;

  /** What a {@code BloomKFilter} takes for an entry, at its fixed 5% of false positives. */
  private static final double BYTES_PER_ENTRY = 0.78;

  /**
   * Returns why the filter is not worth planning, or null.
   *
   * @param room the most bytes that its tasks can hold
   */
  @Nullable String refusal(HiveConf conf, long room) {
    ProbeDecodeSettings settings = ServedScans.settings(target.scan(), conf);
    if (settings == null) {
      return "the table has another reader";
    }
    if (!settings.isOn(Setting.SEMIJOIN)) {
      return Setting.SEMIJOIN.key() + " is false";
    }
    ReduceSinkOperator sink = target.sink();
    if (sink == null) {
      return "the join runs in the vertex of the scan";
    }
    if (target
        .scan()
        .getConf()
        .getTableMetadata()
        .isPartitionKey(target.column().origin().name())) {
      return "it is a partition column";
    }
    ConfVars threshold = ConfVars.TEZ_BIGTABLE_MIN_SIZE_SEMIJOIN_REDUCTION;
    boolean isGiven = conf.getLongVar(threshold) != threshold.defaultLongVal;
    long leastRows = isGiven ? conf.getLongVar(threshold) : LEAST_ROWS;
    if (Estimates.rows(target.scan()) < leastRows) {
      return "the table is below " + (isGiven ? threshold.varname : LEAST_ROWS + " rows");
    }
    long shuffled = Estimates.rows(sink);
    if (shuffled < leastRows / SHUFFLED_PART) {
      return "few rows leave the vertex of the scan";
    }
    if (Estimates.rows(source.producer()) > shuffled) {
      return "the other side is larger";
    }
    if (expectedPassRate(shuffled) == 1) {
      return "the other side is not filtered";
    }
    if (Estimates.keys(source) > mostEntries(conf, Long.MAX_VALUE)) {
      return "the other side has too many keys";
    }
    if (Estimates.keys(source) > mostEntries(conf, room)) {
      return "the container has no room for it";
    }
    if (Vertices.mergesBuckets(target.scan()) || Vertices.mergesBuckets(source.producer())) {
      return "a vertex merges sorted buckets";
    }
    String refusal = Sources.refusal(source);
    if (refusal != null) {
      return refusal;
    }
    long entries = entries(conf, room);
    Payoff payoff = payoff(conf, entries);
    return payoff.pays()
        ? null
        : "%d parts of %s cost too much for the shuffle that it may save"
            .formatted(payoff.sourceTasks(), FileUtils.byteCountToDisplaySize(bytesOf(entries)));
  }

  private Payoff payoff(HiveConf conf, long entries) {
    TezSettings tez = new TezSettings(conf);
    long shuffled = Estimates.rows(Objects.requireNonNull(target.sink()));
    return new Payoff(
        Estimates.tasks(source.producer(), tez),
        Estimates.rows(source.producer()),
        Estimates.tasks(target.scan(), tez),
        shuffled,
        bytesOf(Math.max(0, entries - LEAST_ENTRIES)),
        1 - expectedPassRate(shuffled));
  }

  static long bytesOf(long entries) {
    return (long) (entries * BYTES_PER_ENTRY);
  }

  /**
   * Returns the size of the Bloom filter. It has room for an estimate that is too low, unless so
   * many tasks send or fetch it that only a tight one pays.
   */
  long entries(HiveConf conf, long room) {
    long keys = Estimates.keys(source);
    double expected = 2.0 * keys * conf.getFloatVar(ConfVars.TEZ_BLOOM_FILTER_FACTOR);
    double wanted =
        Math.min(
            Math.max(expected, (double) conf.getLongVar(ConfVars.TEZ_MIN_BLOOM_FILTER_ENTRIES)),
            4.0 * Estimates.mostKeys(source));
    long roomy = Math.min(Math.max((long) wanted, LEAST_ENTRIES), mostEntries(conf, room));
    if (payoff(conf, roomy).pays()) {
      return roomy;
    }
    // Without column statistics, Hive expects five rows to pass any equality.
    long guessed = (long) (Selectivity.upTo(source.producer()) * Estimates.mostKeys(source));
    return Math.min(roomy, Math.max(Math.max(keys, guessed), LEAST_ENTRIES));
  }

  private long mostEntries(HiveConf conf, long room) {
    long bytes =
        Objects.requireNonNull(ServedScans.settings(target.scan(), conf))
            .size(Setting.SEMIJOIN_MAX_BYTES);
    return Math.min(
        (long) (Math.min(bytes, room) / BYTES_PER_ENTRY),
        conf.getLongVar(ConfVars.TEZ_MAX_BLOOM_FILTER_ENTRIES));
  }

  /** Even the whole of the other side may lack most keys of the scan. */
  private double expectedPassRate(long shuffled) {
    double share = Selectivity.upTo(source.producer());
    long counted = Estimates.countedKeys(target.column());
    if (counted > 0) {
      long keys = Math.min(Estimates.mostKeys(source), Estimates.rows(source.origin().producer()));
      return keys < counted / 2 ? share * keys / counted : share;
    }
    return Estimates.rows(source.origin().producer()) < shuffled / BLIND_RATIO
        ? share * BLIND_PASS_RATE
        : share;
  }

  private double passRate() {
    return (double) Estimates.keys(source)
        / Math.max(Estimates.mostKeys(source), Estimates.countedKeys(target.column()));
  }
}
