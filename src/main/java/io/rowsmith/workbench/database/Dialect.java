package io.rowsmith.workbench.database;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What one kind of database says of its tables, and what Debezium's connector makes of that. */
interface Dialect {
  /**
   * A table's name.
   *
   * @param schema null where a database holds its tables directly, as in MySQL
   */
  record TableId(@Nullable String database, @Nullable String schema, String name) {
    /** From a row of JDBC's metadata, whose three columns for it start with this word. */
    static TableId of(ResultSet row, String word) throws SQLException {
      return new TableId(
          row.getString(word + "_CAT"),
          row.getString(word + "_SCHEM"),
          row.getString(word + "_NAME"));
    }

    /** Debezium writes an underscore for a character that a topic's name cannot hold. */
    String topic(String prefix) {
      return (prefix + "." + this).replaceAll("[^A-Za-z0-9._-]", "_");
    }

    /** The schema or, where there are none, the database. */
    String owner() {
      return schema != null ? schema : String.valueOf(database);
    }

    @Override
    public String toString() {
      return owner() + "." + name;
    }
  }

  /**
   * A column as the catalog describes it.
   *
   * @param format null for a type that Debezium leaves out
   * @param defaultText its default, written as one of its values is
   */
  record TableColumn(
      String name, boolean required, @Nullable ColumnFormat format, @Nullable String defaultText) {}

  /** Reads the current row of a query's result. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  static Dialect of(DatabaseMetaData catalog) throws SQLException {
    String product = catalog.getDatabaseProductName().toLowerCase(Locale.ROOT);
    return switch (product) {
      case "postgresql" -> new PostgresDialect();
      case "mysql", "mariadb" -> new MySqlDialect(product);
      default -> new StandardDialect(product.replaceAll("microsoft|\\W", ""));
    };
  }

  /** The value of {@code source.connector}. */
  String connector();

  /** Whether the table belongs to the database itself, so that Debezium never captures it. */
  boolean isSystem(TableId table);

  /** Statements that make values come as the text that the formats expect. */
  List<String> settings();

  List<TableColumn> columns(Connection connection, TableId table) throws SQLException;

  /** Reads a whole result, and closes it. */
  static <T> List<T> rows(ResultSet result, RowReader<T> reader) throws SQLException {
    try (result) {
      List<T> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(reader.read(result));
      }
      return rows;
    }
  }

  /** Runs a query whose two parameters are a table's owner and name. */
  static <T> List<T> rows(Connection connection, String query, TableId table, RowReader<T> reader)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      statement.setString(1, table.owner());
      statement.setString(2, table.name());
      return rows(statement.executeQuery(), reader);
    }
  }
}
