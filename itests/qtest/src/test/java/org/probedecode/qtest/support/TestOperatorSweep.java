// SPDX-License-Identifier: Apache-2.0

package org.probedecode.qtest.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.CaseUtils;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.model.OperatorKind;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.CallTable;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.Fault;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.Finding;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.OperatorTable;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.OperatorTable.JoinKind;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.support.TypeKind;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.probedecode.cli.hive.EmbeddedHive;
import org.probedecode.cli.hive.QueryException;
import org.probedecode.cli.hive.QueryResult;
import org.probedecode.cli.hive.ScanResult;
import org.probedecode.cli.sql.Answers;
import org.probedecode.qtest.SharedHive;
import org.probedecode.qtest.support.SweptTables.Column;

/**
 * Proves each entry of the table of operators, and a sample of the calls, by running queries with
 * ProbeDecode and in stock Hive's row mode.
 */
class TestOperatorSweep {
  private static final Map<String, String> STOCK = Map.of("probedecode.enabled", "false");
  private static final Map<String, String> ROW_MODE =
      Map.of(
          "probedecode.enabled", "false",
          "hive.vectorized.execution.enabled", "false",
          "hive.optimize.topnkey", "false");

  /** More would exceed Tez's limit on counters. */
  private static final int JOINS_PER_QUERY = 4;

  /** One call of each fault that SQL can reach, and the casts that Hive adds. */
  private static final String CALLS =
      """
      round(cents / 100.0, 2), cast(cents as decimal(7,2)) / small, cast(txt as decimal(7,2)) / cast(small as decimal(5,0)),
      cast(amount as decimal(10,2)) between 1.25 and 50.75, cast(amount as decimal(10,0)) + cast(tiny as decimal(7,2)),
      price * small + digits, amount / price > price, price in (1.5, null), if(flag, price, 2.5), coalesce(price, 0) * 3,
      case when price > 10 then tiny when price is null then 7 end + price, pmod(cents, 0), pmod(big, 7), round(ratio),
      cast(txt as int), cast(txt as double), month(txt), hour(txt), datediff(txt, '2020-01-01'), datediff(dt, txt),
      date_add(dt, 30), cast(txt as date format 'YYYY-MM-DD'), trunc(dt, 'MM'), trunc(ts, 'YY'), substr(txt, 2, -1),
      txt like 'a_b', txt like '%2%', upper(txt), concat(txt, padded), length(padded), padded = 'a', murmur_hash(big, txt),
      dt between '2020-01-01' and '2020-12-31', year(ts), to_date(ts), log(2, tiny), md5(txt)""";

  /** For each fault that no call shows, a query that stock Hive gets wrong. */
  private static final Map<Fault, String> WITNESSES =
      Map.of(
          Fault.CAST_AS_DECIMAL_64,
          "select id, round(cents / 100.0, 2) from few",
          Fault.REPEATING_SUM,
          "select avg(k * 4611686018427387904) from plain",
          Fault.ANTI_JOIN_NULL_KEY,
          "select id from facts f where seg % 3 = 0 and not exists (select 1 from dims d where d.txt = f.txt)",
          Fault.REPEATING_JOIN_KEY,
          """
          select count(*), sum(b.id) from plain p
          join (select 1 + int(id / 100) k from dims where id < 4) a on p.k = a.k
          join (select id % 2 parity, id from dims where id < 6) b on p.id % 2 = b.parity""",
          Fault.TOP_N_BELOW_ROLLUP,
          "select seg, count(*) from facts group by rollup(seg) order by seg nulls first limit 3",
          Fault.COMPUTED_PARTITION_KEY,
          "select id from (select id, rank() over (partition by id % 7 order by id) r from facts) q where r <= 2",
          Fault.NESTED_WINDOW_ARGUMENT,
          "select id, sum(cents * 2 + 1) over (partition by tiny order by id) from few");

  /** Their witnesses run as they are written, without CBO. */
  private static final Set<Fault> WITHOUT_CBO =
      Set.of(Fault.CAST_AS_DECIMAL_64, Fault.REPEATING_SUM, Fault.REPEATING_JOIN_KEY);

  private final EmbeddedHive hive = SharedHive.hive();
  private final SoftAssertions softly = new SoftAssertions();

  private final StringBuilder plans = new StringBuilder();

  @Test
  void everyEntryHolds() {
    SharedHive.inDatabase(
        "operator_sweep",
        () -> {
          hive.run("set hive.stats.column.autogather=false");
          SweptTables.statements().forEach(statement -> hive.run(statement, ROW_MODE));
          sweepCalls();
          // CBO casts the text in month(txt) to a date, which departs and so keeps row mode.
          softly
              .assertThat(answers("select " + CALLS + " from deep"))
              .contains("departs from row mode");
          sweepAntiJoins();
          sweepFaults(false);
          // Without it the joins stay in their order, and an average stays one aggregate.
          hive.run("set hive.cbo.enable=false");
          sweepCalls();
          check("select " + CALLS + " from deep");
          sweepAggregates();
          sweepKeys();
          sweepJoins();
          sweepFaults(true);
          sweepRest();
        });
    softly.assertAll();
  }

