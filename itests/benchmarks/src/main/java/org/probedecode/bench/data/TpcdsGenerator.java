// SPDX-License-Identifier: Apache-2.0

package org.probedecode.bench.data;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The schemas and rows of TPC-DS. */
public final class TpcdsGenerator {
  private TpcdsGenerator() {}

  /** The names of the 24 tables. */
  public static List<String> tableNames() {
    return Table.getBaseTables().stream()
        .filter(table -> table != Table.DBGEN_VERSION)
        .map(Table::getName)
        .toList();
  }

  static List<Column> columns(String table) {
    return Arrays.stream(Table.getTable(table).getColumns())
        .map(column -> Column.of(column.getName(), hiveType(column.getType())))
        .toList();
  }

  static void write(String table, int scale, Path file) throws IOException {
    Table source = Table.getTable(table);
    Session session = Session.getDefaultSession().withScale(scale).withTable(source);
    try (HiveFileWriter writer = new HiveFileWriter(file, columns(table), FileFormat.SNAPPY)) {
      for (List<List<String>> rowAndChildren : Results.constructResults(source, session)) {
        writer.write(rowAndChildren.get(0));
      }
    }
  }

  private static String hiveType(ColumnType type) {
    int precision = type.getPrecision().orElse(0);
    return switch (type.getBase()) {
      case IDENTIFIER -> "bigint";
      case INTEGER -> "int";
      case DATE -> "date";
      case DECIMAL -> "decimal(" + precision + "," + type.getScale().orElseThrow() + ")";
      case CHAR -> "char(" + precision + ")";
      case VARCHAR -> "varchar(" + precision + ")";
      case TIME -> "string";
    };
  }
}
