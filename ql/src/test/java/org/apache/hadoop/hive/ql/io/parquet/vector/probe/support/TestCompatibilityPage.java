// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.support;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.GeneratedPage;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.expression.EpochFunction;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.group.GroupingRules;
import org.apache.hadoop.hive.ql.io.parquet.vector.probe.shortcut.Shortcuts;
import org.junit.jupiter.api.Test;

/** Writes docs/reference/compatibility.md from the table. */
class TestCompatibilityPage {
  private final StringBuilder page = new StringBuilder();

  @Test
  void isCurrent() throws IOException {
    table(
        "Corrections",
        "Each is a fault of Hive 4.1.0 and 4.2.0. Only the join that restores its batch needs ProbeDecode's jar on the tasks.",
        "Name",
        "Where in Hive",
        "Fault",
        "Instead");
    for (Fault fault : Fault.values()) {
      row(
          nameOf(fault),
          code(List.of(fault.where().split(", "))),
          fault.description(),
          StringUtils.capitalize(fault.remedy().description()));
    }
    table("Departures", "These stay as they are on stock Hive.", "Name", "Difference");
    for (Departure departure : Departure.values()) {
      row(nameOf(departure), departure.description());
    }
    calls();
    operators();
    hashAggregation();
    evaluation();
    GeneratedPage.check("compatibility.md", page.substring(1));
  }

  private void hashAggregation() {
    table(
        "Hash aggregation",
        """
        ProbeDecode's tables serve a vectorized GROUP BY on primitive keys if all its aggregates are listed here.
        They are tested against Hive's vector code and its row mode. `var` stands for all the variances.""",
        "Aggregate",
        "Hive's variants, by argument");
    Map<String, List<String>> variants = new TreeMap<>();
    GroupingRules.servedAggregates().stream()
        .map(each -> each.getSimpleName().replace("VectorUDAF", "").split("(?<=[a-z])(?=[A-Z])", 2))
        .forEach(
            name ->
                variants
                    .computeIfAbsent(name[0].toLowerCase(Locale.ROOT), key -> new ArrayList<>())
                    .add(name.length == 1 ? "Any" : name[1]));
    variants.forEach(
        (name, all) -> row(code(List.of(name)), String.join(", ", all.stream().sorted().toList())));
  }

  private void evaluation() {
    table(
        "Fewer evaluations",
        "Each takes only listed calls that are deterministic, and is tested against the same operators without it.",
        "Way",
        "Takes");
    row(
        "Once for each dictionary entry",
        "Any of Hive's own functions whose inputs share one id. A user's function or a macro sees every row");
    row(
        "Tested once",
        "Comparisons of integers, dates, decimals, strings and varchars, NULL tests, and calls that the reader has evaluated");
    row("A range on an integer column", "Chains of " + names(EpochFunction.FUNCTIONS));
    row(
        "Shortcuts",
        "Ordinary strings in " + names(Shortcuts.FUNCTIONS) + "; and the fields of timestamps");
  }

  private static String names(Collection<Class<?>> functions) {
    return code(functions.stream().map(TestCompatibilityPage::nameOf).sorted().toList());
  }

  private void calls() {
    table(
        "Calls",
        """
        The first line that matches a call counts. An operand is a column, a call or a literal other than NULL,
        unless the line says otherwise. `text` is string, varchar or char, and `narrow integer` is any up to int.
        The operands of `if` and `when` are their results.""",
        "Functions",
        "Operands",
        "Verdict",
        "May fail");
    for (CallEntry entry : CallTable.ENTRIES) {
      call(code(entry.functions().stream().map(TestCompatibilityPage::nameOf).toList()), entry);
    }
    call("Any deterministic function without vector code", SupportTable.ADAPTED);
  }

  private void call(String functions, CallEntry entry) {
    row(
        functions,
        "`" + entry.signature() + "`",
        verdict(entry.finding()),
        entry.mayFail() ? "Yes" : "");
  }

  private void operators() {
    table(
        "Aggregates",
        "The last digits of a sum of doubles depend on the order of the rows, in either mode.",
        "Aggregates",
        "Argument",
        "Verdict",
        "Takes Decimal64");
    for (OperatorTable.AggregateEntry entry : OperatorTable.AGGREGATES) {
      row(
          code(entry.names()),
          entry.argument() == null ? "none" : entry.argument().name(),
          verdict(entry.finding()),
          entry.takesDecimal64() ? "Yes" : "");
    }
    table(
        "Operators",
        "The listed operators are " + words(OperatorTable.OPERATORS) + ".",
        "Operator",
        "Keys",
        "Verdict");
    for (OperatorTable.KeyEntry entry : OperatorTable.KEYS) {
      row(words(List.of(entry.operator())), entry.key().name(), verdict(entry.finding()));
    }
    table("Map joins", "These join two tables on equal keys.", "Kinds", "Keys", "Types", "Verdict");
    for (OperatorTable.JoinEntry entry : OperatorTable.JOINS) {
      row(
          words(entry.kinds()),
          List.of("None", "One", "Several").get(entry.keys()),
          entry.keys() == 0 ? "" : entry.key().name(),
          verdict(entry.finding()));
    }
  }

  private static String verdict(Finding finding) {
    String verdict = StringUtils.capitalize(words(List.of(Finding.verdictOf(finding))));
    return finding == null ? verdict : verdict + ": " + nameOf(finding);
  }

  private static String nameOf(Finding finding) {
    return finding.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Hive registers some functions under their class's name, and others not at all. */
  private static String nameOf(Class<?> function) {
    String plain = function.getSimpleName().replaceFirst("^(Generic)?UDF", "");
    List<String> names = Calls.names().getOrDefault(function, List.of());
    if (plain.matches("To(?!Unix).*")) {
      return "cast to " + plain.substring(2).toLowerCase(Locale.ROOT);
    }
    return names.isEmpty() ? plain : String.join(" ", names);
  }

  private static String words(Collection<? extends Enum<?>> constants) {
    return constants.stream()
        .map(each -> each.name().toLowerCase(Locale.ROOT).replace('_', ' '))
        .collect(Collectors.joining(", "));
  }

  private static String code(List<String> names) {
    return names.stream().collect(Collectors.joining("`, `", "`", "`"));
  }

  private void table(String heading, String text, String... columns) {
    page.append("\n## ").append(heading).append("\n\n").append(text).append("\n\n");
    row(columns);
    page.append("|---".repeat(columns.length)).append("|\n");
  }

  private void row(String... cells) {
    page.append(
        Stream.of(cells)
            .map(cell -> cell.replace("|", "\\|"))
            .collect(Collectors.joining(" | ", "| ", " |\n")));
  }
}