  /** In a scan's vertex, a reducer, and one that reads another format. */
  private void sweepCalls() {
    String columns = names(SweptTables.COLUMNS, "%s");
    check(
        """
        select %1$s from few union all select %1$s from other
        union all select %1$s from (select id, %2$s from few distribute by id) shuffled"""
            .formatted(CALLS, columns));
  }

  private void sweepAggregates() {
    List<String> calls = new ArrayList<>();
    for (OperatorTable.AggregateEntry entry : OperatorTable.AGGREGATES) {
      for (String name : entry.names()) {
        if (entry.argument() == null) {
          calls.add(name + "(*)");
        } else if (!name.equals("bloom_filter")) {
          // SQL cannot give that one a size, so TestCallSweep proves it.
          calls.add(names(columnsOf(entry.argument().kinds()), name + "(%s)"));
        }
      }
    }
    String all = String.join(", ", calls);
    check("select seg, %s from facts where %s group by seg".formatted(all, SweptTables.SOME_ROWS));
    check("select %s from facts where %s".formatted(all, SweptTables.SOME_ROWS));
  }

  /** Each column decides between the rows of its own segments, in which all others are equal. */
  private void sweepKeys() {
    String grouped = names(keysOf(OperatorKind.GROUP_BY), "%s");
    check(
        "select %1$s, count(*) from facts where %2$s group by %1$s"
            .formatted(grouped, SweptTables.SOME_ROWS));
    for (String key : List.of("cents", "txt")) {
      check("select %1$s, count(*) from facts group by %1$s".formatted(key));
    }
    check(
        "select %1$s, id from few order by %1$s, id"
            .formatted(names(keysOf(OperatorKind.REDUCE_SINK), "%s")));
    String ranked = names(keysOf(OperatorKind.TOP_N_KEY), "%s");
    check("select %1$s from facts group by %1$s order by %1$s limit 60".formatted(ranked));
  }

  private void sweepJoins() {
    for (JoinKind kind : EnumSet.complementOf(EnumSet.of(JoinKind.ANTI))) {
      for (List<List<Column>> keys : keyLists(kind, JOINS_PER_QUERY)) {
        switch (kind) {
          case INNER -> {
            checkChain("", true, "Inner(?!Big)", keys);
            // One that reads nothing of the small table has operators of its own.
            checkChain("", false, "InnerBigOnly", keys);
          }
          case OUTER -> checkChain("left outer", true, "Outer", keys);
          case SEMI -> checkChain("left semi", false, "LeftSemi", keys);
          default -> softly.fail("no query has a join of kind " + kind);
        }
      }
    }
  }

  /** Returns the keys of a kind's joins, a few joins for each query. */
  private static List<List<List<Column>>> keyLists(JoinKind kind, int joins) {
    List<List<List<Column>>> queries = new ArrayList<>();
    List<List<Column>> single = joinKeys(kind, 1).stream().map(List::of).toList();
    for (int from = 0; from < single.size(); from += joins) {
      queries.add(single.subList(from, Math.min(single.size(), from + joins)));
    }
    queries.add(List.of(joinKeys(kind, OperatorTable.JoinEntry.SEVERAL)));
    if (!joinKeys(kind, 0).isEmpty()) {
      queries.add(List.of(List.of()));
    }
    return queries;
  }

  /**
   * Joins on each list of keys in turn. The row of first values lets the other segments through.
   */
  private void checkChain(
      String join, boolean readsSmallTable, String operator, List<List<Column>> keys) {
    StringBuilder results = new StringBuilder("seg, count(*), sum(f.id)");
    StringBuilder joins = new StringBuilder();
    for (List<Column> key : keys) {
      String alias = "d" + keys.indexOf(key);
      results.append(readsSmallTable ? ", sum(%s.id)".formatted(alias) : "");
      joins.append(
          " %s join (select * from dims where focus in (-1%s)) %s on %s"
              .formatted(join, focusOn(key), alias, equalKeys(key, alias)));
    }
    String focus = focusOn(keys.stream().flatMap(List::stream).toList());
    checkJoins(
        "select %s from (select * from facts where focus in (0%s) and %s) f %s group by seg"
            .formatted(results, focus, SweptTables.SOME_ROWS, joins),
        operator,
        keys.size());
  }

  /** Only CBO makes an anti join. */
  private void sweepAntiJoins() {
    String branch =
        "select id from facts f where focus in (-1%s) and %s and not exists (select 1 from dims d where %s)";
    for (List<List<Column>> keys : keyLists(JoinKind.ANTI, JOINS_PER_QUERY / 2)) {
      checkJoins(
          keys.stream()
              .map(
                  key -> branch.formatted(focusOn(key), SweptTables.SOME_ROWS, equalKeys(key, "d")))
              .collect(Collectors.joining(" union all ")),
          "AntiJoin",
          keys.size());
    }
  }

