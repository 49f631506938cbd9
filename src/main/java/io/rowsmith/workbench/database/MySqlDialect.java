package io.rowsmith.workbench.database;

import io.rowsmith.type.Type;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB, as Debezium's connectors present them under their default settings. */
record MySqlDialect(String connector) implements Dialect {
  private static final String COLUMNS =
      """
      select column_name, is_nullable, column_default, data_type, column_type,
        numeric_precision, numeric_scale, datetime_precision
      from information_schema.columns where table_schema = ? and table_name = ? order by ordinal_position
      """;

  /** Drivers read zero dates, years and one-digit numbers in ways of their own. */
  private static final String AS_TEXT = "cast(%s as char)";

  @Override
  public boolean isSystem(TableId table) {
    return table.owner().matches("mysql|sys|(information|performance)_schema");
  }

  @Override
  public List<String> settings() {
    return List.of("set time_zone = '+00:00'");
  }

  @Override
  public List<TableColumn> columns(Connection connection, TableId table) throws SQLException {
    return Dialect.rows(
        connection,
        COLUMNS,
        table,
        row ->
            new TableColumn(
                row.getString("column_name"),
                "NO".equals(row.getString("is_nullable")),
                format(row),
                defaultText(row.getString("column_default"))));
  }

  /** MariaDB writes a default as SQL, and MySQL as the bare value. */
  private @Nullable String defaultText(@Nullable String written) {
    if (written == null || written.equals("NULL")) {
      return null;
    }
    if (written.toLowerCase(Locale.ROOT).startsWith("current_timestamp")) {
      return "1970-01-01 00:00:00";
    }
    if (written.matches("b'[01]+'")) {
      return new BigInteger(written.replaceAll("[b']", ""), 2).toString();
    }
    return written.matches("(?s)'.*'")
        ? written.substring(1, written.length() - 1).replace("''", "'")
        : written.endsWith(")") ? null : written;
  }

  private static @Nullable ColumnFormat format(ResultSet row) throws SQLException {
    String type = row.getString("data_type").toLowerCase(Locale.ROOT);
    String declared = row.getString("column_type");
    boolean unsigned = declared.contains(" unsigned");
    int precision = row.getInt("numeric_precision");
    return switch (type) {
      case "tinyint" -> ColumnFormat.of(unsigned ? Type.INT16 : Type.INT8).selecting(AS_TEXT);
      case "smallint" -> ColumnFormat.of(unsigned ? Type.INT32 : Type.INT16);
      case "mediumint" -> ColumnFormat.of(Type.INT32);
      case "int" -> ColumnFormat.of(unsigned ? Type.INT64 : Type.INT32);
      // Debezium lets an unsigned value past 2^63 overflow.
      case "bigint" ->
          ColumnFormat.of(Type.INT64).parsing(text -> new BigInteger(text).longValue());
      case "decimal" -> ColumnFormat.of(Type.decimal(precision, row.getInt("numeric_scale")));
      case "float" -> ColumnFormat.of(declared.contains(",") ? Type.FLOAT64 : Type.FLOAT32);
      case "double" -> ColumnFormat.of(Type.FLOAT64);
      case "bit" -> ColumnFormat.bits(precision, 10).selecting("%s + 0");
      case "char", "varchar", "tinytext", "text", "mediumtext", "longtext" ->
          ColumnFormat.of(Type.STRING);
      case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
          ColumnFormat.of(Type.BYTES);
      case "json" -> ColumnFormat.of(Type.JSON);
      case "uuid" -> ColumnFormat.logical("data.Uuid", Schema.Type.STRING);
      case "enum", "set" ->
          ColumnFormat.labels(
              type.equals("set") ? "data.EnumSet" : "data.Enum",
              declared
                  .substring(type.length() + 2, declared.length() - 2)
                  .replace("','", ",")
                  .replace("''", "'"));
      case "year" -> ColumnFormat.logical("time.Year", Schema.Type.INT32).selecting(AS_TEXT);
      case "time" -> ColumnFormat.of(Type.TIME_MICROS).selecting(AS_TEXT);
      case "date" -> dated(ColumnFormat.date());
      case "datetime" -> dated(ColumnFormat.timestamp(row.getInt("datetime_precision")));
      case "timestamp" -> dated(ColumnFormat.of(Type.TIMESTAMPTZ));
      case "point",
          "geometry",
          "linestring",
          "polygon",
          "multipoint",
          "multilinestring",
          "multipolygon",
          "geometrycollection",
          "geomcollection" ->
          Shapes.ofMySql(type.equals("point"));
      default -> null;
    };
  }

  /** A date with a zero month or day counts as NULL. */
  private static ColumnFormat dated(ColumnFormat format) {
    return format
        .selecting(AS_TEXT)
        .rewriting(text -> text == null || text.contains("-00") ? null : text);
  }
}
