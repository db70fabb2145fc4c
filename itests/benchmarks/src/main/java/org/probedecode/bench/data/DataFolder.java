// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FileUtils;

/** The cache of generated tables: {@code <variant>/<table>/}, each made on first use. */
public final class DataFolder {
  private final Path root;

  interface Maker {
    StoredTable make(Path folder) throws IOException, SQLException;
  }

  public DataFolder(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  public Path root() {
    return root;
  }

  /** A TPC-DS table at scale factor 1, as one Snappy Parquet file. */
  public StoredTable tpcds(String table) throws IOException, SQLException {
    return tpcds(table, 1);
  }

  /** A TPC-DS table at any scale factor. */
  public StoredTable tpcds(String table, int scale) throws IOException, SQLException {
    return cached(
        root.resolve(scale == 1 ? "snappy" : "snappy-scale-" + scale).resolve(table),
        folder -> {
          TpcdsGenerator.write(table, scale, folder.resolve("0.parquet"));
          return analyze(folder, TpcdsGenerator.columns(table), FileFormat.SNAPPY);
        });
  }

  /** A TPC-H table at scale factor 1, as one Snappy Parquet file. */
  public StoredTable tpch(String table) throws IOException, SQLException {
    return cached(
        root.resolve("tpch").resolve(table),
        folder -> {
          TpchGenerator.write(table, folder.resolve("0.parquet"));
          return analyze(folder, TpchGenerator.columns(table), FileFormat.SNAPPY);
        });
  }

  /** The same rows in another format. */
  public StoredTable converted(StoredTable source, FileFormat format)
      throws IOException, SQLException {
    if (format == source.format()) {
      return source;
    }
    if (!source.partitions().isEmpty()) {
      throw new IllegalArgumentException("The partitioned table is not available as " + format);
    }
    if (source.copies() > 1) {
      return linked(converted(source.original(), format), source.copies());
    }
    return cached(
        folderOf(source, format),
        folder -> {
          write("FROM " + source.duckDbRelation(), source.columns(), format, folder, false);
          return new StoredTable(folder, format, source.rows(), source.statistics());
        });
  }

  /** A Snappy Parquet file of the rows that a DuckDB query returns. */
  public StoredTable derived(String path, List<Column> columns, String sql)
      throws IOException, SQLException {
    return derived(path, columns, sql, false);
  }

  /**
   * Snappy Parquet files of the rows that a DuckDB query returns. The query has one more column
   * than the table, which gives each row's file without its extension, and is sorted by it.
   */
  public StoredTable derivedInFiles(String path, List<Column> columns, String sql)
      throws IOException, SQLException {
    return derived(path, columns, sql, true);
  }

  /** The table with every file linked several times, which multiplies its rows for free. */
  public StoredTable linked(StoredTable source, int copies) throws IOException, SQLException {
    if (copies == 1) {
      return source;
    }
    return cached(
        source.linkedFolder(copies),
        folder -> {
          for (Path file : source.files()) {
            Path same = folder.resolve(source.folder().relativize(file));
            Files.createDirectories(same.getParent());
            for (int copy = 0; copy < copies; copy++) {
              Files.createLink(same.resolveSibling(copy + "-" + file.getFileName()), file);
            }
          }
          return new StoredTable(
              folder,
              source.format(),
              source.rows() * copies,
              source.statistics().stream().map(column -> column.times(copies)).toList());
        });
  }

  private StoredTable derived(String path, List<Column> columns, String sql, boolean namesFiles)
      throws IOException, SQLException {
    return cached(
        root.resolve(path),
        folder -> {
          write(sql, columns, FileFormat.SNAPPY, folder, namesFiles);
          return analyze(folder, columns, FileFormat.SNAPPY);
        });
  }

  private Path folderOf(StoredTable source, FileFormat format) {
    String variant = root.relativize(source.folder()).getName(0).toString();
    String suffix = format.name().toLowerCase(Locale.ROOT);
    return root.resolve(variant.equals("snappy") ? suffix : variant + "-" + suffix)
        .resolve(source.folder().getFileName());
  }

  static StoredTable cached(Path folder, Maker maker) throws IOException, SQLException {
    if (!StoredTable.isComplete(folder)) {
      System.err.println("Generating " + folder);
      FileUtils.deleteDirectory(folder.toFile());
      maker.make(Files.createDirectories(folder)).save();
    }
    return StoredTable.load(folder);
  }

  private static void write(
      String sql, List<Column> columns, FileFormat format, Path folder, boolean namesFiles)
      throws IOException, SQLException {
    try (DuckDb duckDb = new DuckDb();
        RollingWriter writer = new RollingWriter(folder, columns, format)) {
      duckDb.stream(
          sql,
          row -> writer.write(namesFiles ? String.valueOf(row.get(columns.size())) : "0", row));
    }
  }

  static StoredTable analyze(Path folder, List<Column> columns, FileFormat format)
      throws SQLException {
    String relation = StoredTable.duckDbRelation(folder);
    try (DuckDb duckDb = new DuckDb()) {
      List<ColumnStatistics> statistics = new ArrayList<>();
      for (Column column : columns) {
        statistics.add(ColumnStatistics.compute(duckDb, relation, column));
      }
      long rows = Long.parseLong(duckDb.query("SELECT count(*) FROM " + relation).get(0).get(0));
      return new StoredTable(folder, format, rows, statistics);
    }
  }
}
