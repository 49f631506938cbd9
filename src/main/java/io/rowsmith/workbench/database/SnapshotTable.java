package io.rowsmith.workbench.database;

import static java.util.stream.Collectors.joining;

import io.rowsmith.connect.envelope.Debezium;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.Op;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.Types;
import io.rowsmith.workbench.database.Dialect.TableColumn;
import io.rowsmith.workbench.database.Dialect.TableId;
import io.rowsmith.workbench.sample.SampleListener;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** One table's query, and the keys and events that Debezium would make of its rows. */
final class SnapshotTable {
  private final TableId id;
  private final String topic;
  private final SampleListener listener;
  private final List<ColumnFormat> formats = new ArrayList<>();
  private final Set<String> unreadable = new HashSet<>();
  private final Schema row;
  private final @Nullable Schema key;
  private final Schema envelope;
  private final Struct source;

  SnapshotTable(
      Connection connection, Dialect dialect, TableId id, String prefix, SampleListener listener)
      throws SQLException {
    this.id = id;
    this.topic = id.topic(prefix);
    this.listener = listener;
    SchemaBuilder columns = SchemaBuilder.struct().name(topic + ".Value").optional();
    for (TableColumn column : dialect.columns(connection, id)) {
      ColumnFormat format = column.format();
      if (format == null) {
        listener.note(
            "'"
                + column.name()
                + "' of "
                + id
                + " is left out, as Debezium leaves out columns of its type");
      } else {
        formats.add(format);
        columns.field(column.name(), schema(column, format));
      }
    }
    this.row = columns.build();
    this.key = keySchema(connection.getMetaData());
    this.source = source(dialect, prefix, connection.getCatalog());
    this.envelope =
        SchemaBuilder.struct()
            .name(topic + ".Envelope")
            .version(2)
            .field(Debezium.BEFORE, row)
            .field(Debezium.AFTER, row)
            .field(Debezium.SOURCE, source.schema())
            .field(Debezium.OP, Schema.STRING_SCHEMA)
            .field("ts_ms", Schema.OPTIONAL_INT64_SCHEMA)
            .build();
  }

  private static Schema schema(TableColumn column, ColumnFormat format) {
    SchemaBuilder builder = format.schema().get();
    if (!column.required()) {
      builder.optional();
    }
    if (column.defaultText() != null && builder.type().isPrimitive()) {
      try {
        Object fallback = format.stored(column.defaultText(), builder.build());
        if (fallback != null) {
          builder.defaultValue(fallback);
        }
      } catch (DataFault | IllegalArgumentException expected) {
        // Debezium, too, goes on without a default that it cannot read.
      }
    }
    return builder.build();
  }

  /** The primary key or, if there is none, the first unique index on plain columns. */
  private @Nullable Schema keySchema(DatabaseMetaData catalog) throws SQLException {
    Map<String, Map<Integer, String>> candidates = new LinkedHashMap<>();
    collect(
        catalog.getPrimaryKeys(id.database(), id.schema(), id.name()),
        "PK_NAME",
        "KEY_SEQ",
        candidates);
    if (candidates.isEmpty()) {
      collect(
          catalog.getIndexInfo(id.database(), id.schema(), id.name(), true, true),
          "INDEX_NAME",
          "ORDINAL_POSITION",
          candidates);
    }
    for (Map<Integer, String> names : candidates.values()) {
      if (names.values().stream().allMatch(name -> row.field(name) != null)) {
        SchemaBuilder struct = SchemaBuilder.struct().name(topic + ".Key");
        names.values().forEach(name -> struct.field(name, row.field(name).schema()));
        return struct.build();
      }
    }
    return null;
  }

  private static void collect(
      ResultSet parts, String name, String position, Map<String, Map<Integer, String>> keys)
      throws SQLException {
    try (parts) {
      while (parts.next()) {
        keys.computeIfAbsent(String.valueOf(parts.getString(name)), first -> new TreeMap<>())
            .put(parts.getInt(position), parts.getString("COLUMN_NAME"));
      }
    }
  }

  private Struct source(Dialect dialect, String prefix, @Nullable String database) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put(Debezium.CONNECTOR, dialect.connector());
    facts.put("name", prefix);
    facts.put("ts_ms", System.currentTimeMillis());
    facts.put("snapshot", "true");
    facts.put("db", id.database() != null ? id.database() : database != null ? database : prefix);
    if (id.schema() != null) {
      facts.put("schema", id.schema());
    }
    facts.put("table", id.name());
    SchemaBuilder schema =
        SchemaBuilder.struct().name("io.debezium.connector." + dialect.connector() + ".Source");
    facts.forEach(
        (name, fact) ->
            schema.field(name, fact instanceof Long ? Schema.INT64_SCHEMA : Schema.STRING_SCHEMA));
    Struct struct = new Struct(schema.build());
    facts.forEach(struct::put);
    return struct;
  }

  String topic() {
    return topic;
  }

  /** Every name is quoted, so that none can be taken for SQL. */
  String query(String quote) {
    String columns =
        row.fields().stream()
            .map(
                field ->
                    formats.get(field.index()).selection().formatted(quoted(field.name(), quote)))
            .collect(joining(", "));
    return "select "
        + (columns.isEmpty() ? "1" : columns)
        + " from "
        + quoted(id.owner(), quote)
        + "."
        + quoted(id.name(), quote);
  }

  private static String quoted(String name, String quote) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  /** The current row of the query's result. */
  Struct read(ResultSet result) {
    Struct values = new Struct(row);
    for (Field field : row.fields()) {
      try {
        Object value = formats.get(field.index()).read(result, field.index() + 1, field.schema());
        values.put(field, value == null ? standIn(field.schema()) : value);
      } catch (SQLException
          | DataFault
          | DataException
          | IllegalArgumentException
          | ArithmeticException misfit) {
        // Their messages may quote the value.
        if (unreadable.add(field.name())) {
          listener.warning(
              "'"
                  + field.name()
                  + "' of "
                  + id
                  + " has a value that Debezium's type for it cannot hold, so it is read as NULL or zero");
        }
        values.put(field, standIn(field.schema()));
      }
    }
    return values;
  }

  private static @Nullable Object standIn(Schema column) {
    Storage storage = SchemaStorage.of(column);
    return column.isOptional() ? null : storage.encode(Types.zero(storage.type()));
  }

  /** Without a row, the key holds zeros. */
  SchemaAndValue key(@Nullable Struct values) {
    if (key == null) {
      return SchemaAndValue.NULL;
    }
    Struct struct = new Struct(key);
    key.fields()
        .forEach(
            field ->
                struct.put(
                    field,
                    values == null
                        ? standIn(field.schema())
                        : values.getWithoutDefault(field.name())));
    return new SchemaAndValue(key, struct);
  }

  SchemaAndValue event(@Nullable Struct values) {
    return new SchemaAndValue(
        envelope,
        new Struct(envelope)
            .put(Debezium.AFTER, values)
            .put(Debezium.SOURCE, source)
            .put(Debezium.OP, Op.READ.letter())
            .put("ts_ms", source.get("ts_ms")));
  }
}
