// SPDX-License-Identifier: Apache-2.0

package org.probedecode.hs2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What an operator tries before a rollout, through JDBC. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TestHiveServer2 {
  private static Server server;

  @BeforeAll
  static void start() throws Exception {
    server = Server.get();
  }

  /** Something that a client does. */
  private interface Work {
    void run() throws SQLException;
  }

  private static long rowsDroppedBy(Work work) throws Exception {
    long before = server.usage().rowsDropped();
    work.run();
    return server.usage().rowsDropped() - before;
  }

  @Test
  void connectionsRunTezQueriesAndFetchTasksSideBySide() throws Exception {
    int clients = 4;
    List<Callable<Void>> sessions = new ArrayList<>();
    for (int i = 0; i < clients; i++) {
      int number = i;
      sessions.add(
          () -> {
            try (Client client = server.connect("analyst")) {
              client.run("set probedecode.enabled=" + (number > 0));
              for (int round = 0; round < 2; round++) {
                client.join(number + round);
                for (int id = 0; id < 3; id++) {
                  client.lookUp(number * 20_000 + round * 7 + id);
                }
              }
            }
            return null;
          });
    }
    Usage before = server.usage();
    ExecutorService threads = Executors.newFixedThreadPool(clients);
    for (Future<Void> session : threads.invokeAll(sessions)) {
      session.get();
    }
    threads.shutdown();
    // Three clients have it on. Each of their joins could drop 90% of the rows, each lookup all.
    assertThat(server.usage().rowsDropped() - before.rowsDropped())
        .isBetween(3L * 2 * Server.ROWS * 35 / 10, 3L * 2 * Server.ROWS * 4);
  }

  @Test
  void cancellingStopsAFetchTask() throws Exception {
    try (Client client = server.connect("analyst")) {
      client.cancelFetchTask(server);
      client.lookUp(5);
    }
  }

  /** The scan drops every row, so it never returns to the loop in which Hive looks for an abort. */
  @Test
  void cancellingStopsTheTasksOfATezQuery() throws Exception {
    try (Client client = server.connect("analyst")) {
      client.cancelTezQuery(server);
      client.join(5);
    }
  }

  @Test
  void aClientThatGoesAwayLeavesNoFileOpen() throws Exception {
    Client client = server.connect("analyst");
    client.startReading();
    assertThat(server.usage().openTables()).isPositive();
    client.vanish();
    server.await("no open table", usage -> usage.openTables() == 0);
  }

  @Test
  void aDamagedFileFailsOnlyItsQuery() throws Exception {
    try (Client client = server.connect("analyst")) {
      assertThatThrownBy(() -> client.run("select id from damaged where item = 3"))
          .hasStackTraceContaining("damaged/000000_0");
      client.lookUp(3);
    }
    server.await("no open table", usage -> usage.openTables() == 0);
  }

  @Test
  void setAndResetStayWithinTheirConnection() throws Exception {
    try (Client off = server.connect("analyst");
        Client on = server.connect("analyst")) {
      off.run("set probedecode.enabled=false");
      assertThat(on.run("set probedecode.enabled")).containsExactly("probedecode.enabled=true");
      // The Tez session opens with the switch off, and must not keep that value.
      assertThat(rowsDroppedBy(() -> off.join(1))).isZero();
      assertThat(rowsDroppedBy(() -> off.lookUp(1))).isZero();
      assertThat(rowsDroppedBy(() -> on.lookUp(1))).isEqualTo(Server.ROWS - 1);

      on.run("set probedecode.conditions.enabled=false");
      off.run("reset");
      assertThat(rowsDroppedBy(() -> off.join(1))).isGreaterThan(Server.ROWS / 2);
      assertThat(rowsDroppedBy(() -> on.lookUp(1))).isZero();

      on.run("reset probedecode.conditions.enabled");
      assertThat(rowsDroppedBy(() -> on.lookUp(1))).isEqualTo(Server.ROWS - 1);
    }
  }

  @Test
  void aMisspeltSettingFailsWithTheNearestName() throws Exception {
    try (Client client = server.connect("analyst")) {
      assertThatThrownBy(() -> client.run("set probedecode.enable=false"))
          .hasMessageContaining("Did you mean probedecode.enabled?");
    }
  }

  @Test
  void theWhitelistAllowsTheSwitchesAndNothingElse() throws Exception {
    try (Client client = server.connect("analyst")) {
      for (Setting setting : Setting.values()) {
        String set = "set " + setting.key() + "=" + setting.defaultText();
        if (setting.isSwitch()) {
          client.run(set);
        } else {
          assertThatThrownBy(() -> client.run(set)).hasMessageContaining("Cannot modify");
        }
      }
    }
  }

  @Test
  void theResultsCacheServesAnotherConnectionWithoutAScan() throws Exception {
    try (Client first = server.connect("analyst");
        Client second = server.connect("analyst")) {
      for (Client client : List.of(first, second)) {
        client.run("set hive.query.results.cache.nontransactional.tables.enabled=true");
      }
      assertThat(rowsDroppedBy(() -> first.join(9))).isPositive();
      assertThat(rowsDroppedBy(() -> second.join(9))).isZero();
      assertThat(rowsDroppedBy(() -> second.join(8))).isPositive();
    }
  }

  @Test
  void grantsHoldForScansAndForAnswersFromTheFooter() throws Exception {
    try (Client guest = server.connect("guest")) {
      long rowsRead = server.usage().rowsRead();
      for (String sql :
          List.of("select note from sales where id = 1", "select max(id) from sales")) {
        assertThatThrownBy(() -> guest.run(sql)).hasMessageContaining("Permission denied");
      }
      assertThat(server.usage().rowsRead()).isEqualTo(rowsRead);
      String sql = "select count(*), max(item) from cheap_sales";
      assertThat(rowsDroppedBy(() -> assertThat(guest.run(sql)).containsExactly("2000\t1")))
          .isEqualTo(Server.ROWS - 2000);
    }
  }
}
