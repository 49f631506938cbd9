package io.rowsmith.workbench.database;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.TableName;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.database.Dialect.TableId;
import io.rowsmith.workbench.sample.ForeignKey;
import io.rowsmith.workbench.sample.Input;
import io.rowsmith.workbench.sample.Item;
import io.rowsmith.workbench.sample.Origin;
import io.rowsmith.workbench.sample.SampleListener;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.jspecify.annotations.Nullable;

/**
 * Reads each table in a read-only transaction of its own. A table without rows gives one event that
 * has its schemas and no row, so that its columns are known too.
 */
public final class DatabaseInput implements Input {
  private static final int ROWS_IN_MEMORY = 100;
  private static final int QUERY_SECONDS = 60;
  private static final String[] TABLE_TYPES = {"TABLE", "PARTITIONED TABLE"};

  /**
   * What to read.
   *
   * @param prefix the start of each topic's name; null for the database's name
   */
  public record DatabaseRequest(Login login, TableGlobs tables, @Nullable String prefix) {}

  private record OpenTable(SnapshotTable table, Statement statement, ResultSet rows) {}

  private final Login login;
  private final int limit;
  private final boolean sink;
  private final SampleListener listener;
  private final Connection connection;
  private final Dialect dialect;
  private final String prefix;
  private final List<TableId> tables;
  private final List<ForeignKey> foreignKeys = new ArrayList<>();
  private @Nullable OpenTable open;
  private int index;
  private long read;

  /** It gives at most {@code limit} rows of each table, and at least its columns. */
  public DatabaseInput(
      DatabaseRequest request, long limit, boolean sink, Plugins plugins, SampleListener listener) {
    this.login = request.login();
    this.limit = (int) Math.min(limit, Integer.MAX_VALUE);
    this.sink = sink;
    this.listener = listener;
    try {
      this.connection = login.connect(plugins);
    } catch (SQLException refused) {
      throw new ConfigFault(
          "the database cannot be reached: "
              + login.describe(refused)
              + ". Check --jdbc-url, --jdbc-user and the variable "
              + Login.PASSWORD_VARIABLE);
    }
    try {
      connection.setReadOnly(true);
      connection.setAutoCommit(false);
      this.dialect = Dialect.of(connection.getMetaData());
      this.prefix =
          requireNonNullElse(
              request.prefix(), requireNonNullElse(connection.getCatalog(), "database"));
      this.tables = tables(request.tables());
    } catch (SQLException failed) {
      close();
      throw new ConfigFault("the database's tables cannot be listed: " + login.describe(failed));
    }
    if (tables.isEmpty()) {
      close();
      throw new ConfigFault(
          "the database has no table that this user can see"
              + (request.tables().equals(TableGlobs.ALL) ? "" : " and that --tables matches"));
    }
  }

  private List<TableId> tables(TableGlobs wanted) throws SQLException {
    return Dialect.rows(
            connection.getMetaData().getTables(connection.getCatalog(), null, "%", TABLE_TYPES),
            row -> TableId.of(row, "TABLE"))
        .stream()
        .filter(
            table -> !dialect.isSystem(table) && wanted.matches(TableName.of(prefix + "." + table)))
        .sorted(Comparator.comparing(TableId::toString))
        .toList();
  }

  @Override
  public @Nullable Item next() {
    while (index < tables.size()) {
      TableId id = tables.get(index);
      try {
        if (open == null) {
          listener.beforeWaiting();
          open = open(id);
        }
        SnapshotTable table = open.table();
        if (read < limit && open.rows().next()) {
          return item(id + ", row " + ++read, table, table.read(open.rows()));
        }
        boolean isEmpty = read == 0;
        leaveTable();
        if (isEmpty) {
          return item(id + ", no rows", table, null);
        }
      } catch (SQLException failed) {
        leaveTable();
        return Item.bad(
            id.toString(),
            "the table cannot be read: "
                + login.describe(failed)
                + ". Leave it out with --tables '!"
                + id
                + "'");
      }
    }
    return null;
  }

  private OpenTable open(TableId id) throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    statement.setQueryTimeout(QUERY_SECONDS);
    for (String setting : dialect.settings()) {
      statement.execute(setting);
    }
    SnapshotTable table = new SnapshotTable(connection, dialect, id, prefix, listener);
    foreignKeys.addAll(
        Dialect.rows(
            connection.getMetaData().getImportedKeys(id.database(), id.schema(), id.name()),
            row ->
                new ForeignKey(
                    table.topic(),
                    row.getString("FKCOLUMN_NAME"),
                    TableId.of(row, "PKTABLE").topic(prefix),
                    row.getString("PKCOLUMN_NAME"))));
    // To JDBC, a limit of zero is no limit.
    statement.setMaxRows(Math.max(1, limit));
    statement.setFetchSize(Math.min(ROWS_IN_MEMORY, statement.getMaxRows()));
    String quote = connection.getMetaData().getIdentifierQuoteString();
    return new OpenTable(table, statement, statement.executeQuery(table.query(quote)));
  }

  private Item item(String place, SnapshotTable table, @Nullable Struct row) {
    Origin origin = new Origin(table.topic(), List.of(), sink);
    return new Item(
        place,
        origin.record(table.key(row), table.event(row), new ConnectHeaders(), null, 0, null),
        Item.LineNotation.RECORD,
        "");
  }

  /** Ends the transaction, which releases the table's lock and recovers from any error. */
  private void leaveTable() {
    index++;
    read = 0;
    try {
      if (open != null) {
        open.statement().close();
      }
      open = null;
      connection.rollback();
    } catch (SQLException lost) {
      throw new ConfigFault("the connection to the database was lost: " + login.describe(lost));
    }
  }

  @Override
  public List<ForeignKey> foreignKeys() {
    return List.copyOf(foreignKeys);
  }

  @Override
  public double progress() {
    return (double) index / tables.size();
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException expected) {
      // Nothing was written, so nothing is lost.
    }
  }
}
