// SPDX-License-Identifier: Apache-2.0

package org.probedecode.cli.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;
import org.probedecode.cli.sandbox.Secrets;
import org.probedecode.internal.scan.ScanMetrics;

/** The output of {@code compare --html}: one page that needs no script and no other file. */
final class HtmlReport {
  private static final int PERCENT = 100;

  private final Summary summary;
  private final StringBuilder page = new StringBuilder();

  private HtmlReport(Summary summary) {
    this.summary = summary;
  }

  /**
   * Writes the page, whole or not at all.
   *
   * @param complete false if the script stopped before its end
   */
  static void write(Path file, Summary summary, boolean complete) throws IOException {
    HtmlReport report = new HtmlReport(summary);
    try (InputStream head = HtmlReport.class.getResourceAsStream("report-head.html")) {
      report.page.append(IOUtils.toString(head, UTF_8));
    }
    report.addVerdict(complete);
    report.addChart();
    report.add("<h2>Queries and their scans</h2>");
    for (int i = 0; i < summary.queries().size(); i++) {
      report.addQuery(i, summary.queries().get(i));
    }
    Path temporary = file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID());
    try {
      Files.write(temporary, report.page.toString().getBytes(UTF_8));
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private void addVerdict(boolean complete) {
    long total = summary.queries().size();
    long open = total - summary.right();
    String headline =
        open > 0
            ? open + " of " + total + " statements need a look: " + summary.verdicts()
            : "Every answer is stock Hive's: " + summary.verdicts();
    add(
        "<p class='banner %s'>%s</p>",
        open == 0 && complete ? "equal" : "different",
        complete ? headline : "The script stopped before its end. So far: " + summary.verdicts());

    add("<div class='tiles'>");
    addTile(summary.speedUp(Cost::cpu), "speed-up in task CPU");
    addTile(summary.speedUp(Cost::elapsed), "in elapsed time");
    addTile(summary.right() + " of " + total, "answers right");
    addTile(summary.scansServed() + " of " + summary.scans(), "table scans served");
    addTile(String.valueOf(summary.slower().size()), "queries slower");
    add("</div><dl>");
    summary.findings().forEach((label, text) -> add("<dt>%s</dt><dd>%s</dd>", label, text));
    add("</dl>");
  }

  private void addTile(@Nullable Double ratio, String label) {
    addTile(ratio == null ? "none" : Figures.ratio(ratio), label);
  }

  private void addTile(String figure, String label) {
    add("<div><b>%s</b>%s</div>", figure, label);
  }

  private void addChart() {
    long longest =
        summary.timed().stream()
            .mapToLong(query -> Math.max(query.off().cpu().toNanos(), query.on().cpu().toNanos()))
            .max()
            .orElse(0);
    if (longest == 0) {
      return;
    }
    add("<h2>Task CPU of each query with a right answer</h2>");
    add("<p class='legend'><i class='off'></i>Stock Hive <i class='on'></i>ProbeDecode</p>");
    add("<div class='chart'>");
    for (QueryReport query : summary.timed()) {
      add("<a href='#q%s'>%s</a><div>", summary.queries().indexOf(query), query.title());
      addBar("off", query.off().cpu(), longest);
      addBar("on", query.on().cpu(), longest);
      add(
          "</div><b class='%s'>%s</b>",
          query.speedUp() < Summary.SLOWER ? "slower" : "", Figures.ratio(query.speedUp()));
    }
    add(
        "</div><p class='note'>The least of %s a side, on Hive and Tez in one JVM. Every task"
            + " has a fixed cost, so the ratios of small queries say little.</p>",
        Figures.count(summary.runs(), "run"));
  }

  private void addBar(String side, Duration cpu, long longest) {
    add(
        "<p><i class='%s' style='width:%s%%'></i>%s</p>",
        side,
        Figures.format("%.2f", (double) PERCENT * cpu.toNanos() / longest),
        Figures.format("%,d ms", cpu.toMillis()));
  }

  private void addQuery(int index, QueryReport query) {
    String verdict = query.verdict().label();
    add(
        "<section id='q%s'><h3>%s <small>%s</small> <span class='%s'>%s</span></h3><p>%s</p><dl>",
        index,
        query.title(),
        query.query().label().isEmpty() ? "" : query.shortPlace(),
        verdict,
        verdict,
        query.outcome());
    query.measurements().forEach((label, text) -> add("<dt>%s</dt><dd>%s</dd>", label, text));
    add("</dl><pre>%s</pre>", query.query().sql());
    if (!query.scans().isEmpty()) {
      add("<table><tr><th>Scan<th>Served<th>Rows read<th>Dropped<th>Bytes read<th>Skipped</tr>");
      query.scans().forEach(this::addScan);
      add("</table>");
    }
    query.notes().forEach(note -> add("<code>%s</code>", note));
    add("</section>");
  }

  private void addScan(ScanReport report) {
    add(
        "<tr><td>%s <small>as %s</small><td>%s",
        report.scan().table(),
        report.scan().alias(),
        report.scan().isServed() ? "Yes" : "No: " + report.reason());
    report.tested().forEach(line -> add("<code>%s</code>", line));
    addCell(report.rowsRead(), rows -> Figures.format("%,d", rows));
    addCell(report.figure(ScanMetrics::rowsDropped), rows -> Figures.format("%,d", rows));
    addCell(report.figure(ScanMetrics::bytesRead), Figures::bytes);
    addCell(report.figure(ScanMetrics::bytesSkipped), Figures::bytes);
  }

  private void addCell(@Nullable Long figure, Function<Long, String> spelling) {
    add("<td>%s", figure == null ? "" : spelling.apply(figure));
  }

  /** Every value is escaped, so that the user's SQL and data stay text. */
  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
  private void add(String markup, Object... values) {
    Object[] escaped =
        Stream.of(values)
            .map(value -> StringEscapeUtils.escapeHtml4(Secrets.hide(value.toString())))
            .toArray();
    page.append(markup.formatted(escaped)).append('\n');
  }
}
