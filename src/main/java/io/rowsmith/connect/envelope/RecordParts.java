package io.rowsmith.connect.envelope;

import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.error.BindFault;
import io.rowsmith.function.Op;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A record's value as the engine reads it, for tools that show records or make them.
 *
 * @param kind a value that holds no row, such as text, counts as a plain row
 * @param letter that of the operation; null unless the value is a change event
 * @param images as they are stored, but with JSON text parsed; the value itself is the only one
 *     unless it is a change event
 */
public record RecordParts(RecordKind kind, @Nullable String letter, Images images) {
  public static RecordParts of(ConnectRecord<?> record) {
    return of(
        Objects.requireNonNullElse(record.topic(), ""),
        record.key(),
        record.valueSchema(),
        record.value());
  }

  public static RecordParts of(
      String topic, @Nullable Object key, @Nullable Schema schema, @Nullable Object value) {
    Schema own = value instanceof Struct struct ? struct.schema() : schema;
    DocumentForm form = DocumentForm.of(key, own, value);
    if (form == DocumentForm.TEXT || form == DocumentForm.MONGO) {
      return ofDocument(topic, key, form, value);
    }
    RecordKind kind;
    try {
      kind = own == null ? RecordKind.of(value, key, topic) : RecordKind.of(own, topic);
    } catch (BindFault noRow) {
      kind = RecordKind.ROW;
    }
    Envelope envelope = Envelope.of(kind, own);
    return new RecordParts(kind, envelope.letter(value), envelope.images(value));
  }

  private static RecordParts ofDocument(
      String topic, @Nullable Object key, DocumentForm form, @Nullable Object value) {
    if (!(value instanceof String)) {
      Images images =
          new Images(
              null,
              form.parsed(member(value, Debezium.BEFORE)),
              form.parsed(member(value, Debezium.AFTER)));
      return new RecordParts(
          value == null ? RecordKind.ROW : RecordKind.ENVELOPE,
          (String) member(value, Debezium.OP),
          images);
    }
    return form.parsed(value) instanceof Map<?, ?> row
        ? of(topic, key, null, row)
        : new RecordParts(RecordKind.ROW, null, new Images(null, null, value));
  }

  /** Whether the record is a Debezium change event. */
  public boolean isEnvelope() {
    return kind == RecordKind.ENVELOPE;
  }

  /** Whether Debezium wrote the record about itself, as it does a heartbeat. */
  public boolean isControl() {
    return kind == RecordKind.CONTROL;
  }

  /** A change event as Debezium writes it, with the least of its {@code source} block. */
  public static SchemaAndValue changeEvent(String topic, Op op, Images images) {
    return changeEvent(topic, op, images, Map.of());
  }

  /** The same with more fields in its {@code source}: text, whole numbers, booleans or nulls. */
  public static SchemaAndValue changeEvent(
      String topic, Op op, Images images, Map<String, @Nullable Object> facts) {
    Map<String, @Nullable Object> source = new LinkedHashMap<>();
    source.put(Debezium.CONNECTOR, "test");
    source.put("table", topic.substring(topic.lastIndexOf('.') + 1));
    source.putAll(facts);
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put(Debezium.BEFORE, images.before());
    fields.put(Debezium.AFTER, images.after());
    fields.put(Debezium.SOURCE, source);
    fields.put(Debezium.OP, op.letter());
    if (images.schema() == null) {
      return new SchemaAndValue(null, fields);
    }
    SchemaBuilder sourceSchema = SchemaBuilder.struct();
    source.forEach(
        (name, fact) ->
            sourceSchema.field(
                name,
                fact instanceof Long
                    ? Schema.INT64_SCHEMA
                    : fact instanceof Boolean
                        ? Schema.BOOLEAN_SCHEMA
                        : fact == null ? Schema.OPTIONAL_STRING_SCHEMA : Schema.STRING_SCHEMA));
    Struct sourceStruct = new Struct(sourceSchema.build());
    source.forEach(sourceStruct::put);
    fields.put(Debezium.SOURCE, sourceStruct);
    Struct envelope =
        new Struct(
            SchemaBuilder.struct()
                .name(topic + ".Envelope")
                .field(Debezium.BEFORE, images.schema())
                .field(Debezium.AFTER, images.schema())
                .field(Debezium.SOURCE, sourceStruct.schema())
                .field(Debezium.OP, Schema.STRING_SCHEMA)
                .build());
    fields.forEach(envelope::put);
    return new SchemaAndValue(envelope.schema(), envelope);
  }
}
