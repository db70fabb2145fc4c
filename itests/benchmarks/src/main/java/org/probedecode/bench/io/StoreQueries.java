// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.commons.io.FileUtils;
import org.probedecode.bench.Workspace;
import org.probedecode.bench.report.Report;
import org.probedecode.bench.report.Samples;
import org.probedecode.bench.report.Table;
import org.probedecode.cli.hive.DaemonMode;
import org.probedecode.cli.hive.EmbeddedHive;
import org.probedecode.cli.hive.QueryResult;
import org.probedecode.cli.hive.RemoteFileSystem;
import org.probedecode.cli.hive.RemoteFileSystem.Traffic;

/** Queries on Hive over {@link RemoteFileSystem}, beside the stock reader, in elapsed time. */
final class StoreQueries {
  private static final int ROUNDS = 3;

  /** The default of {@code hive.llap.io.allocator.alloc.max}. */
  private static final int LLAP_BUFFER_BYTES = 16 << 20;

  private enum Mode {
    TASKS,
    FETCH,
    /** Each run starts with empty caches. */
    COLD_LLAP
  }

  /** A query, in which {@code %s} stands for its table. */
  private record Case(String title, StoreTable table, String sql, Mode mode) {
    Case(String title, StoreTable table, String sql) {
      this(title, table, sql, Mode.TASKS);
    }
  }

  private record Outcome(List<String> rows, double seconds, double cpuSeconds, Traffic traffic) {}

  private static final List<Case> CASES =
      List.of(
          new Case(
              "Fetch task, 101 columns, 0.2% of the rows",
              StoreTable.WIDE, "select * from %s where c1 < " + StoreTable.BOUND / 500, Mode.FETCH),
          new Case(
              "Fetch task, 300 columns, limit 10",
              StoreTable.WIDER,
              "select * from %s limit 10",
              Mode.FETCH),
          new Case(
              "101 columns, four survivors",
              StoreTable.WIDE,
              LongStream.of(9000, 35_000, 68_000, 99_000)
                  .mapToObj(row -> Long.toString(StoreTable.value(row, 1)))
                  .collect(Collectors.joining(", ", "select * from %s where c1 in (", ")"))),
          new Case("101 columns, top 10", StoreTable.WIDE, "select * from %s order by c1 limit 10"),
          new Case(
              "Row groups of 4 MB, top 100",
              StoreTable.SHORT_GROUPS,
              "select * from %s order by c1 limit 100"),
          new Case(
              "Row groups of 4 MB, one key, Bloom filters",
              StoreTable.SHORT_GROUPS,
              "select * from %s where c1 = " + StoreTable.value(777_777, 1)),
          new Case(
              "LLAP with a cold cache, 60 columns, 90% of the rows",
              StoreTable.SIXTY_COLUMNS,
              "select %s from %%s where c1 > %d"
                  .formatted(
                      StoreTable.SIXTY_COLUMNS.eachColumn("max(c%d)", ", "), StoreTable.BOUND / 10),
              Mode.COLD_LLAP),
          fullScan("Full scan, row groups of 4 MB", StoreTable.SHORT_GROUPS),
          fullScan("Full scan, two files, row groups of 32 MB", StoreTable.LONG_GROUPS),
          fullScan("Full scan, 24 files of 5 MB", StoreTable.MEDIUM_FILES),
          fullScan("Full scan, 60 small files", StoreTable.SMALL_FILES),
          new Case(
              "Fetch task, 60 small files, 0.2% of the rows",
              StoreTable.SMALL_FILES,
              "select * from %s where c1 < " + StoreTable.BOUND / 500,
              Mode.FETCH));

  private final EmbeddedHive hive;
  private final Map<String, String> settings;

  private StoreQueries(EmbeddedHive hive, Map<String, String> settings) {
    this.hive = hive;
    this.settings = settings;
  }

  private static Case fullScan(String title, StoreTable table) {
    return new Case(title, table, "select max(" + table.eachColumn("c%d", " + ") + ") from %s");
  }

