// SPDX-License-Identifier: Apache-2.0

package org.probedecode.qtest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hive.common.util.HiveVersionInfo;
import org.probedecode.cli.hive.EmbeddedHive;
import org.probedecode.cli.hive.QueryException;
import org.probedecode.cli.hive.QueryResult;
import org.probedecode.cli.hive.RemoteFileSystem;
import org.probedecode.cli.sql.Answers;
import org.probedecode.cli.sql.SqlScript;
import org.probedecode.cli.sql.Statement;

/** One Hive session that runs q-files, each with its own database and its own settings. */
final class QTestSession {
  static final Map<String, String> STOCK = Map.of("probedecode.enabled", "false");

  private static final String MASK = "#### A masked pattern was here ####";

  private final Path module;
  private final EmbeddedHive hive;
  private final CounterLimit counterLimit = new CounterLimit();
  private int databases;

  /** Starts Hive with an empty warehouse under the target folder of {@code module}. */
  QTestSession(Path module) throws IOException {
    this(module, module.resolve("target/hive"));
  }

  /** Starts Hive in a work folder, which is emptied first. */
  QTestSession(Path module, Path work) throws IOException {
    this.module = module;
    // Hive's own tests run in this zone. It is not UTC, so a missing conversion shows.
    TimeZone.setDefault(TimeZone.getTimeZone("US/Pacific"));
    FileUtils.deleteDirectory(work.toFile());
    hive = EmbeddedHive.start(work, RemoteFileSystem.withoutDelays());
  }

  EmbeddedHive hive() {
    return hive;
  }

  static Path queries(Path module) {
    return module.resolve("src/test/queries");
  }

  /** Returns the names of all q-files. */
  static List<String> names(Path module) throws IOException {
    try (Stream<Path> files = Files.list(queries(module))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".q"))
          .sorted()
          .toList();
    }
  }

  /** Runs a q-file, and checks its output against its golden file or else overwrites that. */
  void runFile(String qfile, boolean overwrite) throws IOException {
    String output = run(qfile, SqlScript.read(queries(module).resolve(qfile)));
    Golden golden = new Golden(module, qfile, HiveVersionInfo.getVersion());
    if (overwrite) {
      golden.overwrite(output);
    } else {
      golden.check(output);
    }
  }

  /**
   * Runs statements, checks all that can be checked without a golden file, and returns the output.
   */
  String run(String name, List<Statement> statements) {
    StringBuilder output = new StringBuilder();
    String database = "qtest_" + databases++;
    inDatabase(
        database,
        () -> {
          for (Statement statement : statements) {
            List<String> lines;
            try {
              lines = execute(statement);
            } catch (AssertionError | QueryException e) {
              throw new AssertionError(name + ":" + statement.line() + ": " + e.getMessage(), e);
            }
            if (!statement.verb().equals("set") || !lines.isEmpty()) {
              output.append("PREHOOK: query: ").append(statement.sql()).append('\n');
            }
            lines.forEach(line -> output.append(mask(line, database)).append('\n'));
          }
        });
    return output.toString();
  }

  /** Runs work in a new database, whose folder is <code>${db}</code>, and undoes its settings. */
  void inDatabase(String database, Runnable work) {
    hive.isolated(
        () -> {
          hive.run("create database " + database);
          hive.run("use " + database);
          hive.run("set hivevar:db=" + hive.workDir().resolve("warehouse/" + database + ".db"));
          try {
            work.run();
          } finally {
            counterLimit.restore();
            hive.run("use default");
          }
        });
  }

  private List<String> execute(Statement statement) {
    Directives directives = new Directives(statement);
    String error = directives.error();
    if (error != null) {
      expectFailure(statement, Map.of(), error);
      if (statement.isQuery() && !directives.isStockFault()) {
        expectFailure(statement, STOCK, "");
      }
      return List.of("FAILED: " + error);
    }
    QueryResult on = runWithinCounterLimit(statement, directives);
    if (statement.isQuery() && !directives.isStockFault()) {
      compareWithStock(statement, on);
    }
    directives.checkCounters(on);
    List<String> lines = directives.keep(on.rows());
    if ((statement.isQuery() || statement.verb().equals("explain"))
        && lines.isEmpty() != directives.expectsNoRows()) {
      throw new AssertionError(
          lines.isEmpty()
              ? "no rows; say --! qt:empty if that is the point"
              : "rows, despite qt:empty");
    }
    return statement.isQuery() && !statement.isOrdered() ? lines.stream().sorted().toList() : lines;
  }

  /**
   * Runs a statement at Tez's default limit on counters. The limit is raised for the rest of the
   * file only if stock Hive exceeds it too, or if it has left no room for the expected counters.
   */
  private QueryResult runWithinCounterLimit(Statement statement, Directives directives) {
    try {
      QueryResult result = run(statement.sql(), Map.of());
      if (!statement.isQuery() || !directives.missesCountersIn(result)) {
        return result;
      }
    } catch (QueryException e) {
      if (!e.getMessage().contains(CounterLimit.EXCEEDED)) {
        throw e;
      }
      expectFailure(statement, STOCK, CounterLimit.EXCEEDED);
    }
    raiseCounterLimit();
    return run(statement.sql(), Map.of());
  }

  /** Lets {@link #run(String, Map)} take more counters, until the work in this database ends. */
  void raiseCounterLimit() {
    counterLimit.raise();
  }

  QueryResult run(String sql, Map<String, String> settings) {
    return hive.run(sql, counterLimit.addTo(settings));
  }

  private void compareWithStock(Statement statement, QueryResult on) {
    QueryResult off = run(statement.sql(), STOCK);
    if (off.rowsRead() != 0) {
      throw new AssertionError("our reader ran although it was switched off");
    }
    Answers.difference(off.rows(), on.rows())
        .ifPresent(
            difference -> {
              throw new AssertionError("the answer is not stock Hive's: " + difference);
            });
  }

  private void expectFailure(Statement statement, Map<String, String> settings, String message) {
    try {
      run(statement.sql(), settings);
    } catch (QueryException e) {
      if (e.getMessage().contains(message)) {
        return;
      }
      throw e;
    }
    throw new AssertionError(
        "expected a failure" + (settings.isEmpty() ? "" : " of stock Hive too"));
  }

  /** Hides what changes from run to run or between releases, such as size estimates. */
  private String mask(String line, String database) {
    return maskRun(line)
        .replace(database, "default")
        .replaceFirst("(Statistics: Num rows: ).*", "$1###Masked###");
  }

  /** Hides a line with a path, a time or a query's id. */
  String maskRun(String line) {
    return line.contains(hive.workDir().toString())
            || line.matches(".*(DagId|DagName|Time:|[a-z_]Time\\b|last_modified_).*")
        ? MASK
        : line;
  }
}
