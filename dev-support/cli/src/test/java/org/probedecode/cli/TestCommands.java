// SPDX-License-Identifier: Apache-2.0

package org.probedecode.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings.Setting;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.probedecode.cli.hive.Activity;
import org.probedecode.cli.hive.EmbeddedHive;
import org.probedecode.cli.hive.QueryResult;
import org.probedecode.cli.lake.ParquetFiles;
import org.probedecode.internal.index.build.IndexBuilder;
import org.probedecode.internal.index.build.Prices;
import org.probedecode.internal.index.build.Workload;

/** The commands on real Hive. Each run finds the tables of the first in the work folder. */
class TestCommands {
  private static final String JOIN = "select f.* from fact f join dim d on f.k = d.k";

  @TempDir static Path work;

  private static Outcome run(String command, String script, String... options) throws IOException {
    Path file = Files.writeString(work.resolve("script.sql"), script);
    String args =
        String.join(
            "\n",
            command,
            "--work",
            work.toString(),
            "-f",
            file.toString(),
            String.join("\n", options));
    return Outcome.of(args.split("\n"));
  }

  @BeforeAll
  static void createTables() throws IOException {
    Outcome outcome =
        run(
            "sql",
            """
            create table fact stored as parquet as
            select i k, concat('é', i) s from (select posexplode(split(space(2999), ' ')) as (i, x)) g;
            create table dim stored as parquet as select 7 k;
            create table zero stored as parquet as select cast(0 as double) v;
            create table holes stored as parquet as select array(2, null) a;
            create external table zero_as_float (v float) stored as parquet location '${work}/warehouse/zero';
            create external table broken (k int) stored as parquet location '${work}/broken';
            """);
    assertThat(outcome).isEqualTo(new Outcome(0, "", ""));
    Files.writeString(work.resolve("broken/not.parquet"), "This is not a Parquet file.");
  }

  @Test
  void sqlReadsRowsAfterAFailedScan() throws IOException {
    Outcome outcome = run("sql", "select * from broken;\n" + JOIN, "--force", "--stats");
    assertThat(outcome.out()).isEqualTo("7\té7\n");
    assertThat(outcome.err()).hasLineCount(3).containsPattern("script.sql:1: .*not.parquet");
    assertThat(outcome.err())
        .contains("script.sql:2: 3001 rows read, 2999 dropped", "1 of 2 statements failed");
    assertThat(outcome.status()).isEqualTo(2);
  }

  @Test
  void sqlStopsAtTheFirstFailure() throws IOException {
    Outcome outcome = run("sql", "set made.up=1; set made.up;\nselect * from absent;\nset made.up");
    assertThat(outcome.out()).isEqualTo("made.up=1\n");
    assertThat(outcome.err())
        .hasLineCount(1)
        .contains("script.sql:2: ", "Table not found 'absent'", "hive.log");
    assertThat(outcome.status()).isEqualTo(2);
  }

  @Test
  void setAndResetKnowOurSettings() throws IOException {
    String script =
        """
        set probedecode.version; set probedecode.enabled;
        set probedecode.enabled=maybe;
        set probedecode.enable=false;
        set probedecode.version=2;
        set probedecode.enabled=off; set probedecode.enabled; JOIN;
        reset; set probedecode.enabled; JOIN;
        set ALIAS=false; set probedecode.plain.filter.enabled; reset ALIAS; set ALIAS;
        set probedecode.index.enabled; set probedecode.index.enabled=no;
        reset probedecode.index.enabled; set probedecode.index.enabled;
        reset -d probedecode.index.enabled hiveconf:probedecode.enabled;
        set probedecode.index.enabled;
        """;
    String alias = Setting.PLAIN_FILTER_ALIAS;
    Outcome outcome =
        run(
            "sql",
            script.replace("JOIN", JOIN).replace("ALIAS", alias),
            "--force",
            "--stats",
            "--hiveconf=probedecode.index.enabled=true");
    assertThat(outcome.out().lines())
        .containsExactly(
            "probedecode.version=" + Outcome.of("--version").out().strip(),
            "probedecode.enabled=true",
            "probedecode.enabled=off",
            "7\té7",
            "probedecode.enabled=true",
            "7\té7",
            "probedecode.plain.filter.enabled=false",
            alias + "=true",
            "probedecode.index.enabled=true",
            "probedecode.index.enabled=true",
            "probedecode.index.enabled=false");
    assertThat(outcome.out()).startsWith("probedecode.version=ProbeDecode");
    assertThat(outcome.err())
        .contains(
            "script.sql:2: probedecode.enabled must be true or false, not 'maybe'",
            "script.sql:3: probedecode.enable is no setting of ProbeDecode. Did you mean",
            "script.sql:4: probedecode.version cannot be set",
            "script.sql:5: 0 rows read",
            "script.sql:6: 3001 rows read");
  }

