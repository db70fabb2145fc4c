// SPDX-License-Identifier: Apache-2.0

package org.apache.hadoop.hive.ql.io.parquet.vector.probe.settings;

import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.StringUtils.TraditionalBinaryPrefix;
import org.jspecify.annotations.Nullable;

/**
 * The settings whose keys start with {@link #PREFIX}. The reference page is generated from here.
 */
public enum Setting {
  ENABLED(
      "enabled",
      "true",
      Syntax.SWITCH,
      "`false` gives the stock reader and the stock plan, with their faults"),
  CONDITIONS(
      "conditions.enabled",
      "true",
      Syntax.SWITCH,
      "`false` leaves WHERE conditions to Hive's filter"),
  EXPRESSIONS(
      "expressions.enabled",
      "true",
      Syntax.SWITCH,
      "`false` stops the reader from evaluating functions, in conditions and in join keys"),
  PLAIN_FILTER(
      "plain.filter.enabled",
      "true",
      Syntax.SWITCH,
      "`false` decodes PLAIN pages in full. Where unset, it is read from"
          + " `hive.optimize.scan.probedecode.parquet.plain.filter.enabled`"),
  VIRTUAL_COLUMNS(
      "virtual.columns.enabled",
      "true",
      Syntax.SWITCH,
      "`false` lets a scan that needs virtual columns, as Iceberg's DELETE, UPDATE and MERGE"
          + " do, only prune"),
  TOP_N(
      "topn.enabled",
      "true",
      Syntax.SWITCH,
      "`false` drops no rows for ORDER BY ... LIMIT, and reads in file order"),
  PLAIN_LIMIT(
      "limit.enabled",
      "true",
      Syntax.SWITCH,
      "`false` reads ahead under a plain LIMIT as under any query"),
  FOOTER_AGGREGATES(
      "aggregates.enabled",
      "true",
      Syntax.SWITCH,
      "`false` takes no MIN, MAX or COUNT from the footer"),
  GROUPING(
      "groupby.enabled",
      "true",
      Syntax.SWITCH,
      "`false` leaves the hash aggregation in a scan's vertex to Hive's own table"),
  GATHER(
      "gather.enabled",
      "true",
      Syntax.SWITCH,
      "`false` never puts the surviving rows of several batches into one"),
  IDS(
      "ids.enabled",
      "true",
      Syntax.SWITCH,
      "`false` hands the operators values only, and never a dictionary's ids"),
  ENTRY_FUNCTIONS(
      "ids.functions.enabled",
      "true",
      Syntax.SWITCH,
      "`false` makes the operators evaluate a function for each row, and not once for each entry"
          + " of a dictionary"),
  ENTRY_FUNCTIONS_MAX_BYTES(
      "ids.functions.max.bytes",
      "32m",
      Syntax.size(0, Long.MAX_VALUE),
      "The most memory in one task for the results of functions by dictionary entry. Beyond it, a"
          + " function is evaluated for each row"),
  TEST_ONCE(
      "conditions.once.enabled",
      "true",
      Syntax.SWITCH,
      "`false` makes Hive's filter repeat the conditions that the reader has tested exactly"),
  EPOCHS(
      "epochs.enabled",
      "true",
      Syntax.SWITCH,
      "`false` stops a range on a function of a number, such as `from_unixtime`, from becoming a"
          + " range on the column"),
  SHORTCUTS(
      "shortcuts.enabled",
      "true",
      Syntax.SWITCH,
      "`false` leaves every value to Hive's own code in the calls that have a"
          + " [shortcut](compatibility.md#fewer-evaluations)"),
  LAZY_SORT_BUFFER(
      "sort.lazy.enabled",
      "true",
      Syntax.SWITCH,
      "`false` lets Tez allocate all of each sort buffer when a task starts"),
  COLUMNAR_JOIN(
      "join.columnar.enabled",
      "true",
      Syntax.SWITCH,
      "`false` leaves every map join to Hive's own code and hash table"),
  SEMIJOIN(
      "semijoin.enabled",
      "true",
      Syntax.SWITCH,
      "`false` plans no runtime filters beyond Hive's own"),
  BLOOM_FILTER(
      "semijoin.bloom.enabled",
      "true",
      Syntax.SWITCH,
      "`false` leaves the Bloom filters of runtime filters to Hive's filter operator"),
  LLAP_DECIMAL64(
      "llap.decimal64.enabled",
      "false",
      Syntax.SWITCH,
      "`true` plans Decimal64 scans under LLAP. Set it once every daemon has the jar"),
  INDEX("index.enabled", "false", Syntax.SWITCH, "`true` looks for a skipping index of each file"),
  ROW_MODE(
      "rows.enabled",
      "true",
      Syntax.SWITCH,
      "`false` leaves row mode and fetch tasks to the stock reader"),
  REPEATING(
      "repeating.enabled",
      "true",
      Syntax.SWITCH,
      "`false` never marks a column that has one value throughout a batch as repeating"),
  DEEP_TABLES(
      "deep.tables.enabled",
      "true",
      Syntax.SWITCH,
      "`false` leaves in row mode every scan of a table with a column such as `array<struct>`"),
  LLAP_DEEP_TABLES(
      "llap.deep.tables.enabled",
      "false",
      Syntax.SWITCH,
      "`true` vectorizes such scans under LLAP too. Set it once every daemon has the jar"),
  INDEX_DIR(
      "index.dir",
      "",
      Syntax.PATH,
      "The folder in which to look for a skipping index, before looking beside the file"),

