// SPDX-License-Identifier: Apache-2.0

package org.probedecode.qtest.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.probedecode.qtest.contract.Events.OLD_ROWS;
import static org.probedecode.qtest.contract.Events.ROWS;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.probedecode.cli.hive.DaemonMode;
import org.probedecode.cli.hive.MemoryCache;
import org.probedecode.cli.hive.QueryResult;

/** Queries on a real Iceberg table, which is read as Hive's handler reads it. */
class TestIcebergContract {
  private static final String JOINED =
      " from contract.events e join contract.items i on e.item = i.k";
  private static final IntPredicate JOINS = id -> Sales.key(id) < Sales.KEYS;

  @BeforeAll
  static void createTable() {
    Events.hive();
  }

  @Test
  void positionDeletesHitTheRightRowsOfSeveralFilesInOneSplit() {
    assertThat(Events.table().newScan().planTasks())
        .singleElement()
        .satisfies(split -> assertThat(split.files()).hasSize(3));
    QueryResult result =
        checkWithStock(
            "select e.id, e.item" + JOINED, Events.rows(JOINS, id -> id + "\t" + Sales.key(id)));
    assertThat(result.rowsDropped()).isGreaterThan(ROWS / 4);
  }

  @Test
  void positionsCountTheRowGroupsOfEarlierSplits() {
    Map<String, String> settings = new HashMap<>(Sales.SMALL_SPLITS);
    settings.put(IcebergLikeInputFormat.SPLIT_BYTES, "1000");
    settings.put("tez.grouping.max-size", "1000");
    QueryResult result = Events.hive().run("select e.id" + JOINED, settings);
    assertRows(result, Events.rows(JOINS, String::valueOf));
    assertThat(Sales.tasks(result)).isGreaterThan(6);
    assertThat(result.rowsDropped()).isPositive();
  }

  /** No stock run: its pushdown tests the file's value. */
  @Test
  void aPartitionColumnIsNotTestedAgainstTheFile() {
    QueryResult result =
        check(
            "select e.id, e.region"
                + JOINED
                + " join contract.items r on e.region = r.k where e.region < 3",
            Events.rows(JOINS.and(id -> id < OLD_ROWS), id -> id + "\t" + Events.region(id)));
    assertThat(result.rowsDropped()).isGreaterThan(ROWS / 4);
  }

  /** No stock run: its pushdown goes by name, and so prunes by the dropped column's statistics. */
  @Test
  void aColumnThatWasDroppedAndAddedIsNull() {
    check(
        "select e.id, e.note" + JOINED + " where e.note is null or e.note = 'x'",
        Events.rows(JOINS.and(id -> id < OLD_ROWS), id -> id + "\tNULL"));
  }

  @Test
  void aNewColumnWithAnOldColumnsNameIsNullInOldFiles() {
    QueryResult result =
        checkWithStock(
            """
            select id, code_old from contract.events
            where code is null and day >= date '%s'"""
                .formatted(Events.day(7000)),
            Events.rows(
                id -> id < OLD_ROWS && Events.position(id) >= 7000, id -> id + "\told" + id % 7));
    assertThat(result.rowsDropped()).isGreaterThan(ROWS / 2);
  }

  @Test
  void aStructThatTookOverAnothersNameHasItsOwnFields() {
    checkWithStock(
        "select s.x, s_old.y from contract.events where id between 15000 and 17000",
        Events.rows(id -> id >= 15000 && id <= 17000, id -> (id + 3) + "\t" + (id + 2)));
  }

  @Test
  void aConditionOnAFieldTestsTheStructThatHasTheNameNow() {
    QueryResult result =
        check(
            "select id from contract.events where s.x = 4004 or s_old.x = 9001",
            List.of("4001", "9000"));
    assertThat(result.rowsDropped()).isGreaterThan(ROWS * 9 / 10);
  }

  @Test
  void twoColumnsThatSwappedNamesAreRightWhereStockIsNot() {
    String sql = "select up, down from contract.events where up > 15000 and down > -17000";
    List<String> expected = Events.rows(id -> id > 15000 && id < 17000, id -> id + "\t" + -id);
    assertThat(check(sql, expected).rowsDropped()).isGreaterThan(ROWS / 2);
    assertThat(Sales.runOnStock(sql).rows()).hasSizeLessThan(expected.size());
  }

  @Test
  void probesThroughTheLlapCache() {
    try (DaemonMode daemon = new DaemonMode(MemoryCache.SMALL_BUFFERS)) {
      QueryResult result =
          checkWithStock("select e.id" + JOINED, Events.rows(JOINS, String::valueOf));
      assertThat(result.rowsDropped()).isPositive();
      assertThat(daemon.cache().hits()).isPositive();
      assertThat(daemon.cache().locks()).isZero();
    }
  }

  @Test
  void aShuffleJoinGetsARuntimeFilter() {
    QueryResult result =
        Events.hive().run("select e.id" + JOINED + " where i.k % 2 = 0", Sales.SHUFFLED);
    assertRows(result, Events.rows(JOINS.and(id -> Sales.key(id) % 2 == 0), String::valueOf));
    assertThat(result.rowsDropped()).isGreaterThan(ROWS / 2);
  }

  @Test
  void explainClaimsProbesOnlyWhereOurReaderRuns() {
    assertThat(explainsProbes("events", Map.of())).isTrue();
    // Unvectorized, the handler uses Iceberg's own readers. It never vectorizes an Avro table.
    assertThat(explainsProbes("events", Map.of("hive.vectorized.execution.enabled", "false")))
        .isFalse();
    for (String format : List.of("ORC", "avro")) {
      Events.declare(format + "_events", "'write.format.default'='" + format + "'");
      assertThat(explainsProbes(format + "_events", Map.of())).as(format).isFalse();
    }
  }

  private static boolean explainsProbes(String table, Map<String, String> settings) {
    String explain = "explain vectorization detail select id from contract.%s where item = 7";
    return Events.hive().run(explain.formatted(table), settings).rows().stream()
        .anyMatch(line -> line.contains("probeDecode:"));
  }

  /** The stock reader must give the rows too, or the imitation of Iceberg is at fault. */
  private static QueryResult checkWithStock(String sql, List<String> expected) {
    assertRows(Sales.runOnStock(sql), expected);
    return check(sql, expected);
  }

  private static QueryResult check(String sql, List<String> expected) {
    QueryResult result = Events.hive().run(sql);
    assertRows(result, expected);
    return result;
  }

  private static void assertRows(QueryResult result, List<String> expected) {
    assertThat(result.rows().stream().sorted().toList()).isNotEmpty().isEqualTo(expected);
  }
}
