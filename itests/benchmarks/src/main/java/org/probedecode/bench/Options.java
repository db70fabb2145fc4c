// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.probedecode.bench.engine.Contest;
import org.probedecode.bench.engine.Engine;
import org.probedecode.bench.engine.Runner;
import org.probedecode.bench.query.Query;
import org.probedecode.bench.timing.Trial;
import picocli.CommandLine.Option;

/** The options of the benchmarks that warm up and then repeat each measurement. */
public final class Options extends Workspace {
  @Option(
      names = {"-e", "--engines"},
      split = ",",
      paramLabel = "NAME",
      description = {
        "Any of stock, off (no probes or conditions), on, orc, duckdb.",
        "Default: all for the nine queries, the first three for pass rates,",
        "stock,on,duckdb for the lake, else stock,on."
      })
  private List<Engine> engines = List.of();

  @Option(
      names = {"-r", "--repetitions"},
      paramLabel = "N",
      converter = Positive.class,
      description = "Measured runs of each query on each engine. Default: ${DEFAULT-VALUE}.")
  private int repetitions = 3;

  @Option(
      names = "--stock-repetitions",
      paramLabel = "N",
      converter = Positive.class,
      description =
          "The most runs on stock, which takes most of the time. Default: ${DEFAULT-VALUE}.")
  private int stockRepetitions = 2;

  @Option(
      names = "--warmup",
      paramLabel = "SECONDS",
      description = "Unmeasured time for each query on each engine. Default: ${DEFAULT-VALUE}.")
  private double warmUpSeconds = 3;

  @Option(
      names = "--copies",
      paramLabel = "N",
      converter = Positive.class,
      description = "Times that the fact table's files are linked. Default: ${DEFAULT-VALUE}.")
  private int copies = 8;

  /** The engines asked for, or else the given ones, with the baseline first. */
  public List<Engine> enginesOr(List<Engine> defaults) {
    return engines.isEmpty() ? defaults : engines.stream().distinct().sorted().toList();
  }

  public int repetitions() {
    return repetitions;
  }

  public double warmUpSeconds() {
    return warmUpSeconds;
  }

  public int copies() {
    return copies;
  }

  /** Measures a query on some engines. */
  public Contest measure(Runner runner, List<Engine> players, Query query)
      throws IOException, SQLException {
    int together = Math.min(repetitions, stockRepetitions);
    return new Contest(runner, query)
        .play(players, together)
        .play(players.stream().filter(e -> e != Engine.STOCK).toList(), repetitions - together);
  }

  /**
   * Has each engine run the queries in turn, so that its code has met them all when it compiles.
   */
  public void warmUp(String name, Runner runner, List<Engine> engines, List<Query> queries)
      throws IOException, SQLException {
    for (Engine engine : engines) {
      System.err.println(name + ": warming up " + engine.title());
      warmUp(runner, engine, queries, warmUpSeconds * queries.size());
    }
  }

  /** Has one engine run the queries in turn for so long. DuckDB has nothing to compile. */
  public static void warmUp(Runner runner, Engine engine, List<Query> queries, double seconds)
      throws IOException, SQLException {
    Iterator<Query> inTurn = Stream.generate(() -> queries).flatMap(List::stream).iterator();
    Trial next = () -> runner.run(engine, inTurn.next()).lap();
    next.warmUp(engine == Engine.DUCKDB ? Math.min(seconds, Double.MIN_VALUE) : seconds);
  }
}
