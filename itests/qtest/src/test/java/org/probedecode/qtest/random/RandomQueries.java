// SPDX-License-Identifier: Apache-2.0

package org.probedecode.qtest.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.probedecode.qtest.random.Kind.Family;
import org.probedecode.qtest.random.RandomStar.Dimension;

/** Makes up join queries over a star, and the settings to run them under. */
final class RandomQueries {
  private static final String NATIVE_JOIN = "hive.vectorized.execution.mapjoin.";

  private final RandomStar star;
  private final Dice dice;
  private final RandomConditions conditions;
  private int queries;

  RandomQueries(RandomStar star, Dice dice, Predicate<String> evaluates) {
    this.conditions = new RandomConditions(star.columns(), star.deep(), dice, evaluates);
    this.star = star;
    this.dice = dice;
  }

  Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>();
    maybe(settings, 40, NATIVE_JOIN + "native.fast.hashtable.enabled", "true");
    maybe(settings, 20, NATIVE_JOIN + "minmax.enabled", "true");
    maybe(settings, 10, NATIVE_JOIN + "native.multikey.only.enabled", "true");
    maybe(settings, 8, NATIVE_JOIN + "native.enabled", "false");
    maybe(settings, 25, "hive.vectorized.execution.enabled", "false");
    maybe(settings, 10, "probedecode.deep.tables.enabled", "false");
    maybe(settings, 50, "hive.fetch.task.conversion", "more");
    maybe(settings, 10, "hive.cbo.enable", "false");
    maybe(settings, 10, "hive.optimize.index.filter", "false");
    maybe(settings, 10, "probedecode.plain.filter.enabled", "false");
    maybe(settings, 10, "probedecode.conditions.enabled", "false");
    maybe(settings, 5, "probedecode.expressions.enabled", "false");
    maybe(settings, 15, "probedecode.gather.enabled", "false");
    maybe(settings, 5, "probedecode.repeating.enabled", "false");
    maybe(settings, 5, "probedecode.ids.enabled", "false");
    maybe(settings, 5, "probedecode.ids.functions.enabled", "false");
    maybe(settings, 15, "probedecode.ids.functions.max.bytes", "2k");
    maybe(settings, 15, "probedecode.conditions.once.enabled", "false");
    maybe(settings, 5, "probedecode.epochs.enabled", "false");
    maybe(settings, 5, "probedecode.shortcuts.enabled", "false");
    // Large enough to be allocated in steps.
    maybe(settings, 5, "tez.runtime.io.sort.mb", "64");
    maybe(settings, 15, "probedecode.keyset.max.bytes", "0");
    maybe(settings, 5, "probedecode.join.columnar.enabled", "false");
    // Enough for some of a query's tables, so that Hive's joins and ours follow each other.
    maybe(settings, 10, "probedecode.join.max.bytes", "2000");
    maybe(settings, 15, "mapreduce.input.fileinputformat.split.maxsize", "40000");
    if (star.isOnObjectStore()) {
      settings.putAll(star.storeSettings());
    }
    return settings;
  }

  /** Settings under which all joins shuffle, or the larger ones, and so get runtime filters. */
  Map<String, String> shuffleSettings() {
    Map<String, String> settings = settings();
    settings.remove("probedecode.conditions.enabled");
    settings.put("hive.tez.bigtable.minsize.semijoin.reduction", "1");
    if (dice.percent(70)) {
      settings.put("hive.auto.convert.join", "false");
    } else {
      settings.put("hive.auto.convert.join.noconditionaltask.size", "" + dice.between(100, 20000));
      maybe(settings, 50, "hive.optimize.dynamic.partition.hashjoin", "true");
    }
    maybe(settings, 15, "hive.vectorized.execution.enabled", "false");
    maybe(settings, 15, "hive.vectorized.execution.reduce.enabled", "false");
    return settings;
  }

  /** The first join of successive queries goes through the dimensions in turn. */
  String next() {
    int first = queries++;
    if (dice.percent(Integer.getInteger("random.limits", 15))) {
      return new RandomLimits(
              star, dice, () -> from(first, new ArrayList<>()), () -> conditions.next(1))
          .next();
    }
    if (dice.percent(10)) {
      // With no join, this may be a fetch task.
      boolean explodes = dice.percent(40);
      return "select f.* from fact f %s where %s"
          .formatted(
              explodes ? "lateral view explode(array(1, 2)) e as n" : "", conditions.next(1));
    }
    if (dice.percent(15)) {
      // Hive merges the two scans of the fact table when they read the same columns.
      String select = "select %d branch, count(*) n, sum(hash(f.*)) h %s";
      return select.formatted(1, from(first, new ArrayList<>()))
          + "\nunion all\n"
          + select.formatted(2, from(first + 1, new ArrayList<>()));
    }
    List<String> visible = new ArrayList<>();
    String from = from(first, visible);
    star.columns().stream()
        .filter(column -> dice.percent(50))
        .forEach(column -> visible.add(printable(column)));
    while (dice.percent(45)) {
      visible.add(new RandomFunctions(star.columns(), dice).value());
    }
    if (star.isPartitioned()) {
      visible.add(dice.oneOf("f.p", "concat('p', cast(f.p as string))"));
    }
    if (star.deep() != null && dice.percent(50)) {
      visible.add(star.deep().use(dice));
    }
    if (dice.percent(55)) {
      visible.add(arithmetic());
      return "select " + String.join(", ", visible) + " " + from;
    }
    String totals =
        "count(*), sum(%s), %s(%s), sum(f.%s)"
            .formatted(
                arithmetic(),
                dice.oneOf("min", "max", "avg"),
                arithmetic(),
                of(Family.DECIMAL).name());
    if (visible.isEmpty() || dice.percent(30)) {
      return "select " + totals + " " + from;
    }
    String group = dice.pick(visible);
    return "select " + group + ", " + totals + " " + from + " group by " + group;
  }

  RandomGroupings groupings() {
    return new RandomGroupings(star, dice, visible -> from(queries++, visible));
  }

  /** Returns a query with a thinned-out dimension, most often one whose key can have a filter. */
  String nextShuffled() {
    List<Dimension> dimensions = star.dimensions();
    Set<Family> filtered = Set.of(Family.INTEGER, Family.DATE, Family.TEXT, Family.DECIMAL);
    List<Dimension> suitable =
        dimensions.stream()
            .filter(
                each ->
                    each.keys().stream().anyMatch(key -> filtered.contains(key.kind().family())))
            .toList();
    Dimension thinned = dice.pick(suitable.isEmpty() || dice.percent(15) ? dimensions : suitable);
    String others = dice.percent(50) ? from(queries++, new ArrayList<>()) : "from fact f";
    return """
        select count(*), count(f.%s), sum(hash(%s)), sum(%s.tag)
        from (select f.* %s) f %s join (select * from %3$s where tag < 4) %3$s on %s"""
        .formatted(
            thinned.keys().get(0).name(),
            printable(dice.pick(star.columns())),
            thinned.name(),
            others,
            dice.oneOf("", "", "right"),
            on(thinned, true));
  }

  /** Returns FROM and WHERE, and adds the dimensions' columns that may be selected. */
  private String from(int first, List<String> visible) {
    StringBuilder from = new StringBuilder("from fact f");
    List<String> where = new ArrayList<>();
    int joins = dice.oneOf(1, 1, 1, 2, 2, 3);
    for (int i = 0; i < joins; i++) {
      Dimension dimension = star.dimensions().get((first + i) % star.dimensions().size());
      String name = dimension.name();
      String type =
          dice.percent(i == 0 ? 70 : 45)
              ? dice.oneOf("", "", "left semi")
              : dice.oneOf("left", "left", "left", "anti", "right", "full");
      if (type.equals("anti")) {
        where.add("not exists (select 1 from " + name + " where " + on(dimension, false) + ")");
        continue;
      }
      from.append("\n  %s join %s on %s".formatted(type, name, on(dimension, type.isEmpty())));
      if (!type.contains(" ") && dice.percent(60)) {
        visible.add(name + ".tag");
        if (dice.percent(50)) {
          visible.add(printable(name, dice.oneOf(dimension.label(), dice.pick(dimension.keys()))));
        }
      }
      if (type.isEmpty() && dice.percent(20)) {
        where.add(name + ".tag < 4");
      }
    }
    while (dice.percent(where.isEmpty() ? 50 : 20)) {
      where.add(conditions.next(2));
    }
    return from + (where.isEmpty() ? "" : "\nwhere " + String.join(" and ", where));
  }

  private String on(Dimension dimension, boolean inner) {
    List<String> terms = new ArrayList<>();
    for (Column key : dimension.keys()) {
      String left = "f." + key.name();
      if (key.kind().family() == Family.INTEGER && dice.percent(20)) {
        left =
            dice.oneOf("cast(%s as bigint)", "cast(%s as int)", "cast(%s as smallint)", "%s + 1")
                .formatted(left);
      }
      terms.add(
          left
              + (inner && dice.percent(8) ? " <=> " : " = ")
              + dimension.name()
              + "."
              + key.name());
    }
    if (star.isPartitioned() && dice.percent(20)) {
      terms.add("f.p = " + dimension.name() + ".tag");
    }
    if (inner && dice.percent(10)) {
      terms.add("f." + of(Family.INTEGER).name() + " <> " + dimension.name() + ".tag");
    }
    return String.join(" and ", terms);
  }

  private String arithmetic() {
    return dice.oneOf(
            "%1$s",
            "%1$s + %2$s",
            "%1$s - %2$s",
            "%1$s * %2$s",
            "%1$s / %2$s",
            "%1$s * %3$s",
            "%1$s + 1.5",
            "100 - %1$s",
            "%1$s * 0.07",
            "%1$s / 4",
            "%1$s * (1 - %2$s)",
            "%1$s * (1 - %2$s) * (1 + %1$s)",
            "(%1$s - %2$s) * %3$s + 0.001",
            "%1$s * 999999999999.99",
            "if(%1$s * 2 > %2$s, %1$s * %2$s, null)",
            "-%1$s",
            "abs(%1$s)",
            "round(%1$s, 1)",
            "coalesce(%1$s, %2$s, 0)",
            "cast(%1$s as decimal(10,1))",
            "cast(%1$s as bigint)",
            "if(%1$s > %2$s, %1$s, %2$s)",
            "case when %3$s > 0 then %1$s when %2$s in (1, 2.25) then 0 else %2$s end")
        .formatted(
            "f." + of(Family.DECIMAL).name(),
            "f." + of(Family.DECIMAL).name(),
            "f." + of(Family.INTEGER).name())
        .transform(expression -> "(" + expression + ")");
  }

  private Column of(Family family) {
    return dice.pick(
        star.columns().stream().filter(column -> column.kind().family() == family).toList());
  }

  /** Results are text, in which bytes that are not UTF-8 would all look alike. */
  private static String printable(Column column) {
    return printable("f", column);
  }

  private static String printable(String table, Column column) {
    return (column.kind().family() == Family.BINARY ? "hex(%s.%s)" : "%s.%s")
        .formatted(table, column.name());
  }

  private void maybe(Map<String, String> settings, int percent, String name, String value) {
    if (dice.percent(percent)) {
      settings.put(name, value);
    }
  }
}
