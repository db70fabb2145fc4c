// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.runtime;

import org.apache.tez.common.counters.TezCounters;
import org.jspecify.annotations.Nullable;
import org.probedecode.internal.scan.ScanMetrics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Tez counters. They are few and fixed, since a DAG may have only 120 by default. */
enum ScanCounter {
  ROWS_READ("Rows that the reader went past, whether decoded, skipped or pruned"),
  ROWS_DROPPED("Those among them that it did not deliver"),
  PAGES_SKIPPED("Data pages that were left compressed"),
  BYTES_SKIPPED("Bytes of the wanted columns that were never fetched"),
  CONDITION_ROWS_DROPPED(
      "Rows that a WHERE condition ruled out, though another branch of a shared scan may keep them"),
  ROWS_FROM_FOOTER("Rows of the row groups whose statistics answered an aggregate"),
  EVALUATIONS_SPARED(
      "Rows for which an operator did not evaluate an expression, since the reader had tested it"
          + " or the result for that dictionary entry was known; a row counts once for each"
          + " expression"),
  ROWS_JOINED(
      "Rows that a map join looked up in a columnar copy of its hash table, or passed on since"
          + " the reader had found their match; a row counts once for each join"),
  EVIDENCE_UNUSED("Statistics, indexes and Bloom filters that were not believed, or were damaged"),
  SIDECARS_USED("Splits for which a skipping index was consulted"),
  FALLBACKS(
      "Tasks whose scan delivered every row because its analysis failed. The log has the cause");

  private static final Logger LOG = LoggerFactory.getLogger(ScanCounter.class);
  private static final String GROUP = "ProbeDecode";

  private final String meaning;

  ScanCounter(String meaning) {
    this.meaning = meaning;
  }

  /** Returns its line on the reference page. */
  String meaning() {
    return meaning;
  }

  /** Adds a finished scan of one split. */
  static void addAll(@Nullable TezCounters counters, ScanMetrics metrics) {
    ROWS_READ.add(counters, metrics.rowsRead());
    ROWS_DROPPED.add(counters, metrics.rowsDropped());
    PAGES_SKIPPED.add(counters, metrics.pagesSkipped());
    BYTES_SKIPPED.add(counters, metrics.bytesSkipped());
    EVIDENCE_UNUSED.addIfAny(counters, metrics.evidenceUnused());
    SIDECARS_USED.addIfAny(counters, metrics.sidecarsUsed());
  }

  /** Leaves the counter absent while it is zero. */
  void addIfAny(@Nullable TezCounters counters, long amount) {
    add(amount > 0 ? counters : null, amount);
  }

  private void add(@Nullable TezCounters counters, long amount) {
    try {
      if (counters != null) {
        counters.findCounter(GROUP, name()).increment(amount);
      }
    } catch (RuntimeException e) {
      LOG.debug("Cannot count {}", this, e);
    }
  }
}