  TRUSTED_WRITERS(
      "writers.trusted",
      "",
      Syntax.LIST,
      "Writers whose metadata is all believed: starts of `created_by`, separated by commas,"
          + " or `*`"),
  DISTRUSTED_WRITERS(
      "writers.distrusted",
      "",
      Syntax.LIST,
      "Writers whose metadata is never used, in the same form. It wins over the former"),

  KEYSET_MAX_BYTES(
      "keyset.max.bytes",
      "32m",
      Syntax.size(0, Long.MAX_VALUE),
      "The most memory for a copy of one hash table's keys. Beyond it, Hive's own table is"
          + " probed"),
  JOIN_MAX_BYTES(
      "join.max.bytes",
      "256m",
      Syntax.size(0, 1 << 30),
      "The most memory for a copy of one hash table as columns, which never takes over a sixteenth"
          + " of the heap. Beyond it, Hive's own code joins"),
  SEMIJOIN_MAX_BYTES(
      "semijoin.max.bytes",
      "32m",
      Syntax.size(0, 1 << 30),
      "The largest Bloom filter of a runtime filter that ProbeDecode plans; at most `1g`"),
  IO_BUFFER_BYTES(
      "io.buffer.bytes",
      "128m",
      Syntax.size(0, Long.MAX_VALUE),
      "The most file bytes that one reader holds ahead of the pages that it decodes. Unless set, at most a quarter of the heap; and less when many readers are open"),
  IO_MERGE_GAP_BYTES(
      "io.merge.gap.bytes",
      Syntax.AUTO,
      Syntax.autoOr(Syntax.size(0, 64 << 20)),
      "Ranges at most this far apart are fetched in one request; at most `64m`. With `auto` it is `64k` on disks and HDFS, and on an object store what a request is measured to be worth"),
  IO_OVERLAP(
      "io.overlap.enabled",
      "true",
      Syntax.SWITCH,
      "On an object store, make several requests at once, and fetch later row groups and the next files' footers while rows are decoded"),

  PAGE_MAX_BYTES(
      "page.max.bytes", "512m", Syntax.LIMIT, "A larger data page, compressed or not, is refused"),
  DICTIONARY_MAX_BYTES(
      "dictionary.max.bytes", "256m", Syntax.LIMIT, "A larger dictionary page is refused"),
  BATCH_MAX_BYTES(
      "batch.max.bytes",
      "1g",
      Syntax.LIMIT,
      "The most that one column may expand to in one row: DELTA_BYTE_ARRAY strings, or the"
          + " elements of lists and maps at 16 bytes each"),
  FOOTER_MAX_BYTES("footer.max.bytes", "256m", Syntax.LIMIT, "A larger footer is refused"),
  NESTING_MAX_DEPTH(
      "nesting.max.depth",
      "100",
      Syntax.LIMIT,
      "A column with more names in its path is refused; a list or a map takes two");

