// SPDX-License-Identifier: Apache-2.0

package org.probedecode.hs2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import org.apache.commons.lang3.reflect.FieldUtils;

/** One connection through the release's JDBC driver, and the things that users do with it. */
final class Client implements AutoCloseable {
  /** The reader would work on this for minutes, and pass no row. */
  private static final String SLOW =
      "from sales where levenshtein(repeat(note, 100), repeat('x', 300)) = 0";

  private final Connection connection;

  Client(Connection connection) {
    this.connection = connection;
  }

  /** Returns the rows, with tabs between their columns. */
  List<String> run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      List<String> rows = new ArrayList<>();
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          StringJoiner row = new StringJoiner("\t");
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(result.getString(i));
          }
          rows.add(row.toString());
        }
      }
      return rows;
    }
  }

  /** Runs a query that the server fetches itself, and checks its answer. */
  void lookUp(int id) throws SQLException {
    assertThat(run("select note, item from sales where id = " + id))
        .containsExactly("note " + id + "\t" + id % 100);
  }

  /** Runs a join on Tez, and checks its answer. */
  void join(int brand) throws SQLException {
    long sum = LongStream.range(0, Server.ROWS).filter(id -> id % 10 == brand).sum();
    assertThat(
            run(
                "select count(*), sum(id) from sales s join items i on s.item = i.item where brand = "
                    + brand))
        .containsExactly(Server.ROWS / 10 + "\t" + sum);
  }

  void cancelFetchTask(Server server) throws Exception {
    cancel(server, "select id " + SLOW, 0);
  }

  void cancelTezQuery(Server server) throws Exception {
    cancel(server, "select count(*) " + SLOW, 1);
  }

  /** Cancels a query once our reader is at work, and checks that it fails and that all stops. */
  private void cancel(Server server, String sql, int tasks) throws Exception {
    Statement statement = connection.createStatement();
    Future<Boolean> query = inBackground(() -> statement.execute(sql));
    server.await(
        "a reader at work", usage -> usage.readingThreads() > 0 && usage.runningTasks() == tasks);
    // The call to cancel waits for the DAG, which in the end would also stop by itself.
    Future<Void> request =
        inBackground(
            () -> {
              statement.cancel();
              assertThatThrownBy(query::get).hasMessageContaining("cancelled");
              // Only this makes the server interrupt a fetch task.
              statement.close();
              return null;
            });
    server.await("an idle server", Usage::isIdle);
    request.get();
  }

  private static <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  /** Takes the first rows of a fetch task whose reader stays open for more. */
  Statement startReading() throws SQLException {
    run("set hive.fetch.task.caching=false");
    Statement statement = connection.createStatement();
    assertThat(statement.executeQuery("select * from sales where item < 50").next()).isTrue();
    return statement;
  }

  /** Closes the socket without a word to the server, as the end of a process does. */
  void vanish() throws IOException, IllegalAccessException {
    ((Closeable) FieldUtils.readField(connection, "transport", true)).close();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
