// SPDX-License-Identifier: Apache-2.0

package org.probedecode.qtest.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.probedecode.cli.hive.DaemonMode;
import org.probedecode.cli.hive.MemoryCache;
import org.probedecode.cli.hive.QueryResult;

/** Joins with Hive's classes in daemon mode. The stock reader goes through LlapCacheAwareFs. */
class TestLlapContract {
  private static final String JOIN =
      "select s.id, s.note, s.price from contract.sales s join contract.items i on s.k = i.k";

  private static List<String> expected;
  private DaemonMode daemon;

  @BeforeAll
  static void askStockHive() {
    expected = Sales.runOnStock(JOIN).rows().stream().sorted().toList();
    assertThat(expected).hasSizeBetween(1, Sales.ROWS / 2);
  }

  @BeforeEach
  void enter() {
    daemon = new DaemonMode(MemoryCache.SMALL_BUFFERS);
  }

  @AfterEach
  void leave() {
    daemon.close();
    assertThat(daemon.cache().locks()).isZero();
  }

  @Test
  void probesThroughTheCacheAndFindsItWarmTheNextTime() {
    probe(Map.of());
    long puts = daemon.cache().puts();
    long hits = daemon.cache().hits();
    assertThat(puts).isPositive();
    assertThat(daemon.cache().bytesHit()).isLessThan(daemon.cache().bytesAskedFor() / 100);
    assertThat(daemon.footerRequests()).isPositive();

    probe(Map.of());
    assertThat(daemon.cache().puts()).isEqualTo(puts);
    assertThat(daemon.cache().hits()).isGreaterThan(hits);
  }

  @Test
  void usesWhatTheStockReaderHasCached() {
    stock();
    long puts = daemon.cache().puts();
    long hits = daemon.cache().hits();
    probe(Map.of());
    // Only the page indexes are new, which the stock reader has no use for.
    assertThat(daemon.cache().puts() - puts).isLessThan(puts / 20);
    assertThat(daemon.cache().hits()).isGreaterThan(hits);
  }

  @Test
  void leavesTheCacheAsTheStockReaderExpectsIt() {
    probe(Map.of());
    long hits = daemon.cache().hits();
    stock();
    assertThat(daemon.cache().hits()).isGreaterThan(hits);
  }

  /** Our reader touches only the parts that it needs, so the daemon evicts the others singly. */
  @Test
  void theStockReaderReadsWhateverPartsAreLeft() {
    probe(Map.of());
    long puts = daemon.cache().puts();
    daemon.cache().evict(offset -> offset / MemoryCache.SMALL_BUFFERS % 2 == 0);
    stock();
    assertThat(daemon.cache().puts()).isGreaterThan(puts);

    Random random = new Random(1);
    daemon.cache().evict(offset -> random.nextBoolean());
    stock();
    probe(Map.of());
  }

  @Test
  void readsOnAfterEvictionsAndWithAFullCache() {
    probe(Map.of());
    long puts = daemon.cache().puts();
    daemon.cache().evict(offset -> offset / MemoryCache.SMALL_BUFFERS % 3 == 0);
    probe(Map.of());
    assertThat(daemon.cache().puts()).isGreaterThan(puts);

    daemon.cache().evict(offset -> offset / MemoryCache.SMALL_BUFFERS % 2 == 0);
    daemon.cache().refuseAllocations();
    probe(Map.of());
  }

  @Test
  void tasksShareTheQuerysHashTable() {
    assertThat(Sales.tasks(probe(Sales.SMALL_SPLITS))).isGreaterThan(2);
  }

  @Test
  void aRuntimeFilterArrivesThroughTheQuerysCache() {
    QueryResult result = Sales.hive().run(JOIN + " where i.k % 100 < 50", Sales.SHUFFLED);
    assertThat(result.rows().stream().sorted().toList()).isEqualTo(expected);
    assertThat(result.rowsDropped()).isGreaterThan(Sales.ROWS / 4);
  }

  private static QueryResult probe(Map<String, String> settings) {
    QueryResult result = Sales.hive().run(JOIN, settings);
    assertThat(result.rows().stream().sorted().toList()).isEqualTo(expected);
    assertThat(result.rowsDropped()).isGreaterThan(Sales.ROWS / 4);
    return result;
  }

  private static void stock() {
    QueryResult result = Sales.runOnStock(JOIN);
    assertThat(result.rows().stream().sorted().toList()).isEqualTo(expected);
    assertThat(result.rowsRead()).isZero();
  }
}
