package io.rowsmith.workbench.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Postgres;
import io.rowsmith.workbench.run.RecordView;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

/** PostgreSQL stands in for a database that is known only through JDBC. */
class StandardDialectIT {
  @Test
  void readsJdbcsOwnTypesAndAnyOtherAsText() throws SQLException {
    try (Postgres server = Postgres.start()) {
      Database database = server.createDatabase("standard");
      database.execute(
          """
          create table a_b (id bigint primary key, ok boolean, price numeric(5,2), day date, at timestamp(3), data bytea, place inet);
          insert into a_b values (1, true, 1.5, '2024-02-29', '2024-02-29 10:11:12.5', 'ab', '192.0.2.1');
          create table axb (other int);
          """);
      try (Connection connection = database.connect()) {
        SnapshotTable table =
            new SnapshotTable(
                connection,
                new StandardDialect("other"),
                new Dialect.TableId(database.name(), "public", "a_b"),
                "db",
                note -> {});
        ResultSet rows = connection.createStatement().executeQuery(table.query("\""));
        rows.next();
        Struct row = table.read(rows);

        assertThat(RecordView.types(row.schema()).values())
            .containsExactly(
                "int64 not null",
                "boolean",
                "decimal(5,2)",
                "date",
                "timestamp[ms]",
                "bytes",
                "string");
        assertThat(RecordView.json(RecordView.decode(row.schema(), row)))
            .isEqualTo(
                "{\"id\":1,\"ok\":true,\"price\":1.50,\"day\":\"2024-02-29\",\"at\":\"2024-02-29T10:11:12.500\",\"data\":\"YWI=\",\"place\":\"192.0.2.1\"}");
        assertThat(table.key(row).value()).hasToString("Struct{id=1}");
      }
    }
  }
}
