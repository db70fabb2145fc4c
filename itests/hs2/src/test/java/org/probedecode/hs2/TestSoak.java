// SPDX-License-Identifier: Apache-2.0

package org.probedecode.hs2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Mixed queries for minutes, under which the server must level off. See dev-support/soak. */
@EnabledIfSystemProperty(named = "soak.queries", matches = "\\d+")
class TestSoak {
  private static final int ROUNDS = 5;
  private static final int CLIENTS = 4;

  /** Caches and thread pools fill during these rounds. */
  private static final int WARM_ROUNDS = 2;

  @Test
  void threadsHandlesAndHeapLevelOff() throws Exception {
    Server server = Server.get();
    int queries = Integer.getInteger("soak.queries") / ROUNDS / CLIENTS;
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    List<Client> clients = new ArrayList<>();
    for (int i = 0; i < CLIENTS; i++) {
      clients.add(server.connect("analyst"));
    }
    List<Usage> usages = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      List<Callable<Void>> work = new ArrayList<>();
      for (Client client : clients) {
        Random random = new Random((long) round * CLIENTS + work.size());
        work.add(
            () -> {
              for (int i = 0; i < queries; i++) {
                runOne(server, client, random);
              }
              return null;
            });
      }
      for (Future<Void> done : threads.invokeAll(work)) {
        done.get();
      }
      clients.get(0).cancelFetchTask(server);
      clients.get(0).cancelTezQuery(server);
      usages.add(server.usage());
      int sent = (round + 1) * queries * CLIENTS;
      System.out.printf(
          "%d queries: %s; see %s%n",
          sent, usages.get(round), server.dump("after-" + sent + ".txt"));
    }
    threads.shutdown();

    // The margins are far below a thread, a handle or a reader's buffers for each query of a kind.
    Usage warm = usages.get(WARM_ROUNDS - 1);
    Usage last = usages.get(ROUNDS - 1);
    assertThat(last.rowsDropped()).isGreaterThan(warm.rowsDropped());
    assertThat(last.threads()).isLessThan(warm.threads() + 15);
    assertThat(last.handles()).isLessThan(warm.handles() + 15);
    assertThat(last.heapBytes()).isLessThan(warm.heapBytes() + (16 << 20));
  }

  private static void runOne(Server server, Client client, Random random) throws Exception {
    switch (random.nextInt(20)) {
      case 0, 1 -> client.join(random.nextInt(10));
      case 2 ->
          assertThatThrownBy(() -> client.run("select missing from sales"))
              .hasMessageContaining("missing");
      case 3, 4 ->
          assertThatThrownBy(() -> client.run("select id from damaged where item = 3"))
              .hasStackTraceContaining("damaged/000000_0");
      case 5, 6 -> {
        client.startReading().close();
        client.run("reset hive.fetch.task.caching");
      }
      case 7 -> {
        Client other = server.connect("analyst");
        other.startReading();
        other.vanish();
      }
      case 8, 9 -> assertThat(client.run("select * from sales where item = 7 limit 5")).hasSize(5);
      default -> client.lookUp(random.nextInt(Server.ROWS));
    }
  }
}
