package io.rowsmith.connect;

import io.rowsmith.transforms.Pipeline;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Debezium's records, and a transform to give them to. */
public final class Changes {
  private static final Schema SOURCE =
      SchemaBuilder.struct()
          .name("io.debezium.connector.postgresql.Source")
          .field("connector", Schema.STRING_SCHEMA)
          .build();

  final Schema row;
  private final String topic;
  private final Schema key;
  private final Schema envelope;

  /** A table whose first column is its key. */
  public Changes(String topic, Map<String, Schema> columns) {
    this.topic = topic;
    SchemaBuilder builder = SchemaBuilder.struct().name(topic + ".Value").optional();
    columns.forEach(builder::field);
    row = builder.build();
    Field id = row.fields().get(0);
    key = SchemaBuilder.struct().name(topic + ".Key").field(id.name(), id.schema()).build();
    envelope =
        SchemaBuilder.struct()
            .name(topic + ".Envelope")
            .field("before", row)
            .field("after", row)
            .field("source", SOURCE)
            .field("op", Schema.STRING_SCHEMA)
            .build();
  }

  /** Names and schemas in turn. */
  public static Map<String, Schema> columns(Object... namesAndSchemas) {
    Map<String, Schema> columns = new LinkedHashMap<>();
    for (int i = 0; i < namesAndSchemas.length; i += 2) {
      columns.put((String) namesAndSchemas[i], ((Schema) namesAndSchemas[i + 1]).schema());
    }
    return columns;
  }

  /** A pipeline with these rules for every table. The options are names and values in turn. */
  public static Pipeline<SourceRecord> pipeline(String rules, String... options) {
    Map<String, String> all =
        new HashMap<>(Map.of("pipeline", "tables:\n  '*':\n" + rules.indent(4)));
    for (int i = 0; i < options.length; i += 2) {
      all.put(options[i], options[i + 1]);
    }
    Pipeline<SourceRecord> pipeline = new Pipeline<>();
    pipeline.configure(all);
    return pipeline;
  }

  public static SourceRecord schemaless(String topic, Map<String, ?> row) {
    return new SourceRecord(null, null, topic, null, row);
  }

  static Struct after(SourceRecord record) {
    return ((Struct) record.value()).getStruct("after");
  }

  /** The values of the first columns. */
  Struct row(Object... values) {
    Struct struct = new Struct(row);
    for (int i = 0; i < values.length; i++) {
      struct.put(row.fields().get(i), values[i]);
    }
    return struct;
  }

  public SourceRecord create(Object... values) {
    return change("c", null, row(values));
  }

  SourceRecord change(String op, Struct before, Struct after) {
    String id = key.fields().get(0).name();
    Struct value =
        new Struct(envelope)
            .put("before", before)
            .put("after", after)
            .put("source", new Struct(SOURCE).put("connector", "postgresql"))
            .put("op", op);
    return new SourceRecord(
        null,
        null,
        topic,
        key,
        new Struct(key).put(id, (after == null ? before : after).get(id)),
        envelope,
        value);
  }

  /** A truncate, which carries the table's schemas and needs no values. */
  SourceRecord truncate() {
    Struct value =
        new Struct(envelope)
            .put("source", new Struct(SOURCE).put("connector", "postgresql"))
            .put("op", "t");
    return new SourceRecord(null, null, topic, key, null, envelope, value);
  }
}