  static void report(Workspace workspace, Report report) throws IOException {
    Path data = workspace.data().root().resolve("store");
    Path work = workspace.output("embedded-hive");
    FileUtils.deleteDirectory(work.toFile());
    try (EmbeddedHive hive = EmbeddedHive.start(work, RemoteFileSystem.withDelays())) {
      for (StoreTable table : StoreTable.values()) {
        Path folder = table.folderIn(data);
        String create = "create external table %s (%s) stored as parquet location '%s'";
        String columns = table.eachColumn("c%d bigint", ", ");
        hive.run(create.formatted(table.tableName(), columns, RemoteFileSystem.pathOf(folder)));
        hive.run(create.formatted("local_" + table.tableName(), columns, folder.toUri()));
      }
      new StoreQueries(hive, workspace.settings()).measure(report);
    }
  }

  private void measure(Report report) throws IOException {
    // The JIT compiler warms up on local files, where nothing waits.
    for (Case query : CASES) {
      run(query, "local_", false);
      run(query, "local_", true);
    }
    Table table =
        new Table(
            List.of(
                "Query",
                "Stock ms",
                "Requests",
                "MB",
                "Our ms",
                "Requests",
                "MB",
                "Speed-up",
                "Our ms, local file",
                "Our task CPU ms"));
    List<Double> speedUps = new ArrayList<>();
    double stockTotal = 0;
    double ourTotal = 0;
    for (Case query : CASES) {
      Outcome stock = run(query, "", false);
      Outcome ours = median(query, "");
      if (stock.rows().isEmpty() || !stock.rows().equals(ours.rows())) {
        report.failure(query.title() + ": the answers differ, or are empty");
      }
      speedUps.add(stock.seconds() / ours.seconds());
      stockTotal += stock.seconds();
      ourTotal += ours.seconds();
      List<String> row = new ArrayList<>(List.of(query.title()));
      for (Outcome side : List.of(stock, ours)) {
        row.add(millis(side.seconds()));
        row.add(ReaderTraffic.number(side.traffic().requests()));
        row.add(ReaderTraffic.number(Math.round(side.traffic().bytes() / 1e6)));
      }
      row.add(Table.times(stock.seconds() / ours.seconds()));
      row.add(millis(run(query, "local_", true).seconds()));
      row.add(millis(ours.cpuSeconds()));
      table.add(row);
    }
    report.section(
        "Queries on an object store",
        "A request waits 30 ms, and a stream carries 80 MB/s. Elapsed times, from compiling to the"
            + " last row: one run with ProbeDecode off, and the median of %d.".formatted(ROUNDS)
            + " Total: %s. Geometric mean: %s."
                .formatted(
                    Table.times(stockTotal / ourTotal),
                    Table.times(Samples.geometricMean(speedUps))),
        table);
  }

  private Outcome median(Case query, String prefix) throws IOException {
    List<Outcome> outcomes = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      outcomes.add(run(query, prefix, true));
    }
    outcomes.sort(Comparator.comparingDouble(Outcome::seconds));
    return outcomes.get(ROUNDS / 2);
  }

  private Outcome run(Case query, String prefix, boolean ours) throws IOException {
    Map<String, String> all = new HashMap<>(settings);
    if (query.mode() == Mode.FETCH) {
      all.put("hive.fetch.task.conversion", "more");
    }
    all.put("probedecode.enabled", Boolean.toString(ours));
    String sql = query.sql().formatted(prefix + query.table().tableName());
    List<QueryResult> results = new ArrayList<>();
    Traffic traffic;
    DaemonMode daemon = query.mode() == Mode.COLD_LLAP ? new DaemonMode(LLAP_BUFFER_BYTES) : null;
    try (daemon) {
      traffic = RemoteFileSystem.meter(() -> results.add(hive.run(sql, all)));
    }
    QueryResult result = results.get(0);
    return new Outcome(
        result.rows().stream().sorted().toList(),
        result.elapsed().toNanos() / 1e9,
        result.taskCpu().toNanos() / 1e9,
        traffic);
  }

  private static String millis(double seconds) {
    return ReaderTraffic.number(Math.round(seconds * 1000));
  }
}
