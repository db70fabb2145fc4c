// SPDX-License-Identifier: Apache-2.0

package org.probedecode.qtest.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.probedecode.cli.hive.DaemonMode;
import org.probedecode.cli.hive.MemoryCache;
import org.probedecode.cli.hive.QueryResult;

/** A plain LIMIT whose tasks share a JVM, as they do under LLAP. Stock Hive loses rows here. */
class TestSharedLimits {
  private static final Map<String, String> RETRIED = Map.of("tez.am.task.max.failed.attempts", "2");

  /** Fails the first attempt at a task, on its fifth row. */
  @UDFType(deterministic = false)
  @SuppressWarnings("deprecation") // The simplest kind of function.
  public static final class FailOnce extends UDF {
    private static final AtomicInteger CALLS = new AtomicInteger();

    public int evaluate(int value) {
      if (CALLS.incrementAndGet() == 5) {
        throw new IllegalStateException("the attempt is lost");
      }
      return value;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void aRetriedTaskDeliversTheRowsOfItsLostAttempt(String vectorized) throws Exception {
    Sales.hive().run("create temporary function fail_once as '" + FailOnce.class.getName() + "'");
    Map<String, String> settings = new HashMap<>(RETRIED);
    settings.put("hive.vectorized.execution.enabled", vectorized);
    String sql = "select fail_once(id) from (select id from contract.sales limit 10) some_rows";
    try (DaemonMode daemon = new DaemonMode(MemoryCache.SMALL_BUFFERS)) {
      FailOnce.CALLS.set(0);
      assertThat(Sales.hive().run(sql, settings).rows()).hasSize(10).doesNotHaveDuplicates();
      assertThat(FailOnce.CALLS).hasValueGreaterThan(10);

      FailOnce.CALLS.set(0);
      settings.put("probedecode.enabled", "false");
      assertThat(Sales.hive().run(sql, settings).rows()).as("stock").hasSizeLessThan(10);
    }
  }

  @Test
  void aFullLimitSkipsNoTaskThatAnotherBranchNeeds() throws Exception {
    Sales.hive().run("create table contract.few (id int) stored as parquet");
    Sales.hive().run("create table contract.all_rows (id int) stored as parquet");
    try (DaemonMode daemon = new DaemonMode(MemoryCache.SMALL_BUFFERS)) {
      QueryResult insert =
          Sales.hive()
              .run(
                  """
                  from contract.sales insert into contract.few select id limit 3
                  insert into contract.all_rows select id""",
                  Sales.SMALL_SPLITS);
      assertThat(Sales.tasks(insert)).isGreaterThan(3);
    }
    assertThat(Sales.hive().run("select count(id) from contract.few").rows()).containsExactly("3");
    assertThat(Sales.hive().run("select count(id) from contract.all_rows").rows())
        .containsExactly("" + Sales.ROWS);
  }

  @Test
  void firstAttemptsStillEndEachOtherEarly() throws Exception {
    try (DaemonMode daemon = new DaemonMode(MemoryCache.SMALL_BUFFERS)) {
      Map<String, String> settings = new HashMap<>(Sales.SMALL_SPLITS);
      settings.put("hive.vectorized.execution.enabled", "false");
      QueryResult result = Sales.hive().run("select id from contract.sales limit 10", settings);
      assertThat(result.rows()).hasSize(10);
      assertThat(Sales.tasks(result)).isGreaterThan(2);
      assertThat(result.counter("HIVE", "RECORDS_OUT_0")).isEqualTo(10);
    }
  }
}