  @Test
  void compareSaysWhatWasProbedAndWritesOnce() throws IOException {
    Outcome outcome =
        run(
            "compare",
            """
            create table written (k int) stored as parquet;
            with d as (select * from dim) insert into written select * from d;
            select * from written;
            /** Seven <i> */ select f.* from fact f join dim d on f.k = d.k;
            select count(*), max(d.k) from fact f left join dim d on f.k = d.k;
            create table text as select k from fact where k < 5;
            select '<b>' from text t join dim d on t.k + 6 = d.k;
            prepare p from select count(*) from fact where k = ?;
            drop table absent.absent.absent.absent;
            set hive.fetch.task.conversion=more;
            select k from fact where k > 2990 limit 3;
            """,
            "--runs=1",
            "--force",
            "--html=" + work.resolve("report.html"));
    assertThat(work.resolve("report.html"))
        .content()
        .contains(
            "1 of 8 statements need a look",
            "select '&lt;b&gt;'",
            "class='chart'",
            "Seven &lt;i&gt;",
            "No: not Parquet")
        .doesNotContain("<script", "http");
    assertThat(outcome.out())
        .contains("script.sql:2: equal: 1 row written\n")
        .contains("script.sql:3: equal: 1 row\n", "script.sql:4: equal: 1 row\n  -- Seven <i>\n")
        .containsPattern("by vertex .*Map \\d \\[f] \\d+/\\d+")
        .containsPattern("f: default.fact served: dropped 2,999 of 3,000 rows; read [1-9].* kB")
        .contains("d: default.dim served: dropped 0 of 1 rows")
        .contains("script.sql:6: equal: 5 rows written\n")
        .contains("t: default.text not served: not Parquet, but TextInputFormat; 5 rows read")
        .contains("script.sql:9: failed: ")
        .containsPattern(
            "script.sql:11: equal: 3 rows\n  task CPU .*\n  elapsed .*\n  fact: default.fact ")
        .contains("noconditionaltask.size=209715200; Hive's default is 10000000")
        .containsPattern("f: join \\w+: probed on k")
        .containsPattern("f: join \\w+: not probed: .*outer")
        .endsWith("\n7 equal, 1 failed\n");
    assertThat(outcome.err()).containsPattern("2 of 7: .*script.sql:3\n");
    assertThat(outcome.status()).isEqualTo(2);
  }

  @Test
  void compareTellsEveryVerdictInJson() throws IOException {
    // Stock Hive reads a double zero as a float NULL, and when vectorized a NULL element as 0.
    Outcome outcome =
        run(
            "compare",
            JOIN
                + "; select * from zero_as_float; select uuid(); select * from absent; select * from holes",
            "--json",
            "--runs=2");
    JsonArray queries =
        JsonParser.parseString(outcome.out()).getAsJsonObject().getAsJsonArray("queries");
    assertThat(queries)
        .extracting(query -> query.getAsJsonObject().get("verdict").getAsString())
        .containsExactly("equal", "different", "unstable", "failed", "corrected");
    assertThat(queries.get(1).getAsJsonObject().get("rowMode").getAsString()).isEqualTo("off");
    assertThat(queries.get(4).getAsJsonObject().get("rowMode").getAsString()).isEqualTo("on");
    JsonObject join = queries.get(0).getAsJsonObject();
    assertThat(join.get("rowsDropped").getAsLong()).isEqualTo(2999);
    assertThat(join.getAsJsonArray("scans"))
        .extracting(scan -> scan.getAsJsonObject().get("rowsRead").getAsLong())
        .containsExactlyInAnyOrder(3000L, 1L);
    assertThat(join.get("speedUp").getAsDouble()).isPositive();
    assertThat(queries.get(1).getAsJsonObject().get("detail").getAsString())
        .contains("only off: [NULL]; only on: [0.0]");
    assertThat(outcome.status()).isEqualTo(1);
  }

  @Test
  void compareRunsWritesOnBothSidesAndKeepsOne() throws IOException {
    Outcome outcome =
        run(
            "compare",
            """
            !set maxwidth 200
            set tez.runtime.io.sort.mb=3200;
            create table parts (k int, ts timestamp) partitioned by (p int) stored as parquet;
            create table log (k int) stored as parquet; insert into log values (1);
            from fact insert into parts select k, current_timestamp(), k % 2 where k < 6
              insert into log select k where k < 2;
            analyze table log compute statistics for columns;
            select k from log union all select k from parts;
            create table wide stored as parquet as
              select k, i, k / 7e0 d from fact lateral view posexplode(split(space(39), ' ')) n as i, x;
            select max(f.s) from wide w join fact f on w.k = f.k union all select min(s) from fact group by k % 2;
            create table dice as select uuid();
            select * from log where k = '${typo}';
            !quit
            select * from absent;
            """,
            "--runs=1");
    assertThat(outcome.out())
        .as(outcome.err())
        .contains(
            "script.sql:5: equal: 8 rows written",
            "script.sql:7: equal: the same statistics",
            "script.sql:8: equal: 9 rows",
            "script.sql:9: equal: 120,000 rows written",
            "[paused for a while, as it did not pay",
            "script.sql:12: different: default.dice: 1 rows off, 1 on; only off: [",
            "script.sql:13: failed: ${typo} is not defined")
        .doesNotContain("not from the footer")
        .endsWith("\n5 equal, 1 different, 1 failed\n");
    assertThat(outcome.err())
        .contains(
            "script.sql:1: Note: !set is left out",
            "script.sql:2: Note: tez.runtime.io.sort.mb is ignored");
  }