  private void checkJoins(String sql, String operator, int count) {
    softly
        .assertThat(
            Pattern.compile("className: VectorMapJoin" + operator).matcher(check(sql)).results())
        .as(sql)
        .hasSize(count);
  }

  private static String equalKeys(List<Column> key, String alias) {
    return key.isEmpty()
        ? "true"
        : names(key, "f.%1$s = " + alias + ".%1$s").replace(", ", " and ");
  }

  private void sweepFaults(boolean withoutCbo) {
    Set<Finding> ofCalls = new HashSet<>();
    CallTable.ENTRIES.forEach(entry -> ofCalls.add(entry.finding()));
    for (Fault fault : Fault.values()) {
      if (!ofCalls.contains(fault) && WITHOUT_CBO.contains(fault) == withoutCbo) {
        String sql = Objects.requireNonNull(WITNESSES.get(fault), fault + " has no witness");
        if (fault.remedy() == Fault.Remedy.ROW_MODE) {
          answers(sql);
        } else {
          check(sql);
        }
        softly
            .assertThat(Answers.difference(hive.run(sql).rows(), hive.run(sql, STOCK).rows()))
            .as("%s when switched off", fault)
            .isPresent();
      }
    }
  }

  /** Runs the operators that no query above needs, and sees that none is left. */
  private void sweepRest() {
    check("select count(*) from (select id from facts limit 1500) some_rows");
    hive.run("create table parts (id int) partitioned by (focus int) stored as parquet");
    hive.run("insert into parts select id, focus from facts where focus < 3");
    check(
        "select count(*), sum(p.id) from parts p join dims d on p.focus = d.focus where d.cents = 1999 and d.tiny = 127");
    for (OperatorKind kind : OperatorTable.OPERATORS) {
      String shown =
          switch (kind) {
            case SCAN -> "TableScan Vectorization";
            case EVENT -> "VectorAppMasterEventOperator";
            default -> "className: Vector" + CaseUtils.toCamelCase(kind.name(), true, '_');
          };
      softly.assertThat(plans.indexOf(shown)).as("a vectorized %s", kind).isNotNegative();
    }
  }

  /** Returns the plan of a query whose scans are vectorized and give row mode's answer. */
  private String check(String sql) {
    String plan = answers(sql);
    softly
        .assertThat(
            plan.lines().filter(line -> line.matches(" *(notVectorizedReason.*|enabled: false)")))
        .as(sql)
        .isEmpty();
    return plan;
  }

  /** Returns the plan of a query that gives row mode's answer. */
  private String answers(String sql) {
    try {
      String plan = String.join("\n", hive.run("explain vectorization detail " + sql).rows());
      plans.append(plan);
      List<String> expected = hive.run(sql, ROW_MODE).rows();
      QueryResult result = hive.run(sql);
      softly.assertThat(result.scans()).as(sql).anyMatch(ScanResult::isServed);
      softly.assertThat(expected).as(sql).isNotEmpty();
      if (sql.contains("order by")) {
        softly.assertThat(result.rows()).as(sql).isEqualTo(expected);
      } else {
        softly
            .assertThat(Answers.difference(expected, result.rows(), result.columnTypes()))
            .as(sql)
            .isEmpty();
      }
      return plan;
    } catch (QueryException e) {
      softly.fail(e.getMessage() + " in " + sql);
      return "";
    }
  }

  private static List<Column> keysOf(OperatorKind operator) {
    return columnsOf(
        OperatorTable.KEYS.stream()
            .filter(entry -> entry.operator() == operator)
            .flatMap(entry -> entry.key().kinds().stream())
            .toList());
  }

  private static List<Column> joinKeys(JoinKind kind, int keys) {
    return columnsOf(
        OperatorTable.JOINS.stream()
            .filter(entry -> entry.kinds().contains(kind) && entry.keys() == keys)
            .flatMap(entry -> entry.key().kinds().stream())
            .toList());
  }

  /** Fails for a type that the tables lack. */
  private static List<Column> columnsOf(Collection<TypeKind> kinds) {
    assertThat(SweptTables.COLUMNS.stream().map(Column::kind)).containsAll(kinds);
    return SweptTables.COLUMNS.stream().filter(column -> kinds.contains(column.kind())).toList();
  }

  private static String names(List<Column> columns, String format) {
    return columns.stream()
        .map(column -> format.formatted(column.name()))
        .collect(Collectors.joining(", "));
  }

  private static String focusOn(List<Column> columns) {
    return columns.stream()
        .map(column -> ", " + SweptTables.COLUMNS.indexOf(column))
        .collect(Collectors.joining());
  }
}
