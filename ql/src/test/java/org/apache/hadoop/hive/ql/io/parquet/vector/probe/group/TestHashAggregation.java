// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.group.Grouping.Call;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.probedecode.internal.predicate.BytesIndex;

/**
 * Drives Hive's vectorized GROUP BY operator with our aggregation and with its own, and compares
 * both with Hive's row-mode functions. {@code -Dgroup.seed} and {@code -Dgroup.rounds} give a
 * longer run.
 */
class TestHashAggregation {
  private static final long AMPLE = 512 << 20;
  private static final List<Call> COUNT = List.of(new Call("count", -1));

  private static Configuration conf(boolean ours) {
    Configuration conf = new Configuration(false);
    conf.setBoolean(Setting.GROUPING.key(), ours);
    return conf;
  }

  private static GroupByRun run(Grouping grouping, Configuration conf, long share)
      throws HiveException {
    return new GroupByRun(grouping, conf, share, true).feed().close(false);
  }

  private static List<String> functionsOf(TypeInfo type) {
    return type.getTypeName().matches(".*int|float|double|decimal.*|timestamp")
        ? List.of("count", "min", "max", "sum", "avg", "var_pop", "stddev_samp")
        : List.of("count", "min", "max");
  }

  static LongStream seeds() {
    return LongStream.iterate(Long.getLong("group.seed", 1), seed -> seed + 1)
        .limit(Integer.getInteger("group.rounds", 80));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomGroupingsGiveHivesAnswers(long seed) throws HiveException {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    // A flush changes what the order of rows decides, on stock Hive too.
    boolean flushes = random.nextInt(3) == 0;
    RandomInput maker = new RandomInput(random, !flushes);
    int keyCount = maker.pick(List.of(1, 1, 2, 2, 3, 5));
    int common = maker.pick(List.of(4, 300));
    List<Input.Column> columns = new ArrayList<>();
    List<Call> calls = new ArrayList<>(COUNT.subList(0, random.nextInt(2)));
    for (int c = 0, more = random.nextInt(4); c < keyCount + more; c++) {
      columns.add(
          maker.column(
              maker.pick(RandomInput.TYPES), maker.pick(List.of(1, 3, common, common, 2000))));
      for (int i = c < keyCount ? random.nextInt(4) / 3 : 2; i > 0; i--) {
        calls.add(new Call(maker.pick(functionsOf(columns.get(c).type())), c));
      }
    }
    List<Long> sets =
        random
            .longs(maker.pick(List.of(0, 0, 1, 2, 4)), 0, 1L << keyCount)
            .distinct()
            .boxed()
            .toList();
    Grouping grouping =
        new Grouping(maker.batches(columns, 1 + random.nextInt(16)), keyCount, sets, calls);
    Configuration conf = conf(true);
    if (flushes && random.nextBoolean()) {
      conf.setInt(ConfVars.HIVE_VECTORIZATION_GROUPBY_MAXENTRIES.varname, 10);
      conf.setInt(ConfVars.HIVE_GROUPBY_MAP_INTERVAL.varname, 10);
    }
    check(
        grouping,
        run(grouping, conf, flushes ? maker.pick(List.of(100, 150_000, 500_000)) : AMPLE),
        !flushes);
  }

  @Test
  void everyAggregateOfEveryTypeGivesHivesAnswers() throws HiveException {
    Set<Class<?>> met = new HashSet<>();
    RandomInput maker = new RandomInput(new Random(1), false);
    for (String type : RandomInput.TYPES) {
      Input.Column drawn = maker.column(type, 200);
      for (boolean decimal64 : new boolean[] {false, true}) {
        if (!decimal64 || type.matches("decimal\\((7|18),.*")) {
          List<Input.Column> columns =
              List.of(
                  maker.column("int", 9),
                  maker.column("string", 9),
                  new Input.Column(drawn.type(), decimal64, drawn.pool()));
          List<Call> calls =
              Stream.concat(
                      COUNT.stream(),
                      functionsOf(drawn.type()).stream().map(name -> new Call(name, 2)))
                  .toList();
          Grouping grouping =
              new Grouping(maker.batches(columns, 6), 2, List.of(0L, 1L, 3L), calls);
          GroupByRun run = run(grouping, conf(true), AMPLE);
          check(grouping, run, true);
          met.addAll(run.aggregateClasses());
        }
      }
    }
    assertThat(met).containsExactlyInAnyOrderElementsOf(Aggregate.hiveClasses());
  }

  @Test
  void setsThatShareNoKeyGetTablesOfTheirOwnOnTheWay() throws HiveException {
    RandomInput maker = new RandomInput(new Random(2), false);
    Input.Column wide = Input.ofKeys(500, 0, row -> 0).columns().get(0);
    List<Input.Column> columns = List.of(wide, wide, wide, maker.column("decimal(28,9)", 50));
    List<Input.Batch> batches = new ArrayList<>();
    Random random = new Random(3);
    for (int b = 0; b < 24; b++) {
      int[][] picks =
          columns.stream()
              .map(column -> random.ints(Rows.MAX, 0, column.pool().size()).toArray())
              .toArray(int[][]::new);
      batches.add(
          new Input.Batch(
              Rows.MAX,
              null,
              picks,
              Collections.nCopies(4, Input.Shape.VALUES).toArray(Input.Shape[]::new),
              0));
    }
    Grouping grouping =
        new Grouping(
            new Input(columns, batches),
            3,
            List.of(3L, 5L, 6L, 7L),
            List.of(new Call("sum", 3), new Call("max", 0)));
    check(grouping, run(grouping, conf(true), AMPLE), true);
  }

  @Test
  void aLateHugeValueGivesACubeNoTablesBeyondItsBudget() throws HiveException {
    Input.Column wide = Input.ofKeys(3000, 0, row -> 0).columns().get(0);
    Input.Column narrow = Input.ofKeys(3, 0, row -> 0).columns().get(0);
    Input.Column amounts =
        new Input.Column(
            TypeInfoFactory.getDecimalTypeInfo(38, 0),
            false,
            List.of(new HiveDecimalWritable("7"), new HiveDecimalWritable("1" + "0".repeat(30))));
    Random random = new Random(7);
    List<Input.Batch> batches = new ArrayList<>();
    for (int b = 0; b < 4; b++) {
      int[][] picks =
          IntStream.of(3000, 3, 3, 3, b < 3 ? 1 : 2)
              .mapToObj(bound -> random.ints(Rows.MAX, 0, bound).toArray())
              .toArray(int[][]::new);
      Input.Shape[] shapes = Collections.nCopies(5, Input.Shape.VALUES).toArray(Input.Shape[]::new);
      batches.add(new Input.Batch(Rows.MAX, null, picks, shapes, 0));
    }
    Grouping grouping =
        new Grouping(
            new Input(List.of(wide, narrow, narrow, narrow, amounts), batches),
            4,
            LongStream.range(0, 16).boxed().toList(),
            List.of(new Call("sum", 4)));
    GroupByRun run = new GroupByRun(grouping, conf(true), 3 << 20, true).feed();
    assertThat(run.rowsSent).as("a table beyond the budget is flushed").isZero();
    check(grouping, run.close(false), true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"decimal(38,0)", "decimal(28,9)"})
  void decimalsAreSummedWithoutKeys(String type) throws HiveException {
    RandomInput maker = new RandomInput(new Random(4), true);
    Grouping grouping =
        new Grouping(
            maker.batches(List.of(maker.column(type, 100)), 9),
            0,
            List.of(),
            List.of(new Call("sum", 0), new Call("avg", 0), new Call("count", 0)));
    check(grouping, run(grouping, conf(true), AMPLE), true);
  }

  /** Each value must be that of Hive's vectorized operator, or else that of its row mode. */
  private static void check(Grouping grouping, GroupByRun ours, boolean inOnePiece)
      throws HiveException {
    GroupByRun stock = run(grouping, conf(false), AMPLE);
    assertThat(ours.isOurs()).isTrue();
    assertThat(stock.isOurs()).isFalse();
    Map<List<Object>, List<Object>> actual = grouping.reduce(ours.rows);
    Map<List<Object>, List<Object>> vectorized = grouping.reduce(stock.rows);
    Map<List<Object>, List<Object>> rowMode = grouping.inRowMode();
    assertThat(actual.keySet().equals(vectorized.keySet())).as("the same keys").isTrue();
    if (inOnePiece) {
      assertThat(ours.rowsSent).isEqualTo(stock.rowsSent);
    }
    Map<Integer, Double> largest = new HashMap<>();
    IntFunction<Double> largestOf =
        c -> largest.computeIfAbsent(c, k -> grouping.input().columns().get(c).largest());
    actual.forEach(
        (key, values) -> {
          for (int a = 0; a < values.size(); a++) {
            Call call = grouping.calls().get(a);
            Object first = vectorized.get(key).get(a);
            Object second = rowMode.getOrDefault(key, vectorized.get(key)).get(a);
            if (!agree(call, largestOf, values.get(a), first)
                && !agree(call, largestOf, values.get(a), second)) {
              throw new AssertionError(
                  "%s of %s in %s is %s, not %s or %s"
                      .formatted(
                          call.function(),
                          grouping.arguments(call).stream()
                              .map(ExprNodeDesc::getTypeString)
                              .toList(),
                          key,
                          values.get(a),
                          first,
                          second));
            }
          }
        });
  }

  /** Sums of doubles may differ by the rounding of their largest terms. */
  private static boolean agree(
      Call call, IntFunction<Double> largestOf, Object actual, Object expected) {
    if (actual.equals(expected)
        || call.function().matches("min|max")
        || !(actual instanceof Double one && expected instanceof Double other)) {
      return actual.equals(expected);
    }
    double largest = largestOf.apply(call.column());
    double slack =
        switch (call.function()) {
          case "var_pop" -> largest * largest * 1e-12;
          case "stddev_samp" -> largest * 1e-6;
          default -> largest * 1e-9;
        };
    return Math.abs(one - other) <= slack;
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 1"})
  void noRowsGiveOnlyTheSummaryOfTheEmptySet(long set, int expected) throws HiveException {
    Grouping grouping = new Grouping(Input.ofKeys(1, 0, row -> 0), 1, List.of(set), COUNT);
    GroupByRun run = run(grouping, conf(true), AMPLE);
    assertThat(run.rowsSent).isEqualTo(expected);
    check(grouping, run, true);
  }

  @Test
  void stringsWithOneHashStayApart() throws HiveException {
    Map<Integer, String> seen = new HashMap<>();
    List<String> keys = new ArrayList<>();
    for (int i = 10_000_000; keys.size() < 6; i++) {
      String key = Integer.toString(i);
      String twin =
          seen.put(BytesIndex.hash(key.getBytes(StandardCharsets.UTF_8), 0, key.length()), key);
      keys.addAll(twin == null ? List.of() : List.of(twin, key));
    }
    Grouping grouping =
        new Grouping(Input.ofStrings(keys.stream(), 2000, row -> row % 6), 1, List.of(), COUNT);
    GroupByRun run = run(grouping, conf(true), AMPLE);
    assertThat(run.rowsSent).isEqualTo(6);
    check(grouping, run, true);
  }

  @Test
  void aSetThatComesTwiceIsLeftToHive() throws HiveException {
    Grouping grouping =
        new Grouping(Input.ofKeys(5, 2000, row -> row % 5), 1, List.of(0L, 0L), COUNT);
    assertThat(run(grouping, conf(true), AMPLE).rowsSent).isEqualTo(5);
  }

  @Test
  void anAbortedTaskSendsNothing() throws HiveException {
    Grouping grouping = new Grouping(Input.ofKeys(5, 2000, row -> row % 5), 1, List.of(), COUNT);
    assertThat(new GroupByRun(grouping, conf(true), AMPLE, false).feed().close(true).rowsSent)
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void keysWithIdsAreReadOnlyWhenAnIdIsNew(int keyCount) throws HiveException {
    Input.Column column = new RandomInput(new Random(5), false).column("string", 50);
    int[] picks = IntStream.range(0, Rows.MAX).map(row -> row % 50).toArray();
    Input.Batch batch =
        new Input.Batch(
            Rows.MAX,
            null,
            Collections.nCopies(keyCount, picks).toArray(int[][]::new),
            Collections.nCopies(keyCount, Input.Shape.IDS).toArray(Input.Shape[]::new),
            0);
    Grouping grouping =
        new Grouping(
            new Input(Collections.nCopies(keyCount, column), Collections.nCopies(10, batch)),
            keyCount,
            List.of(),
            COUNT);
    GroupByRun run = run(grouping, conf(true), AMPLE);
    assertThat(run.valuesRead).as("the first batch of ten").isEqualTo((long) keyCount * Rows.MAX);
    check(grouping, run, true);
  }

  @ParameterizedTest
  @CsvSource({
    "uniform, 1",
    "uniform, 4",
    "uniform, 16",
    "long, 4",
    "long, 16",
    "skewed, 1",
    "skewed, 4",
    "cyclic, 4",
    "runs, 1",
    "unique, 4",
    "uniqueThenFew, 4"
  })
  void sendsNoMoreRowsThanHive(String keys, int megabytes) throws HiveException {
    int rows = 200 * Rows.MAX;
    Random random = new Random(6);
    IntUnaryOperator keyOfRow =
        switch (keys) {
          case "uniform", "long" -> row -> random.nextInt(50_000);
          case "skewed" -> row -> (int) (Math.pow(random.nextDouble(), 8) * rows);
          case "cyclic" -> row -> row % 30_000;
          case "runs" -> row -> row / Rows.MAX * 300 + row % Rows.MAX / 4;
          case "unique" -> row -> row;
          default -> row -> row < rows / 2 ? row : row % 20_000;
        };
    Input input =
        keys.equals("long")
            ? Input.ofStrings(
                IntStream.range(0, 50_000).mapToObj(key -> "x".repeat(200) + key), rows, keyOfRow)
            : Input.ofKeys(rows, rows, keyOfRow);
    Grouping grouping = new Grouping(input, 1, List.of(), COUNT);
    long[] sent = new long[2];
    for (int i = 0; i < sent.length; i++) {
      Configuration conf = conf(i == 0);
      conf.setInt(ConfVars.HIVE_VECTORIZATION_GROUPBY_MAXENTRIES.varname, 20_000);
      conf.setInt(ConfVars.HIVE_GROUPBY_MAP_INTERVAL.varname, 5_000);
      sent[i] =
          new GroupByRun(grouping, conf, (long) megabytes << 20, false)
              .feed()
              .close(false)
              .rowsSent;
    }
    assertThat(sent[0]).isPositive().isLessThanOrEqualTo(sent[1]);
  }

  @Test
  void rowsPassThroughWhenNothingIsReduced() throws HiveException {
    int rows = 100 * Rows.MAX;
    Configuration conf = conf(true);
    conf.setInt(ConfVars.HIVE_VECTORIZATION_GROUPBY_MAXENTRIES.varname, 1000);
    conf.setInt(ConfVars.HIVE_GROUPBY_MAP_INTERVAL.varname, 1000);
    Grouping grouping = new Grouping(Input.ofKeys(rows, rows, row -> row), 1, List.of(), COUNT);
    assertThat(new GroupByRun(grouping, conf, AMPLE, false).feed().rowsSent)
        .as("before the end")
        .isGreaterThan(rows * 8L / 10);
  }

  @Test
  void aMillionGroupsTakeUnderHalfOfHivesMemory() throws HiveException {
    int rows = 976 * Rows.MAX;
    Grouping grouping =
        new Grouping(
            Input.ofKeys(rows, rows, row -> row),
            1,
            List.of(),
            List.of(new Call("count", -1), new Call("sum", 0)));
    long[] bytes = new long[2];
    for (int i = 0; i < bytes.length; i++) {
      GroupByRun run = new GroupByRun(grouping, conf(i == 0), Integer.MAX_VALUE / 2, false);
      long before = liveBytes();
      assertThat(run.feed().rowsSent).isZero();
      bytes[i] = liveBytes() - before;
      assertThat(run.close(false).rowsSent).isEqualTo(rows);
    }
    assertThat(bytes[0]).isBetween(1L, bytes[1] / 2);
  }

  private static long liveBytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
