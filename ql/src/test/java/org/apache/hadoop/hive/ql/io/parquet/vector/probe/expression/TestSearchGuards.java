// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression;

import static org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.FilteredScan.call;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.read.ExampleFiles;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.UDFLike;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.probedecode.internal.value.Selection;

/** The reader must not spend longer on a value than its length warrants. */
class TestSearchGuards {
  private static final String SLOW = ".*(error|token).*timeout.*";

  @TempDir private Path folder;

  /** Unguarded, each of the patterns would take hours on the long text. */
  @ParameterizedTest
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @CsvSource({
    "rlike, " + SLOW,
    "rlike, ^((\\w+ ?)+)+timeout",
    "like, %token%token%token%timeout%",
    "like, %t_ken%t_ken%t_ken%timeout%"
  })
  void aTextThatAnEarlierConditionSparesIsNotSearched(String function, String pattern)
      throws Exception {
    String log = "token token token timeout";
    FilteredScan scan =
        scanOf(3000, id -> id == 7 ? "token ".repeat(20_000) : id % 2 == 0 ? log : "!");
    for (ExprNodeDesc text : List.of(scan.column("msg"), call("lower", scan.column("msg")))) {
      // The reader does not compute the first condition, so the search meets every row.
      ExprNodeDesc filter =
          call(
              "and",
              call(
                  "=",
                  call("length", call("space", call("length", scan.column("kind")))),
                  literal(3)),
              call(function, text, literal(pattern)));
      for (boolean vectorized : List.of(true, false)) {
        FilteredScan.Result pushed = scan.scan(filter, vectorized, true);
        assertThat(pushed.ids()).hasSize(1500).allMatch(id -> id % 2 == 0);
      }
    }
  }

  @Test
  void longTextsThatAreQuicklySearchedAreStillDropped() throws Exception {
    FilteredScan scan =
        scanOf(3000, id -> "x".repeat(300) + (id % 100 == 0 ? " error: timeout" : id % 5));
    ExprNodeDesc filter =
        call(
            "and",
            call(">=", scan.column("id"), literal(0L)),
            call("rlike", scan.column("msg"), literal(SLOW)));
    for (boolean vectorized : List.of(true, false)) {
      FilteredScan.Result pushed = scan.scan(filter, vectorized, true);
      assertThat(pushed.ids()).hasSize(30);
      assertThat(pushed.metrics().rowsDropped()).isEqualTo(2970);
    }
  }

  /** Trials of all these texts would take several times the allowance. */
  @Test
  void theFirstTestOfAFilterNeedsNoTrial() throws Exception {
    FilteredScan scan = scanOf(3000, id -> "x".repeat(100) + id + (id % 100 == 0 ? "xy" : ""));
    ExprNodeDesc search = call("rlike", scan.column("msg"), literal("(x+y)+"));
    ExprNodeDesc later = call("and", call(">=", scan.column("id"), literal(0L)), search);
    assertThat(scan.scan(search, true, true).metrics().rowsDropped()).isEqualTo(2970);
    assertThat(scan.scan(later, true, true).metrics().rowsDropped()).isLessThan(2000);
  }

  @Test
  void aCancelledQueryEvaluatesNothingMore() throws Exception {
    ExprNodeDesc input = new ExprNodeColumnDesc(TypeInfoFactory.longTypeInfo, "_col0", "", false);
    HiveFunction function =
        new RowModeFunction(call("abs", input), List.of(input.getTypeInfo()), new Configuration());
    ColumnVector[] inputs = {new LongColumnVector()};
    Selection rows = new Selection(1);
    rows.reset(1, true);
    assertThat(function.evaluate(inputs, rows)).isNotNull();
    Thread.currentThread().interrupt();
    ColumnVector result = function.evaluate(inputs, rows);
    assertThat(Thread.interrupted()).as("left for the scan to see").isTrue();
    assertThat(result).isNull();
  }

