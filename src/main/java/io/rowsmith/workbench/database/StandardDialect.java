package io.rowsmith.workbench.database;

import io.rowsmith.type.Type;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;

/** Any other database, by JDBC's own types. One that JDBC does not know is read as text. */
record StandardDialect(String connector) implements Dialect {
  @Override
  public boolean isSystem(TableId table) {
    return table.owner().matches("(?i)sys|system|cdc|information_schema");
  }

  @Override
  public List<String> settings() {
    return List.of();
  }

  @Override
  public List<TableColumn> columns(Connection connection, TableId table) throws SQLException {
    List<TableColumn> columns = new ArrayList<>();
    try (ResultSet row =
        connection.getMetaData().getColumns(table.database(), table.schema(), table.name(), "%")) {
      while (row.next()) {
        // The names are taken as patterns, in which an underscore matches any character.
        if (table.equals(TableId.of(row, "TABLE"))) {
          columns.add(
              new TableColumn(
                  row.getString("COLUMN_NAME"),
                  row.getInt("NULLABLE") == DatabaseMetaData.columnNoNulls,
                  format(
                      row.getInt("DATA_TYPE"),
                      row.getInt("COLUMN_SIZE"),
                      row.getInt("DECIMAL_DIGITS")),
                  null));
        }
      }
    }
    return columns;
  }

  private static ColumnFormat format(int type, int size, int digits) {
    return switch (type) {
      case Types.BIT, Types.BOOLEAN -> ColumnFormat.of(Type.BOOLEAN);
      case Types.TINYINT, Types.SMALLINT -> ColumnFormat.of(Type.INT16);
      case Types.INTEGER -> ColumnFormat.of(Type.INT32);
      case Types.BIGINT -> ColumnFormat.of(Type.INT64);
      case Types.REAL -> ColumnFormat.of(Type.FLOAT32);
      case Types.FLOAT, Types.DOUBLE -> ColumnFormat.of(Type.FLOAT64);
      case Types.NUMERIC, Types.DECIMAL ->
          ColumnFormat.of(size <= 0 || digits < 0 ? Type.NUMERIC : Type.decimal(size, digits));
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          ColumnFormat.of(Type.BYTES);
      case Types.DATE -> ColumnFormat.date();
      case Types.TIME -> ColumnFormat.time(digits);
      case Types.TIMESTAMP -> ColumnFormat.timestamp(digits);
      case Types.TIME_WITH_TIMEZONE -> ColumnFormat.of(Type.TIMETZ);
      case Types.TIMESTAMP_WITH_TIMEZONE -> ColumnFormat.of(Type.TIMESTAMPTZ);
      default -> ColumnFormat.of(Type.STRING);
    };
  }
}
