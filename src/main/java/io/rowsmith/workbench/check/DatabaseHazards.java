package io.rowsmith.workbench.check;

import io.rowsmith.workbench.config.Configuration;
import java.util.List;

/**
 * Settings of the source database that put false values into change events. Nothing in an event
 * shows them, and the connector's configuration seldom does, so most are notes to act on.
 */
final class DatabaseHazards {
  private static final String ID = "partial-images";
  private static final String AUTOSET = "replica.identity.autoset.values";

  private DatabaseHazards() {}

  static List<Finding> in(Configuration configuration) {
    String connector = configuration.get("connector.class");
    return switch (connector
        .replaceFirst("^io\\.debezium\\..*\\.", "")
        .replaceFirst("Connector$", "")) {
      case "MySql", "MariaDb" ->
          List.of(
              Finding.note(
                  ID,
                  "With binlog_row_image=NOBLOB or MINIMAL, a column that an update leaves alone can arrive as NULL, and no rule can tell. Make sure that SELECT @@GLOBAL.binlog_row_image gives FULL, and that no session changes it"));
      case "Oracle" ->
          List.of(
              Finding.note(
                  ID,
                  "Unless Oracle logs all columns, an update's event lacks those that did not change, and no rule can tell them from NULL. For each captured table, run ALTER TABLE name ADD SUPPLEMENTAL LOG DATA (ALL) COLUMNS"));
      case "Postgres" -> List.of(replicaIdentity(configuration));
      default -> List.of();
    };
  }

  private static Finding replicaIdentity(Configuration configuration) {
    String harm =
        "Under REPLICA IDENTITY USING INDEX with an index that lacks the primary key, a delete has a stand-in such as 0 for its key and removes the wrong row or none. ";
    return configuration.get(AUTOSET).matches("(?is).*:\\s*INDEX\\s.*")
        ? Finding.warning(
            ID,
            harm
                + "In "
                + AUTOSET
                + ", choose FULL or DEFAULT, unless each index holds the primary key")
        : Finding.note(
            ID,
            harm
                + "SELECT indrelid::regclass FROM pg_index WHERE indisreplident AND NOT indisprimary lists the tables to look at");
  }
}
