package io.rowsmith.transforms;

import static io.rowsmith.transforms.Wire.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rowsmith.rule.ColumnList;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.source.SourceRecord;

/** Makes a table's records from JSON, as Debezium shapes them. */
record Table(String topic, Schema row, List<String> keyNames, boolean schemas) {
  static final String OLD_KEY = "__debezium.oldkey";
  static final String NEW_KEY = "__debezium.newkey";
  static final String MARKER = "__debezium_unavailable_value";

  /**
   * From columns such as {@code *id int32, tier string? = 'basic', home struct(zip string)}. A star
   * marks the key, a question mark an optional column, and a capital one of Debezium's types.
   */
  static Table of(String columns) {
    List<String> key =
        ColumnList.split(columns, ',').stream()
            .filter(column -> column.startsWith("*"))
            .map(column -> column.substring(1, column.indexOf(' ')))
            .toList();
    return new Table(
        "db.public.people", struct(columns).name("db.Value").optional().build(), key, true);
  }

  private static SchemaBuilder struct(String columns) {
    SchemaBuilder struct = SchemaBuilder.struct();
    for (String column : ColumnList.split(columns, ',')) {
      String[] parts = column.split(" ", 2);
      struct.field(parts[0].replace("*", ""), schema(parts[1]));
    }
    return struct;
  }

  static Schema schema(String text) {
    List<String> sides = ColumnList.split(text, '=');
    boolean optional = sides.get(0).endsWith("?");
    String type = sides.get(0).replaceFirst("\\?$", "");
    SchemaBuilder builder = optional ? builder(type).optional() : builder(type);
    if (sides.size() > 1) {
      builder.defaultValue(Wire.read(builder(type).build(), json(sides.get(1))).value());
    }
    return builder.build();
  }

  private static SchemaBuilder builder(String type) {
    String[] parts = type.split("\\(", 2);
    String inner = parts.length == 1 ? "" : parts[1].substring(0, parts[1].length() - 1);
    return switch (parts[0]) {
      case "struct" -> struct(inner).name("db.Part" + Integer.toHexString(inner.hashCode()));
      case "array" -> SchemaBuilder.array(schema(inner));
      case "map" -> SchemaBuilder.map(Schema.STRING_SCHEMA, schema(inner));
      case "decimal" -> Decimal.builder(Integer.parseInt(inner));
      case "date" -> Date.builder();
      case "timestamp" -> Timestamp.builder();
      case "Date" -> SchemaBuilder.int32().name("io.debezium.time.Date").version(1);
      case "Time" -> SchemaBuilder.int32().name("io.debezium.time.Time").version(1);
      case "Bits" ->
          SchemaBuilder.bytes().name("io.debezium.data.Bits").parameter("length", inner).version(1);
      case "MicroTime", "MicroTimestamp" ->
          SchemaBuilder.int64().name("io.debezium.time." + type).version(1);
      case "ZonedTimestamp" -> SchemaBuilder.string().name("io.debezium.time." + type).version(1);
      case "Json", "Uuid" -> SchemaBuilder.string().name("io.debezium.data." + type).version(1);
      default -> SchemaBuilder.type(Schema.Type.valueOf(type.toUpperCase(Locale.ROOT)));
    };
  }

  Table schemas(boolean kept) {
    return new Table(topic, row, keyNames, kept);
  }

  Table on(String otherTopic) {
    return new Table(otherTopic, row, keyNames, schemas);
  }

  /** A record whose value is the row itself. */
  SourceRecord plain(String values) {
    return record(json(values), row, json(values));
  }

  SourceRecord create(String after) {
    return change("c", null, after);
  }

  SourceRecord update(String before, String after) {
    return change("u", before, after);
  }

  SourceRecord delete(String before) {
    return change("d", before, null);
  }

  SourceRecord truncate() {
    return change("t", null, null);
  }

  SourceRecord tombstone(String key) {
    return record(json(key), null, json(null));
  }

  SourceRecord change(String op, String before, String after) {
    Schema envelope =
        SchemaBuilder.struct()
            .name(topic + ".Envelope")
            .field("before", row)
            .field("after", row)
            .field("source", schema("struct(connector string)"))
            .field("op", Schema.STRING_SCHEMA)
            .field("ts_ms", Schema.OPTIONAL_INT64_SCHEMA)
            .build();
    ObjectNode value = (ObjectNode) json("{source: {connector: 'postgresql'}, ts_ms: 5}");
    value.put("op", op).set("before", json(before));
    return record(
        json(json(after).isNull() ? before : after), envelope, value.set("after", json(after)));
  }

  /** The key of a row, as a record or a header holds it. */
  SchemaAndValue key(JsonNode values) {
    if (keyNames.isEmpty() || values.isNull()) {
      return SchemaAndValue.NULL;
    }
    SchemaBuilder schema = SchemaBuilder.struct().name(topic + ".Key");
    ObjectNode key = Wire.object();
    for (String name : keyNames) {
      schema.field(name, row.field(name).schema());
      key.set(name, values.get(name));
    }
    return Wire.read(schemas ? schema.build() : null, key);
  }

  SourceRecord withKeyHeader(SourceRecord record, String name, String values) {
    record.headers().add(name, key(json(values)));
    return record;
  }

  /** The record as if an earlier transform had given it another key. */
  static SourceRecord rekeyed(SourceRecord record, Schema schema, Object key) {
    return record.newRecord(
        record.topic(), null, schema, key, record.valueSchema(), record.value(), null);
  }

  private SourceRecord record(JsonNode image, Schema schema, JsonNode payload) {
    SchemaAndValue key = key(image);
    SchemaAndValue value = Wire.read(schemas ? schema : null, payload);
    return new SourceRecord(
        null, null, topic, 3, key.schema(), key.value(), value.schema(), value.value());
  }
}
