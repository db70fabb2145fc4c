// SPDX-License-Identifier: Apache-2.0

package org.probedecode.qtest.random;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.probedecode.cli.hive.RemoteFileSystem;
import org.probedecode.qtest.random.Kind.Family;

/** A fact table and its dimensions, as Parquet files and the statements that declare them. */
final class RandomStar {
  private static final int DIMENSIONS = 4;

  /**
   * A dimension. Its key columns have the names of those that they join in the fact table. Its
   * label is of any type.
   */
  record Dimension(String name, List<Column> keys, Column label) {}

  private final Dice dice;
  private final Path folder;
  private final List<Column> columns = new ArrayList<>();
  private final List<Dimension> dimensions = new ArrayList<>();
  private final List<String> statements = new ArrayList<>();
  private final boolean partitioned;
  private final DeepKind deep;
  private final boolean onObjectStore;

  /** Apart from {@link #dice}, so that where a star lies does not change its queries. */
  private final Dice storeDice;

  /** Writes the files. Two stars with neighbouring seeds have keys of every family between them. */
  RandomStar(Path folder, long seed, Dice dice) {
    this.folder = folder;
    this.dice = dice;
    onObjectStore = seed % 2 == 0;
    storeDice = new Dice(~seed);
    partitioned = dice.percent(30);
    deep = seed % 4 == 1 ? null : DeepKind.values()[Math.floorMod(seed, DeepKind.values().length)];
    for (int i = 0; i < DIMENSIONS; i++) {
      List<Column> keys = new ArrayList<>();
      keys.add(
          addKey(Family.values()[Math.floorMod(seed * DIMENSIONS + i, Family.values().length)]));
      while (keys.size() < 3 && dice.percent(25)) {
        keys.add(addKey(dice.oneOf(Family.values())));
      }
      Kind label = Kind.random(dice.oneOf(Family.values()), dice.below(60), dice);
      dimensions.add(new Dimension("d" + i, keys, Column.random("label", label, 15, dice)));
    }
    for (Family family :
        List.of(Family.DECIMAL, Family.DECIMAL, Family.INTEGER, dice.oneOf(Family.values()))) {
      addColumn("v", family, dice.below(60));
    }
    int[][] sample = writeFact();
    dimensions.forEach(dimension -> writeDimension(dimension, sample));
  }

  List<Column> columns() {
    return columns;
  }

  /** Returns the kind of the fact table's deep column, or null if it has none. */
  DeepKind deep() {
    return deep;
  }

  List<Dimension> dimensions() {
    return dimensions;
  }

  List<String> statements() {
    return statements;
  }

  /**
   * Whether the fact table has the partition column {@code p}, which takes values of {@code tag}.
   */
  boolean isPartitioned() {
    return partitioned;
  }

  /** Whether the tables are read through {@link RemoteFileSystem}. */
  boolean isOnObjectStore() {
    return onObjectStore;
  }

  /** Draws what a request costs, the budget, and whether requests overlap. */
  Map<String, String> storeSettings() {
    // At the usual cost of a request, these small files come whole with their footers.
    return Map.of(
        "probedecode.io.merge.gap.bytes", storeDice.oneOf("auto", "0", "300", "2k", "10k"),
        "probedecode.io.buffer.bytes",
            storeDice.percent(30) ? storeDice.oneOf("8k", "40k", "200k") : "128m",
        "probedecode.io.overlap.enabled", Boolean.toString(storeDice.percent(90)));
  }

  private Column addColumn(String prefix, Family family, int spread) {
    Column column =
        Column.random(
            prefix + columns.size(),
            Kind.random(family, spread, dice),
            dice.oneOf(15, 120, 3000),
            dice);
    columns.add(column);
    return column;
  }

  /** Adds a key to the fact table, and returns its counterpart for a dimension. */
  private Column addKey(Family family) {
    int spread = dice.below(60);
    Column key = addColumn("k", family, spread);
    Kind kind = dice.percent(65) ? key.kind() : Kind.random(family, spread, dice);
    return new Column(key.name(), kind, key.ordinals(), 0, 1, false);
  }

  /** Returns the ordinals of the last file. */
  private int[][] writeFact() {
    List<Column> stored = new ArrayList<>(columns);
    if (deep != null) {
      stored.add(Column.random(DeepKind.COLUMN, deep.kind(), 60, dice));
    }
    declare("fact", stored, partitioned ? " partitioned by (p int)" : "");
    int[][] ordinals = null;
    for (int file = dice.between(1, 3); file > 0; file--) {
      int rows = dice.oneOf(1024, 2049, dice.between(2000, 9000));
      ordinals = stored.stream().map(column -> column.draw(rows, dice)).toArray(int[][]::new);
      RandomFiles.write(
          folder.resolve("fact/" + (partitioned ? "p=" + file + "/" : "") + file + ".parquet"),
          stored,
          ordinals,
          dice);
      if (partitioned) {
        statements.add("alter table fact add partition (p = " + file + ")");
      }
    }
    return ordinals;
  }

  /** Takes most keys from fact rows, so that keys of several columns match too. */
  private void writeDimension(Dimension dimension, int[][] fact) {
    List<Column> own = new ArrayList<>(dimension.keys());
    own.add(
        new Column(
            "tag",
            new Kind(Family.INTEGER, "int", "int32 %s", n -> n, String::valueOf),
            5,
            0,
            1,
            false));
    own.add(dimension.label());
    int rows =
        Math.min(
            dice.oneOf(3, 12, 60),
            own.get(0).kind().family() == Family.BOOLEAN ? 3 : own.get(0).ordinals());
    int[][] ordinals = own.stream().map(column -> column.draw(rows, dice)).toArray(int[][]::new);
    List<String> names = columns.stream().map(Column::name).toList();
    for (int row = 0; row < rows; row++) {
      int source = dice.below(fact[0].length);
      for (int key = 0; key < dimension.keys().size() && dice.percent(90); key++) {
        ordinals[key][row] = fact[names.indexOf(own.get(key).name())][source];
      }
    }
    RandomFiles.write(folder.resolve(dimension.name() + "/0.parquet"), own, ordinals, dice);
    declare(dimension.name(), own, "");
  }

  private void declare(String table, List<Column> own, String partitioning) {
    statements.add(
        "create external table %s (%s)%s stored as parquet location '%s'"
            .formatted(
                table,
                own.stream()
                    .map(column -> column.name() + " " + column.kind().hiveType())
                    .collect(joining(", ")),
                partitioning,
                onObjectStore
                    ? RemoteFileSystem.pathOf(folder.resolve(table))
                    : folder.resolve(table)));
  }
}