  @Test
  void callsWithoutAKnownBoundAreRefused() throws Exception {
    ExprNodeDesc s = new ExprNodeColumnDesc(TypeInfoFactory.stringTypeInfo, "s", "", false);
    ExprNodeDesc n = new ExprNodeColumnDesc(TypeInfoFactory.intTypeInfo, "n", "", false);
    assertThat(
            List.of(
                call("rlike", literal("a"), s),
                call("like", s, s),
                call("levenshtein", s, s),
                call("regexp_replace", s, literal("a"), s),
                call("str_to_map", s, literal("(a+)+b")),
                call("xpath_string", s, literal("//a//b")),
                call("length", call("printf", s, n))))
        .allMatch(call -> CallCosts.findUnbounded(call) != null);
    assertThat(
            List.of(
                call("rlike", s, literal(SLOW)),
                call("levenshtein", s, literal("a")),
                call("str_to_map", s, literal(";"), literal("=")),
                call("printf", literal("%05d"), n),
                call("sqrt", call("length", call("concat", s, s)))))
        .allMatch(call -> CallCosts.findUnbounded(call) == null);
  }

  @Test
  void suchACallStillRunsWhereHiveWouldSpareItNoRow() throws Exception {
    FilteredScan scan = scanOf(3000, id -> id % 100 == 0 ? "log" : "x" + id);
    ExprNodeDesc costly =
        call("=", call("levenshtein", scan.column("kind"), scan.column("msg")), literal(0));
    ExprNodeDesc cheap = call(">=", scan.column("id"), literal(0L));
    for (boolean vectorized : List.of(true, false)) {
      assertThat(scan.scan(call("and", costly, cheap), vectorized, true).metrics().rowsDropped())
          .isEqualTo(2970);
      assertThat(scan.scan(call("and", cheap, costly), vectorized, true).metrics().rowsDropped())
          .isZero();
    }
  }

  @Test
  void everyListedNameIsOneOfHivesFunctions() throws Exception {
    for (Set<String> names :
        List.of(
            CallCosts.LINEAR,
            CallCosts.LINEAR_IN_ONE_ARGUMENT,
            CallCosts.JOINING,
            CallCosts.SEARCHING)) {
      assertThat(names)
          .allMatch(
              name ->
                  UDFLike.class.getResource("UDF" + name + ".class") != null
                      || GenericUDF.class.getResource("GenericUDF" + name + ".class") != null);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
          error 1 1
          \\s+ 1 1
          ^sku-[a-c*+][]x]-[0-9]+$ 1 1
          (?i)a.*b 1 2
          .*(error|token).*timeout.* 2 3
          ^https?://(?:www\\.)?([^/]+)/ 4 1
          ^(\\d+\\.){3}\\p{L}{1,2}\\Q(*\\E 2 3
          ^a|b 2 1
          (a+)+b Infinity 1
          (a|aa)*b Infinity 1
          (a)\\1 Infinity 1
          (?=a*)b Infinity 1
          """)
  void boundsAreReadOffThePattern(String regex, double choices, int loops) {
    assertThat(Backtracking.of(regex)).isEqualTo(new Backtracking(choices, loops));
  }

  private static ExprNodeDesc literal(Object value) {
    return new ExprNodeConstantDesc(value);
  }

  /** Only the row with the number 7 is of another {@code kind}. */
  private FilteredScan scanOf(int rows, IntFunction<String> messages) throws IOException {
    Path file =
        ExampleFiles.write(
            folder.resolve("f"),
            """
            required int64 id; required binary kind (STRING);
            required binary msg (STRING);
            """,
            options -> options,
            rows,
            (row, id) ->
                row.append("id", (long) id)
                    .append("kind", id == 7 ? "blob" : "log")
                    .append("msg", messages.apply(id)));
    return new FilteredScan(file, "id,kind,msg", "bigint,string,string");
  }
}
