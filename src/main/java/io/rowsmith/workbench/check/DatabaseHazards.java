package io.rowsmith.workbench.check;

import io.rowsmith.workbench.config.Configuration;

/**
 * Settings of the source database that put false values into change events. Nothing in an event
 * shows them, and the connector's configuration seldom does, so most are notes to act on.
 */
final class DatabaseHazards {
  private static final String ID = "partial-images";
  private static final String AUTOSET = "replica.identity.autoset.values";

  private DatabaseHazards() {}

  static void find(Configuration configuration, Findings findings) {
    String connector = configuration.get("connector.class");
    switch (connector.replaceFirst("^io\\.debezium\\..*\\.", "").replaceFirst("Connector$", "")) {
      case "MySql", "MariaDb" ->
          findings.note(
              ID,
              "With binlog_row_image=NOBLOB or MINIMAL, a column that an update leaves alone can arrive as NULL, and no rule can tell. Make sure that SELECT @@GLOBAL.binlog_row_image gives FULL, and that no session changes it");
      case "Oracle" ->
          findings.note(
              ID,
              "Unless Oracle logs all columns, an update's event lacks those that did not change, and no rule can tell them from NULL. For each captured table, run ALTER TABLE name ADD SUPPLEMENTAL LOG DATA (ALL) COLUMNS");
      case "Postgres" -> replicaIdentity(configuration, findings);
      default -> {}
    }
  }

  private static void replicaIdentity(Configuration configuration, Findings findings) {
    String harm =
        "Under REPLICA IDENTITY USING INDEX with an index that lacks the primary key, a delete has a stand-in such as 0 for its key and removes the wrong row or none. ";
    if (configuration.get(AUTOSET).matches("(?is).*:\\s*INDEX\\s.*")) {
      findings.warn(
          ID,
          harm
              + "In "
              + AUTOSET
              + ", choose FULL or DEFAULT, unless each index holds the primary key");
    } else {
      findings.note(
          ID,
          harm
              + "SELECT indrelid::regclass FROM pg_index WHERE indisreplident AND NOT indisprimary lists the tables to look at");
    }
  }
}
