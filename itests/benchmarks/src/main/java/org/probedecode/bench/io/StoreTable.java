// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tables of {@link StoreQueries}: parquet-java's files of bigints that do not compress. */
enum StoreTable {
  WIDE(101, 1, 105_000, 128),
  WIDER(300, 1, 35_000, 128),
  SIXTY_COLUMNS(60, 1, 175_000, 32),
  /** Row groups of 4 MB, with a Bloom filter on {@code c1}. */
  SHORT_GROUPS(8, 1, 1_300_000, 4),
  LONG_GROUPS(8, 2, 1_300_000, 32),
  /** Files of 5 MB: too long to come with their footers, and too short for a task each. */
  MEDIUM_FILES(8, 24, 80_000, 128),
  SMALL_FILES(20, 60, 3000, 128);

  /** Values lie below this, so that the sum of a row does not overflow. */
  static final long BOUND = 1L << 58;

  private final int columns;
  private final int files;
  private final int rows;
  private final long rowGroupBytes;

  StoreTable(int columns, int files, int rows, int rowGroupMegabytes) {
    this.columns = columns;
    this.files = files;
    this.rows = rows;
    this.rowGroupBytes = (long) rowGroupMegabytes << 20;
  }

  /** Returns the value in a column of a row, counted through all files. */
  static long value(long row, int column) {
    return new SplittableRandom(row * 1000 + column).nextLong(BOUND);
  }

  String tableName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Joins a text for each column, in which {@code %d} is the column's number. */
  String eachColumn(String format, String separator) {
    return IntStream.range(0, columns)
        .mapToObj(format::formatted)
        .collect(Collectors.joining(separator));
  }

  /** Returns the table's folder, and writes its files if they are not there. */
  Path folderIn(Path data) throws IOException {
    Path folder = data.resolve(tableName());
    if (Files.exists(folder)) {
      return folder;
    }
    System.err.println("Generating " + folder);
    Path draft = Files.createDirectories(data.resolve(tableName() + ".tmp"));
    for (int file = 0; file < files; file++) {
      long first = (long) file * rows;
      RowWriter.write(
          draft.resolve(file + ".parquet"),
          eachColumn("optional int64 c%d;", " "),
          rows,
          layout ->
              (this == SHORT_GROUPS ? layout.withBloomFilterNDV("c1", 70_000) : layout)
                  .withDictionaryEncoding(false)
                  .withRowGroupSize(rowGroupBytes),
          (values, row) -> {
            for (int column = 0; column < columns; column++) {
              values.add(column, value(first + row, column));
            }
          });
    }
    return Files.move(draft, folder);
  }
}
