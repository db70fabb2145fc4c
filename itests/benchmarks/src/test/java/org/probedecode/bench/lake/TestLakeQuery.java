// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.probedecode.bench.engine.Engine;
import org.probedecode.bench.query.Query;

class TestLakeQuery {
  private static final List<LakeQuery> THREE =
      LakeQuery.parseAll(
          """
          -- A heading.
          -- query: a/one
          -- set: x=y=z
          -- duckdb: size( => len(
          -- also: off
          SELECT size(c)
          FROM t

          -- About the next one.
          -- query: a/two
          SELECT 2
          -- query: b/three
          SELECT 3
          """);

  @Test
  void readsSettingsDialectAndEngines() {
    Query query =
        new Query("one", "SELECT size(c)\nFROM t", "SELECT len(c)\nFROM t", Map.of("x", "y=z"));

    assertThat(THREE.get(0)).isEqualTo(new LakeQuery("a", query, List.of(Engine.OFF)));
    assertThat(THREE.get(1).query()).isEqualTo(new Query("two", "SELECT 2"));
  }

  @ParameterizedTest
  @CsvSource({"a, one two", "three, three", "b/three one, one three"})
  void selectsByGroupOrName(String names, String expected) {
    assertThat(LakeQuery.select(THREE, List.of(names.split(" "))))
        .map(LakeQuery::name)
        .containsExactly(expected.split(" "));
  }

  @Test
  void listsTheQueriesWhenANameIsWrong() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LakeQuery.select(THREE, List.of("a", "four")))
        .withMessageContainingAll("'four'", "a/one, a/two, b/three");
  }

  @ParameterizedTest
  @CsvSource({
    "one, --, needs '/'",
    "a/one, -- set: x, needs '='",
    "a/one, -- duckdb: x => y, no x"
  })
  void refusesAMalformedEntry(String title, String line, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LakeQuery.parseAll("-- query: " + title + "\n" + line + "\nSELECT 1"))
        .withMessageContainingAll(title, message);
  }

  @ParameterizedTest
  @CsvSource({
    LakeCommand.QUERIES,
    DailyCommand.QUERIES,
    ClicksCommand.QUERIES,
    WritesCommand.QUERIES
  })
  void theBuiltInQueriesParseAndHaveDistinctNames(String resource) throws IOException {
    assertThat(LakeQuery.parseAll(LakeQuery.builtIn(resource)))
        .isNotEmpty()
        .allSatisfy(entry -> assertThat(new ParseDriver().parse(entry.query().sql())).isNotNull())
        .map(LakeQuery::name)
        .doesNotHaveDuplicates();
  }
}
