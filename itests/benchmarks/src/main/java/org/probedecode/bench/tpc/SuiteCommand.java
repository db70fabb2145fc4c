// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.tpc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.probedecode.bench.Positive;
import org.probedecode.bench.Profiler;
import org.probedecode.bench.Workspace;
import org.probedecode.bench.data.DataFolder;
import org.probedecode.bench.engine.Contest;
import org.probedecode.bench.engine.Dataset;
import org.probedecode.bench.engine.Engine;
import org.probedecode.bench.engine.Runner;
import org.probedecode.bench.engine.SpeedUps;
import org.probedecode.bench.query.Query;
import org.probedecode.bench.report.Report;
import org.probedecode.bench.report.Table;
import org.probedecode.bench.timing.Clock;
import org.probedecode.cli.hive.QueryException;
import org.probedecode.cli.sql.Agreement;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the queries of a TPC suite on stock and on ProbeDecode, at each map join threshold. */
abstract class SuiteCommand implements Callable<Integer> {
  private static final double DEARER = 1 / 1.03;

  @Mixin private Workspace workspace = new Workspace();

  @Option(
      names = {"-q", "--queries"},
      split = ",",
      paramLabel = "N",
      description = "Such as 3,10-15, and in TPC-DS 14a. Default: all.")
  private List<String> names = List.of();

  @Option(
      names = {"-m", "--map-join-mb"},
      split = ",",
      paramLabel = "MB",
      converter = Positive.class,
      description = "Map join thresholds to run at, such as 10,200. Default: 10, as in Hive.")
  private List<Integer> thresholds = List.of(10);

  @Option(
      names = {"-r", "--repetitions"},
      paramLabel = "N",
      converter = Positive.class,
      description = "Runs of each query each way. Default: ${DEFAULT-VALUE}.")
  private int repetitions = 1;

  @Option(
      names = "--recheck",
      paramLabel = "N",
      description =
          "More runs for a query that is over 3%% dearer than stock. Default: ${DEFAULT-VALUE}.")
  private int recheck = 2;

  @Option(names = "--plans-only", description = "Only compile, and report which scans are probed.")
  private boolean plansOnly;

  @Option(names = "--answers-only", description = "Leave out the plans.")
  private boolean answersOnly;

  @Option(names = "--generate-only", description = "Make the tables of the queries, and run none.")
  private boolean generateOnly;

  /** The named queries, or all if there is no name. */
  abstract List<Query> queries(List<String> names);

  abstract Dataset dataset(DataFolder data);

  @Override
  public Integer call() throws IOException, SQLException {
    List<Query> queries = queries(names);
    if (plansOnly && answersOnly) {
      throw new IllegalArgumentException("--plans-only and --answers-only leave nothing to do");
    }
    Dataset dataset = dataset(workspace.data());
    dataset.generateFor(queries);
    if (generateOnly) {
      return 0;
    }
    Report report = workspace.report(dataset.name());
    for (int megabytes : thresholds) {
      report.paragraph("Map joins up to " + megabytes + " MB.");
      Map<String, String> threshold =
          Map.of(
              "hive.auto.convert.join.noconditionaltask.size",
              Long.toString(megabytes * 1_000_000L));
      Path plans = workspace.output("plans").resolve(dataset.name() + "-" + megabytes + "mb");
      try (Profiler profiler = workspace.profiler(plans.getFileName().toString())) {
        run(workspace.engines().over(dataset.with(threshold)), queries, plans, report);
        profiler.save();
      }
    }
    return report.finish();
  }

  private void run(Runner runner, List<Query> queries, Path plans, Report report)
      throws IOException, SQLException {
    ProbeCoverage coverage = new ProbeCoverage();
    List<Contest> contests = new ArrayList<>();
    for (Query query : queries) {
      try {
        if (!answersOnly) {
          coverage.add(query.name(), explain(runner, query, plans));
        }
        if (!plansOnly) {
          contests.add(compare(runner, query, report));
        }
      } catch (QueryException | SQLException e) {
        report.failure(query.name() + ", " + e.getMessage());
      }
    }
    if (!contests.isEmpty()) {
      write(report, contests);
    }
    if (!answersOnly) {
      coverage.write(report);
    }
  }

  private static List<String> explain(Runner runner, Query query, Path plans)
      throws IOException, SQLException {
    Query explain = new Query(query.name(), "EXPLAIN VECTORIZATION DETAIL " + query.sql());
    List<String> plan =
        runner.run(Engine.ON, explain).answer().rows().stream()
            .map(row -> String.join("\t", row))
            .toList();
    Files.write(Files.createDirectories(plans).resolve(query.name() + ".txt"), plan);
    return plan;
  }

  private Contest compare(Runner runner, Query query, Report report)
      throws IOException, SQLException {
    Contest contest = new Contest(runner, query);
    // Whichever runs first may find the files outside the page cache. Let that be us.
    List<Engine> order = List.of(Engine.ON, Engine.STOCK);
    contest.play(order, repetitions);
    if (contest.cpuSpeedUp() < DEARER) {
      contest.play(order, recheck);
    }
    System.err.println(String.join("  ", row(contest)));
    if (contest.agreement() == Agreement.DIFFERENT) {
      report.failure(contest.complaint());
    }
    return contest;
  }

  private static void write(Report report, List<Contest> contests) throws IOException {
    Table table =
        new Table(
            List.of(
                "Query",
                "Stock",
                "ProbeDecode",
                "Speed-up",
                "Speed-up, elapsed",
                "Rows dropped",
                "Answer"));
    Map<Agreement, Integer> verdicts = new TreeMap<>();
    for (Contest contest : contests) {
      table.add(row(contest));
      verdicts.merge(contest.agreement(), 1, Integer::sum);
    }
    report.section(
        "Task CPU", "Milliseconds; where a query ran again, the median ± half the range.", table);
    List<String> dearer =
        contests.stream().filter(c -> c.cpuSpeedUp() < DEARER).map(Contest::name).toList();
    report.paragraph(
        "Over %s statements. Task CPU: %s. Elapsed: %s. Whole process: %s. Over 3%% dearer than stock: %s. Answers: %s."
            .formatted(
                contests.size(),
                new SpeedUps(contests, Clock.CPU, Engine.ON, Engine.STOCK),
                new SpeedUps(contests, Clock.ELAPSED, Engine.ON, Engine.STOCK),
                new SpeedUps(contests, Clock.PROCESS, Engine.ON, Engine.STOCK),
                dearer.isEmpty() ? "none" : String.join(", ", dearer),
                String.join(
                    ", ",
                    verdicts.entrySet().stream()
                        .map(e -> e.getValue() + " " + e.getKey())
                        .toList())));
  }

  private static List<String> row(Contest contest) {
    Engine ours = Engine.ON;
    return List.of(
        contest.name(),
        contest.cpu(Engine.STOCK).toString(),
        contest.cpu(ours).toString(),
        Table.times(contest.cpuSpeedUp()),
        Table.times(contest.elapsedSpeedUp()),
        "%,d (%s)".formatted(contest.latest(ours).rowsDropped(), contest.dropped()),
        contest.verdict());
  }
}
