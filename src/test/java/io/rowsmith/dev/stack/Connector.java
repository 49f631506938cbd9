package io.rowsmith.dev.stack;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** A connector as the REST API takes it. Each {@code with} method returns a changed copy. */
public record Connector(String name, Map<String, String> config) {
  public static Connector read(Path json) {
    try {
      return new ObjectMapper().readValue(json.toFile(), Connector.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Debezium's source for a whole database. Its topics are {@code DATABASE.public.TABLE}. */
  public static Connector source(Database database) {
    return new Connector(database.name() + "-source", Map.of())
        .with("connector.class", "io.debezium.connector.postgresql.PostgresConnector")
        .with("plugin.name", "pgoutput")
        .with("topic.prefix", database.name())
        .with("heartbeat.interval.ms", "1000")
        .readingFrom(database);
  }

  /** Debezium's JDBC sink, which keeps one table equal to one topic, deletes included. */
  public static Connector sink(String topic, Database database, String table) {
    return new Connector(database.name() + "-" + table + "-sink", Map.of())
        .with("connector.class", "io.debezium.connector.jdbc.JdbcSinkConnector")
        .with("topics", topic)
        .with("collection.name.format", table)
        .with("insert.mode", "upsert")
        .with("primary.key.mode", "record_key")
        .with("delete.enabled", "true")
        .with("schema.evolution", "basic")
        .writingTo(database);
  }

  /** Points a Debezium source at the database, with a replication slot of its own. */
  public Connector readingFrom(Database database) {
    return with("database.hostname", database.host())
        .with("database.port", String.valueOf(database.port()))
        .with("database.user", Database.USER)
        .with("database.password", "unused")
        .with("database.dbname", database.name())
        .with("slot.name", database.name())
        .with("poll.interval.ms", "50");
  }

  /** Points a JDBC sink at the database. */
  public Connector writingTo(Database database) {
    return with("connection.url", database.url())
        .with("connection.username", Database.USER)
        .with("connection.password", "unused");
  }

  /** Stops {@code JsonConverter} from putting a default in place of NULL where no rule can. */
  public Connector keepingNulls() {
    return with("value.converter", "org.apache.kafka.connect.json.JsonConverter")
        .with("value.converter.replace.null.with.default", "false");
  }

  public Connector withName(String newName) {
    return new Connector(newName, config);
  }

  public Connector with(String option, String value) {
    Map<String, String> changed = new LinkedHashMap<>(config);
    changed.put(option, value);
    return new Connector(name, changed);
  }

  /**
   * Appends a transform to the chain.
   *
   * @param type a full class name, or the simple name of one of Rowsmith's transforms
   * @param options names and values in turn
   */
  public Connector withTransform(String alias, String type, String... options) {
    String chain =
        config.containsKey("transforms") ? config.get("transforms") + "," + alias : alias;
    String prefix = "transforms." + alias + ".";
    Connector changed =
        with("transforms", chain)
            .with(prefix + "type", type.contains(".") ? type : "io.rowsmith.transforms." + type);
    for (int i = 0; i < options.length; i += 2) {
      changed = changed.with(prefix + options[i], options[i + 1]);
    }
    return changed;
  }
}