  /** The start of every key. */
  public static final String PREFIX = "probedecode.";

  /** The name that the proposal HIVE-30019 gives to {@link #PLAIN_FILTER}. */
  public static final String PLAIN_FILTER_ALIAS =
      "hive.optimize.scan.probedecode.parquet.plain.filter.enabled";

  private final String key;
  private final String defaultText;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // A boolean, a number, a string or an immutable list.
  private final Object defaultValue;

  @SuppressWarnings("ImmutableEnumChecker") // Its implementations have no state.
  private final Syntax syntax;

  Setting(String name, String defaultText, Syntax syntax, String description) {
    this.description = description;
    this.key = PREFIX + name;
    this.defaultText = defaultText;
    this.syntax = syntax;
    this.defaultValue = syntax.parse(defaultText);
  }

  public String key() {
    return key;
  }

  /** Returns the default as a user would write it. */
  public String defaultText() {
    return defaultText;
  }

  Object defaultValue() {
    return defaultValue;
  }

  /** Returns what the setting means, in Markdown. */
  String description() {
    return description;
  }

  /** Returns whether the value is true or false, as opposed to a limit, a path or a list. */
  public boolean isSwitch() {
    return syntax == Syntax.SWITCH;
  }

  /** Returns the value that a session or a job gives, or null if that is unset or blank. */
  @Nullable String textIn(Configuration conf) {
    String text = conf.getTrimmed(key, "");
    if (text.isEmpty() && this == PLAIN_FILTER) {
      text = conf.getTrimmed(PLAIN_FILTER_ALIAS, "");
    }
    return text.isEmpty() ? null : text;
  }

  /**
   * Parses a value. A blank one stands for the default.
   *
   * @throws IllegalArgumentException naming the key, if the value is not of the setting's kind
   */
  public Object parse(@Nullable String text) {
    String value = text == null || text.isBlank() ? defaultText : text.strip();
    try {
      return syntax.parse(value);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          key + " must be " + e.getMessage() + ", not '" + value + "'", e);
    }
  }

  /** A kind of value. It refuses a text with a message that says what the text has to be. */
  private interface Syntax {
    Syntax SWITCH =
        text ->
            switch (text.toLowerCase(Locale.ROOT)) {
              case "true", "on", "yes", "1" -> true;
              case "false", "off", "no", "0" -> false;
              default -> throw new IllegalArgumentException("true or false");
            };

    Syntax LIST =
        text ->
            Stream.of(text.split(","))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .toList();

    Syntax PATH =
        text -> {
          try {
            if (text.isEmpty() || new Path(text).isAbsolute() || text.matches("\\w+://[^/]+")) {
              return text;
            }
          } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("a path", e);
          }
          throw new IllegalArgumentException("an absolute path");
        };

    Syntax LIMIT = size(1, Long.MAX_VALUE);

    String AUTO = "auto";

    Object parse(String text);

    /** Takes a size, or {@link #AUTO} for -1. */
    static Syntax autoOr(Syntax size) {
      return text -> text.equalsIgnoreCase(AUTO) ? Long.valueOf(-1) : size.parse(text);
    }

    static Syntax size(long min, long max) {
      return text -> {
        long value;
        try {
          value = TraditionalBinaryPrefix.string2long(text);
        } catch (IllegalArgumentException e) {
          throw new IllegalArgumentException("a number such as 100 or 64m", e);
        }
        if (value < min || value > max) {
          throw new IllegalArgumentException(value < min ? "at least " + min : "at most " + max);
        }
        return value;
      };
    }
  }
}
