package io.rowsmith.connect.envelope;

import io.rowsmith.connect.schema.ProtobufTags;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.error.BindFault;
import io.rowsmith.function.Op;
import io.rowsmith.plan.TableInput;
import io.rowsmith.type.Limits;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** What a record's value is. */
public enum RecordKind {
  /** The value is the row, or null. */
  ROW,
  /** A row that shows that it was taken out of a change event. */
  UNWRAPPED,
  /** A Debezium change event, with {@code before} and {@code after}. */
  ENVELOPE,
  /** A heartbeat, transaction marker, schema change, logical message or notification. */
  CONTROL;

  private static final int MOST_CONTROL_FIELDS = 10;

  private static final List<String> UNWRAPPED_FIELDS =
      List.of(Debezium.DELETED, Debezium.UNWRAPPED_OP, Debezium.ICEBERG);

  public TableInput.Wrapping wrapping() {
    return this == ENVELOPE
        ? TableInput.Wrapping.ENVELOPE
        : this == UNWRAPPED ? TableInput.Wrapping.UNWRAPPED : TableInput.Wrapping.PLAIN;
  }

  /** This form, once the key's schema is known too. */
  public RecordKind withSchemas(@Nullable Schema key, Schema value) {
    boolean hasDebeziumsNames =
        key != null
            && String.valueOf(key.name()).endsWith(".Key")
            && String.valueOf(value.name()).endsWith(".Value");
    boolean hasAddedFields = Schemas.names(value).stream().anyMatch(UNWRAPPED_FIELDS::contains);
    return this == ROW && (hasDebeziumsNames || hasAddedFields) ? UNWRAPPED : this;
  }

  /** Throws a {@link BindFault} for a schema that holds no row. */
  public static RecordKind of(Schema schema, String topic) {
    if (schema.type() == Schema.Type.MAP && schema.keySchema().type() == Schema.Type.STRING) {
      return ROW;
    }
    if (schema.type() != Schema.Type.STRUCT) {
      throw noRow(schema.type().getName());
    }
    checkDepth(schema, 0);
    String name = Objects.requireNonNullElse(schema.name(), "");
    if (ControlRecords.isControl(schema, topic)) {
      return CONTROL;
    }
    Field before = schema.field(Debezium.BEFORE);
    Field after = schema.field(Debezium.AFTER);
    Field image = after != null ? after : before;
    Field op = schema.field(Debezium.OP);
    boolean named = name.endsWith("Envelope");
    if (image == null || (!named && (op == null || op.schema().type() != Schema.Type.STRING))) {
      return ROW;
    }
    if (image.schema().type() != Schema.Type.STRUCT) {
      return DocumentForm.isMongoEnvelope(schema) ? ENVELOPE : ROW;
    }
    if (before != null && after != null && !sameRows(before.schema(), after.schema())) {
      throw new BindFault(
          "'before' and 'after' have different schemas. Put this transform ahead of the one that changed only one of them");
    }
    return ENVELOPE;
  }

  /** Whether two images hold the same rows. Protobuf gives each its own tag in the envelope. */
  private static boolean sameRows(Schema before, Schema after) {
    return before.equals(after) || ProtobufTags.taggedLike(before, after).equals(after);
  }

  /** Avro and Protobuf converters can give a schema that holds itself, which has no end. */
  private static void checkDepth(Schema schema, int depth) {
    if (depth > Limits.DEPTH) {
      throw new BindFault(
          "the value's schema holds itself, or is nested more than "
              + Limits.DEPTH
              + " levels deep. Leave this topic out with 'tables', or remove that field first with ReplaceField");
    }
    if (schema.type() == Schema.Type.STRUCT) {
      schema.fields().forEach(field -> checkDepth(field.schema(), depth + 1));
    } else if (!schema.type().isPrimitive()) {
      checkDepth(schema.valueSchema(), depth + 1);
    }
  }

  /** Throws a {@link BindFault} for a value without a schema that holds no row. */
  public static RecordKind of(@Nullable Object value, @Nullable Object key, String topic) {
    if (value == null) {
      return ROW;
    }
    if (!(value instanceof Map<?, ?> map)) {
      throw noRow(
          value instanceof byte[] || value instanceof ByteBuffer
              ? "bytes"
              : value instanceof String
                  ? "string"
                  : value instanceof List ? "array" : "a single value");
    }
    if (map.get(Debezium.OP) instanceof String op
        && Op.ofLetter(op) != Op.OTHER
        && isEnvelope(map)) {
      return ENVELOPE;
    }
    if (map.size() == 2
        && map.containsKey("schema")
        && map.containsKey("payload")
        && !(map.get("schema") instanceof String)) {
      throw new BindFault(
          "the value is JSON with 'schema' and 'payload', which was not unpacked. Set the converter's schemas.enable=true");
    }
    for (String name : UNWRAPPED_FIELDS) {
      if (map.containsKey(name)) {
        return UNWRAPPED;
      }
    }
    return map.size() <= MOST_CONTROL_FIELDS && ControlRecords.isControl(map, key, topic)
        ? CONTROL
        : ROW;
  }

  private static boolean isEnvelope(Map<?, ?> map) {
    Object before = map.get(Debezium.BEFORE);
    Object after = map.get(Debezium.AFTER);
    if (before instanceof Map || after instanceof Map) {
      return (before == null || before instanceof Map) && (after == null || after instanceof Map);
    }
    boolean fromDebezium =
        map.get(Debezium.SOURCE) instanceof Map<?, ?> source
            && source.containsKey(Debezium.CONNECTOR);
    return fromDebezium
        || map.containsKey(Debezium.UPDATE_DESCRIPTION)
        || (before == null
            && after == null
            && map.containsKey(Debezium.BEFORE)
            && map.containsKey(Debezium.AFTER));
  }

  private static BindFault noRow(String what) {
    return new BindFault(
        "the record's value is "
            + what
            + ", not a row or the JSON text of an object. Use a value converter that gives a Struct or Map, such as JsonConverter or an Avro converter, or leave this topic out with 'tables'");
  }
}
