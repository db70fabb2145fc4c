// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.probedecode.bench.engine.Contest;
import org.probedecode.bench.engine.SpeedUpChart;
import org.probedecode.bench.filters.FilterBenchmark;
import org.probedecode.bench.io.IoBenchmark;
import org.probedecode.bench.jmh.JmhCommand;
import org.probedecode.bench.lake.ClicksCommand;
import org.probedecode.bench.lake.DailyCommand;
import org.probedecode.bench.lake.LakeCommand;
import org.probedecode.bench.lake.WritesCommand;
import org.probedecode.bench.report.Report;
import org.probedecode.bench.report.SummaryChart;
import org.probedecode.bench.scaling.ScalingBenchmark;
import org.probedecode.bench.scan.PagesBenchmark;
import org.probedecode.bench.scan.ScanBenchmark;
import org.probedecode.bench.star.StarBenchmark;
import org.probedecode.bench.tpc.TpcdsCommand;
import org.probedecode.bench.tpc.TpchCommand;
import org.probedecode.cli.hive.QueryException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The commands of {@code dev-support/benchmark}. */
@Command(
    name = "benchmark",
    subcommands = {
      DailyCommand.class,
      ClicksCommand.class,
      WritesCommand.class,
      LakeCommand.class,
      TpcdsCommand.class,
      TpchCommand.class,
      JmhCommand.class,
      IoBenchmark.class,
      PagesBenchmark.class,
      FilterBenchmark.class,
      ScalingBenchmark.class
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    // Until embedded Hive takes the log over, the writers and readers would print on the console.
    Configurator.setRootLevel(Level.ERROR);
    int status = 1;
    try {
      status =
          new CommandLine(new Main())
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setUsageHelpWidth(100)
              .setExecutionExceptionHandler(Main::explain)
              .execute(args);
    } catch (Error e) {
      e.printStackTrace(System.err);
    }
    System.exit(status); // Tez leaves threads behind.
  }

  @Command(description = "Runs TPC-DS star joins on stock Hive, ProbeDecode, ORC and DuckDB.")
  int star(@Mixin Options options, @Mixin StarBenchmark star) throws IOException, SQLException {
    Report report = options.report("star");
    star.run(options, report);
    return report.finish();
  }

  @Command(description = "Reads store_sales with each reader, then joins it at several pass rates.")
  int scan(@Mixin Options options, @Mixin ScanBenchmark scan) throws IOException, SQLException {
    Report report = options.report("scan");
    scan.run(options, report);
    return report.finish();
  }

  @Command(description = "Runs star and scan in one JVM, and draws speed-up.svg.")
  int all(@Mixin Options options, @Mixin StarBenchmark star, @Mixin ScanBenchmark scan)
      throws IOException, SQLException {
    Report report = options.report("all");
    List<Contest> byQuery = star.run(options, report);
    List<Contest> byPassRate = scan.run(options, report);
    Path chart = options.output("speed-up.svg");
    Files.writeString(chart, SpeedUpChart.draw(byPassRate, byQuery));
    System.err.println("Wrote " + chart);
    return report.finish();
  }

  @Command(description = "Prints the chart of the first table of a page, in SVG.")
  int chart(@Parameters(paramLabel = "PAGE") Path page) throws IOException {
    System.out.print(SummaryChart.draw(Files.readAllLines(page)));
    return 0;
  }

  private static int explain(Exception e, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    if (e instanceof IllegalArgumentException
        || e instanceof QueryException
        || e instanceof SQLException) {
      command.getErr().println("benchmark: " + e.getMessage());
    } else if (e instanceof IOException) {
      command.getErr().println("benchmark: " + e);
    } else {
      throw e;
    }
    return 2;
  }
}
