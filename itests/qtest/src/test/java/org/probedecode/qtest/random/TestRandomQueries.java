// SPDX-License-Identifier: Apache-2.0

package org.probedecode.qtest.random;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.probedecode.cli.hive.QueryException;
import org.probedecode.cli.hive.QueryResult;
import org.probedecode.cli.hive.RemoteFileSystem;
import org.probedecode.cli.sql.Answers;
import org.probedecode.qtest.SharedHive;

/**
 * Compares the product with stock Hive on random schemas, files and queries. Each seed gives one
 * star and its queries; {@code -Drandom.seed} is the first seed and {@code -Drandom.stars} their
 * number.
 */
class TestRandomQueries {
  private static final int QUERIES_PER_STAR = Integer.getInteger("random.queries", 8);

  /** More queries for each star, whose joins shuffle. */
  private static final int SHUFFLED_PER_STAR = Integer.getInteger("random.shuffled", 2);

  /** And more that group by several keys. */
  private static final int GROUPED_PER_STAR = Integer.getInteger("random.grouped", 2);

  private static final Map<String, String> NO_RUNTIME_FILTERS =
      Map.of("probedecode.semijoin.enabled", "false");
  private static final Map<String, String> STOCK = Map.of("probedecode.enabled", "false");
  private static final Map<String, String> ROW_MODE =
      Map.of(
          "probedecode.enabled",
          "false",
          "hive.vectorized.execution.enabled",
          "false",
          "hive.optimize.index.filter",
          "false");

  private final List<String> differences = new ArrayList<>();
  private final List<String> unanswered = new ArrayList<>();
  private int withRows;
  private int withJoinDrops;
  private int withColumnarJoins;
  private int withRuntimeFilterDrops;
  private int stockFaults;
  private int onObjectStore;
  private int withOverlap;

  @Test
  void answersAgree() {
    long first = Long.getLong("random.seed", 1);
    int stars = Integer.getInteger("random.stars", 4);
    for (long seed = first; seed < first + stars; seed++) {
      long current = seed;
      SharedHive.inDatabase(
          "random_" + Long.toUnsignedString(seed),
          () -> forEachQuery(current, query -> check(current, query)));
    }
    int queries = stars * (QUERIES_PER_STAR + GROUPED_PER_STAR);
    System.out.printf(
        "%d random queries: %d returned rows, %d dropped rows by a join, %d met a fault of stock Hive's vectorization, %d were not compared, since no mode of Hive runs them%n",
        queries, withRows, withJoinDrops, stockFaults, unanswered.size());
    System.out.printf(
        "%d more with shuffles: %d dropped rows by a runtime filter%n",
        stars * SHUFFLED_PER_STAR, withRuntimeFilterDrops);
    System.out.printf(
        "%d of all on an object store: %d had pages fetched by other threads%n",
        onObjectStore, withOverlap);
    assertThat(differences).isEmpty();
    assertThat(withOverlap)
        .as("queries whose requests overlapped")
        .isGreaterThanOrEqualTo(onObjectStore / 4);
    assertThat(withRuntimeFilterDrops)
        .as("queries in which a runtime filter dropped rows")
        .isGreaterThanOrEqualTo(stars * SHUFFLED_PER_STAR / 8);
    assertThat(unanswered)
        .as("queries that Hive cannot run")
        .hasSizeLessThanOrEqualTo(queries / 16);
    assertThat(withRows).as("queries that returned rows").isGreaterThanOrEqualTo(queries / 2);
    assertThat(withColumnarJoins)
        .as("queries with a join on a columnar copy")
        .isGreaterThanOrEqualTo(queries / 8);
    assertThat(withJoinDrops)
        .as("queries in which a join dropped rows")
        .isGreaterThanOrEqualTo(stars * QUERIES_PER_STAR / 4);
  }

  /** A query of a star. */
  record Query(RandomStar star, int number, String sql, Map<String, String> settings) {}

  /** Creates a star's tables in the current database, and hands on its queries one by one. */
  static void forEachQuery(long seed, Consumer<Query> action) {
    Dice dice = new Dice(seed);
    RandomStar star = new RandomStar(folderOf(seed), seed, dice);
    star.statements().forEach(SharedHive.hive()::run);
    RandomQueries queries = new RandomQueries(star, dice, TestRandomQueries::stockEvaluates);
    for (int i = 1; i <= QUERIES_PER_STAR + SHUFFLED_PER_STAR; i++) {
      boolean shuffled = i > QUERIES_PER_STAR;
      Map<String, String> settings = shuffled ? queries.shuffleSettings() : queries.settings();
      action.accept(
          new Query(star, i, shuffled ? queries.nextShuffled() : queries.next(), settings));
    }
  }