  @Test
  void explainOnlySortsAFolderWithoutReadingData(@TempDir Path scripts) throws IOException {
    // Any read of the table broken would fail.
    Files.writeString(
        scripts.resolve("a.sql"),
        "create temporary table copied stored as parquet as select k from broken; set hive.auto.convert.join=false;");
    Files.writeString(
        scripts.resolve("b.hql"),
        "select * from broken b join dim d on b.k = d.k; insert into copied select k from broken");
    Files.writeString(
        scripts.resolve("c.sql"),
        "create temporary table lines (k int); select * from lines; select * from absent");
    Outcome outcome =
        Outcome.of("compare", "--explain-only", "--work=" + work, "--file=" + scripts);
    assertThat(outcome.out().replace(scripts + "/", ""))
        .as(outcome.err())
        .containsPattern("[bd]: join \\w+: probed on k")
        .contains("lines: default.lines not served: not Parquet")
        .endsWith(
            """
            Served, with rows tested in the scan:
              b.hql: 3 of 3 scans served, 2 tested

            Served, with nothing to test:
              a.sql: 1 of 1 scan served, 0 tested

            Not served:
              c.sql: 0 of 1 scan served, 0 tested; 1 statement failed
            """);
    assertThat(outcome.status()).isEqualTo(2);
  }

  @Test
  void aProfileSaysWhereTheTimeGoes() {
    try (EmbeddedHive hive = EmbeddedHive.start(work)) {
      String pairs =
          "select max(md5(concat(a.s, b.s))) from fact a join fact b on a.k % 30 = b.k % 30";
      assertThat(hive.profile(pairs, Map.of()))
          .containsKeys(Activity.EXPRESSIONS, Activity.SET_UP)
          .doesNotContainKey(Activity.WINDOWS);
    }
  }

  @Test
  void aStatementLeavesNoShuffleOnDisk() throws IOException {
    try (EmbeddedHive hive = EmbeddedHive.start(work)) {
      for (int round = 0; round < 2; round++) {
        assertThat(hive.run("select s from fact order by s").rows()).hasSize(3000);
        try (Stream<Path> files = Files.walk(work.resolve("tmp/scratch"))) {
          assertThat(files.filter(file -> file.endsWith("localmode-local-dir")))
              .isNotEmpty()
              .allSatisfy(folder -> assertThat(folder).isEmptyDirectory());
        }
      }
    }
  }

  @Test
  void aCounterShowsThatASidecarWasUsed() throws IOException {
    Path table = work.resolve("scattered");
    ParquetFiles.write(
        table.resolve("a"),
        "required int64 k;",
        20_000,
        (row, i) -> row.add("k", i * 7919L % 20_011 << 20));
    Configuration conf = new Configuration();
    conf.set(Setting.INDEX_DIR.key(), work.resolve("index").toString());
    IndexBuilder builder =
        new IndexBuilder(
            conf, List.of(), new Prices(23, 0, 0.04, 0), new Workload(1e9, 0, 1), 1000);
    org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(table.resolve("a").toUri());
    builder.sample(file);
    assertThat(builder.build(file).sidecars()).isOne();

    try (EmbeddedHive hive = EmbeddedHive.start(work)) {
      hive.run(
          """
          create external table scattered (k bigint) stored as parquet location '${work}/scattered'
          tblproperties ('probedecode.index.dir' = '${work}/index', 'probedecode.indx' = '1')""");
      String query = "select * from scattered where k = " + (7919L << 20);
      QueryResult indexed = hive.run(query, Map.of(Setting.INDEX.key(), "true"));
      assertThat(indexed.rows()).hasSize(1);
      assertThat(indexed.counter("SIDECARS_USED")).isOne();
      assertThat(indexed.warnings()).singleElement().asString().contains("probedecode.indx is no");
      assertThat(hive.run(query).counter("SIDECARS_USED")).isZero();
    }
  }

  @Test
  void demoDropsRowsAndAgrees() {
    Outcome outcome = Outcome.of("demo", "--work", work.toString(), "--rows", "160000");
    assertThat(outcome.out())
        .contains("Answers equal: yes", "Speed-up:")
        .containsPattern("Rows dropped early +0 +1\\d\\d,\\d{3}\n")
        .containsPattern("Rows in the answer +[1-9]");
    assertThat(outcome.status()).isZero();
  }
}
