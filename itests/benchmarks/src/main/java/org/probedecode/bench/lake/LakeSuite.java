// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.lake;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.probedecode.bench.Options;
import org.probedecode.bench.Profiler;
import org.probedecode.bench.data.DataFolder;
import org.probedecode.bench.data.DuckDb;
import org.probedecode.bench.data.LakeLayout;
import org.probedecode.bench.data.LakeTable;
import org.probedecode.bench.engine.Contest;
import org.probedecode.bench.engine.Dataset;
import org.probedecode.bench.engine.Engine;
import org.probedecode.bench.engine.Engines;
import org.probedecode.bench.engine.Runner;
import org.probedecode.bench.report.Report;
import org.probedecode.cli.hive.QueryException;
import picocli.CommandLine.Command;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** Runs a file of queries over the lake's tables. */
@Command(defaultValueProvider = LakeSuite.Defaults.class)
abstract class LakeSuite implements Callable<Integer> {
  /** Fewer queries than this share the warm-up of so many, since the JIT compiler needs as long. */
  private static final double LEAST_WARM_UPS = 12;

  private final String suite;
  private final String resource;

  @Mixin private Options options = new Options();

  @Option(
      names = {"-l", "--layouts"},
      split = ",",
      paramLabel = "NAME",
      description = "Writer and codec: any of ${COMPLETION-CANDIDATES}. Default: duckdb-snappy.")
  private List<LakeLayout> layouts = List.of(LakeLayout.DUCKDB_SNAPPY);

  @Option(
      names = {"-q", "--queries"},
      split = ",",
      paramLabel = "NAME",
      description = "Queries or groups, such as to-date,runtime. Default: all.")
  private List<String> names = List.of();

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "Take the queries from this file, in the format of lake/queries.sql.")
  private @Nullable Path file;

  @Option(names = "--generate-only", description = "Make the tables of the queries, and run none.")
  private boolean generateOnly;

  /** The lake has many queries, and its tables have their full size without links. */
  static final class Defaults implements IDefaultValueProvider {
    private static final Map<String, String> VALUES =
        Map.of("--stock-repetitions", "1", "--warmup", "0.5", "--copies", "1");

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
      return argument instanceof OptionSpec option ? VALUES.get(option.longestName()) : null;
    }
  }

  /**
   * @param suite the name of the report and of the profiles
   * @param resource the file of built-in queries
   */
  LakeSuite(String suite, String resource) {
    this.suite = suite;
    this.resource = resource;
  }

  List<Engine> defaultEngines() {
    return List.of(Engine.STOCK, Engine.ON, Engine.DUCKDB);
  }

  /** Returns what runs the suite's statements, given what runs any statement. */
  Runner runnerOf(Runner plain) {
    return plain;
  }

  @Override
  public Integer call() throws IOException, SQLException {
    String text = file == null ? LakeQuery.builtIn(resource) : Files.readString(file);
    List<LakeQuery> queries = LakeQuery.select(LakeQuery.parseAll(text), names);
    if (queries.isEmpty()) {
      throw new IllegalArgumentException(file + " has no line '-- query: GROUP/NAME'");
    }
    if (options.enginesOr(defaultEngines()).contains(Engine.ORC)) {
      throw new IllegalArgumentException("The lake is not available as ORC");
    }
    for (LakeLayout layout : layouts) {
      for (Dataset dataset : List.of(dataset(layout), samples(layout))) {
        dataset.generateFor(queries.stream().map(LakeQuery::query).toList());
      }
    }
    if (generateOnly) {
      return 0;
    }
    Report report = options.report(suite);
    report.paragraph("DuckDB " + DuckDb.version() + ", on one thread.");
    for (LakeLayout layout : layouts) {
      new LakeTables(run(layout, queries, report)).write(report, layout.toString());
    }
    return report.finish();
  }

  private Dataset dataset(LakeLayout layout) {
    DataFolder data = options.data();
    return new Dataset(
        "lake_" + layout.name(),
        LakeTable.tableNames(),
        name -> {
          LakeTable table = LakeTable.named(name);
          return data.linked(layout.table(data, table), table.isFact() ? options.copies() : 1);
        });
  }

  /** Warming up on the whole tables would take stock as long as the measured runs. */
  private Dataset samples(LakeLayout layout) {
    return new Dataset(
        "lake_sample_" + layout.name(),
        LakeTable.tableNames(),
        name -> layout.sample(options.data(), LakeTable.named(name)),
        Engines.AS_IF_LARGE);
  }

  /** A query that fails is reported, and the others still run. */
  private Map<LakeQuery, Contest> run(LakeLayout layout, List<LakeQuery> queries, Report report)
      throws IOException, SQLException {
    Runner runner = runnerOf(options.engines().over(dataset(layout)));
    Runner onSamples = runnerOf(options.engines().over(samples(layout)));
    double seconds = options.warmUpSeconds() * Math.max(1, LEAST_WARM_UPS / queries.size());
    List<LakeQuery> working = new ArrayList<>();
    for (LakeQuery query : queries) {
      System.err.println(layout + ": warming up on " + query.name());
      try {
        for (Engine engine : engines(query)) {
          Options.warmUp(onSamples, engine, List.of(query.query()), seconds);
        }
        working.add(query);
      } catch (QueryException | SQLException e) {
        report.failure(query.name() + ", " + e.getMessage());
      }
    }
    Map<LakeQuery, Contest> contests = new LinkedHashMap<>();
    try (Profiler profiler = options.profiler(suite + "-" + layout)) {
      for (LakeQuery query : working) {
        System.err.println(layout + ": " + query.name());
        try {
          contests.put(query, options.measure(runner, engines(query), query.query()));
        } catch (QueryException | SQLException e) {
          report.failure(query.name() + ", " + e.getMessage());
        }
      }
      profiler.save();
    }
    return contests;
  }

  private List<Engine> engines(LakeQuery query) {
    return options.enginesOr(
        Stream.concat(defaultEngines().stream(), query.alsoOn().stream())
            .distinct()
            .sorted()
            .toList());
  }
}