  private static Path folderOf(long seed) {
    return SharedHive.hive().workDir().resolve("random/" + seed);
  }

  private void check(long seed, Query query) {
    long overlapped = RemoteFileSystem.traffic().overlapped();
    Optional<String> difference =
        compare(query.sql, query.settings, query.number > QUERIES_PER_STAR);
    onObjectStore += query.star.isOnObjectStore() ? 1 : 0;
    withOverlap += RemoteFileSystem.traffic().overlapped() > overlapped ? 1 : 0;
    if (difference.isPresent()) {
      Path script = folderOf(seed).resolve("query" + query.number + ".sql");
      save(script, query.star, query.settings, query.sql);
      differences.add(
          "-Drandom.seed=%d: %s; see probedecode compare -f %s"
              .formatted(seed, difference.get(), script));
      // A long run should not keep this to itself until it ends.
      System.out.println(differences.get(differences.size() - 1));
    }
  }

  /** A call that fails on the first rows, as most of geometry and sketches do, compares nothing. */
  private static boolean stockEvaluates(String call) {
    Map<String, String> fetchTask = Map.of("hive.fetch.task.conversion", "more");
    // The optimizer rejects some calls only where it can simplify a test of them.
    String sql = "select %s, (%<s) is not null from fact f limit 20".formatted(call);
    return run(sql, fetchTask, STOCK).result != null;
  }

  /** Where we differ from stock Hive's vectorized answer, its row mode decides who is right. */
  private Optional<String> compare(String sql, Map<String, String> settings, boolean shuffled) {
    Run on = run(sql, settings, Map.of());
    Run off = run(sql, settings, STOCK);
    if (on.result == null && off.result == null) {
      // Two failures show nothing. If row mode has an answer, we owe it too.
      if (run(sql, settings, ROW_MODE).result != null) {
        return Optional.of("fails on and off, though row mode answers: " + on.failure);
      }
      unanswered.add(sql + ": " + on.failure);
      return Optional.empty();
    }
    Optional<String> difference = on.differenceFrom(off);
    if (difference.isPresent()
        && on.result != null
        && on.differenceFrom(run(sql, settings, ROW_MODE)).isEmpty()) {
      stockFaults++;
      difference = Optional.empty();
    }
    if (on.result == null) {
      return difference;
    }
    if (shuffled) {
      QueryResult without = run(sql, settings, NO_RUNTIME_FILTERS).result;
      withRuntimeFilterDrops += without != null && rowsLeft(on.result) < rowsLeft(without) ? 1 : 0;
    } else {
      // An aggregate of nothing is a row too, but shows no more than no row does.
      withRows +=
          on.result.rows().stream().anyMatch(row -> !row.matches("([12]\t)?0(\tNULL)+")) ? 1 : 0;
      withColumnarJoins += on.result.counter("ROWS_JOINED") > 0 ? 1 : 0;
      withJoinDrops +=
          on.result.rowsDropped() > on.result.counter("CONDITION_ROWS_DROPPED") ? 1 : 0;
    }
    return difference;
  }

  private static long rowsLeft(QueryResult result) {
    return result.rowsRead() - result.rowsDropped();
  }

  private static Run run(String sql, Map<String, String> settings, Map<String, String> mode) {
    Map<String, String> all = new HashMap<>(settings);
    all.putAll(mode);
    try {
      return new Run(SharedHive.hive().run(sql, all), null);
    } catch (QueryException e) {
      return new Run(null, e.getMessage());
    }
  }

  private static void save(Path script, RandomStar star, Map<String, String> settings, String sql) {
    List<String> statements = new ArrayList<>();
    BiConsumer<String, String> set = (name, value) -> statements.add("set " + name + "=" + value);
    RemoteFileSystem.withoutDelays().forEach(set);
    statements.addAll(star.statements());
    settings.forEach(set);
    statements.add(sql);
    try {
      Files.writeString(script, statements.stream().collect(joining(";\n", "", ";\n")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A result, or else the message of a failure. */
  private record Run(QueryResult result, String failure) {
    Optional<String> differenceFrom(Run off) {
      if (result != null && off.result != null) {
        return Answers.difference(off.result.rows(), result.rows());
      }
      return Optional.of(result == null ? "fails on: " + failure : "fails off: " + off.failure);
    }
  }
}
