package io.rowsmith.workbench.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowsmith.connect.document.ShownDocuments;
import io.rowsmith.connect.envelope.Debezium;
import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.Op;
import io.rowsmith.type.Json;
import io.rowsmith.type.Kind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A record's parts as decoded values: dates are dates, a document is its fields, and a NULL is
 * never a default.
 *
 * @param op null unless the value is a change event
 * @param key a key of one plain value is a column without a name
 * @param after the row of a record that is no change event; null for a tombstone
 * @param rest a change event's other fields
 */
public record RecordView(
    String topic,
    @Nullable String op,
    Map<String, @Nullable Object> key,
    @Nullable Map<String, @Nullable Object> before,
    @Nullable Map<String, @Nullable Object> after,
    Map<String, @Nullable Object> rest,
    Map<String, @Nullable Object> headers) {

  private static final Pattern HALF_PAIR = Pattern.compile("\\p{Cs}");

  public static RecordView of(ConnectRecord<?> record) {
    String topic = requireNonNullElse(record.topic(), "");
    Map<String, @Nullable Object> shownKey = columns(decode(ShownDocuments.key(record)));
    Map<String, @Nullable Object> key = shownKey == null ? new HashMap<>() : shownKey;
    Map<String, @Nullable Object> value = columns(decode(ShownDocuments.value(record)));
    Map<String, @Nullable Object> headers = new LinkedHashMap<>();
    record
        .headers()
        .forEach(header -> headers.put(header.key(), decode(header.schema(), header.value())));
    if (value == null || !RecordParts.of(record).isEnvelope()) {
      return new RecordView(topic, null, key, null, value, new HashMap<>(), headers);
    }
    return new RecordView(
        topic,
        String.valueOf(value.remove(Debezium.OP)),
        key,
        columns(value.remove(Debezium.BEFORE)),
        columns(value.remove(Debezium.AFTER)),
        value,
        headers);
  }

  /**
   * A value that is not what its schema says, such as malformed date text, stays as it is stored.
   */
  public static @Nullable Object decode(@Nullable Schema schema, @Nullable Object stored) {
    if (stored == null) {
      return null;
    }
    try {
      return SchemaStorage.of(stored instanceof Struct struct ? struct.schema() : schema)
          .decode(stored);
    } catch (DataFault | ClassCastException unreadable) {
      if (!(stored instanceof Struct struct)) {
        return stored.toString();
      }
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (Field field : struct.schema().fields()) {
        fields.put(field.name(), decode(field.schema(), struct.getWithoutDefault(field.name())));
      }
      return fields;
    }
  }

  private static @Nullable Object decode(SchemaAndValue part) {
    return decode(part.schema(), part.value());
  }

  private static @Nullable Map<String, @Nullable Object> columns(@Nullable Object decoded) {
    if (decoded == null) {
      return null;
    }
    Map<String, @Nullable Object> columns = new LinkedHashMap<>();
    if (decoded instanceof Map<?, ?> map) {
      map.forEach((name, value) -> columns.put(String.valueOf(name), value));
    } else {
      columns.put("", decoded);
    }
    return columns;
  }

  /** The newest image of the row; empty for a tombstone or truncate. */
  public Map<String, @Nullable Object> row() {
    return after != null ? after : before != null ? before : new HashMap<>();
  }

  /** Such as {@code update}; empty for a plain row. */
  public String kind() {
    if (op == null) {
      return after == null ? "tombstone" : "";
    }
    return Op.ofLetter(op) == Op.OTHER ? "op " + op : Op.ofLetter(op).word();
  }

  /** The schema of a record's row, or null if it has none. */
  public static @Nullable Schema rowSchema(ConnectRecord<?> record) {
    Schema schema = RecordParts.of(record).images().schema();
    return schema != null && schema.type() == Schema.Type.STRUCT ? schema : null;
  }

  /** The type of each field, such as {@code int32 not null}; none if the schema is no struct's. */
  public static Map<String, String> types(@Nullable Schema schema) {
    Map<String, String> types = new LinkedHashMap<>();
    if (schema != null && schema.type() == Schema.Type.STRUCT) {
      for (Field field : schema.fields()) {
        types.put(
            field.name(),
            SchemaStorage.of(field.schema()).type()
                + (field.schema().isOptional() ? "" : " not null"));
      }
    }
    return types;
  }

  /**
   * A decoded value as JSON, of any length. Half a surrogate pair is escaped, as UTF-8 has none.
   */
  public static String json(@Nullable Object value) {
    String text = Json.compact(value);
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return HALF_PAIR
            .matcher(text)
            .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
      }
    }
    return text;
  }

  /** As {@link #types}, with each column followed by the fields inside it, under their paths. */
  public static Map<String, String> nestedTypes(@Nullable Schema schema) {
    Map<String, String> all = new LinkedHashMap<>();
    types(schema)
        .forEach(
            (name, type) -> {
              all.put(name, type);
              Schema inside = requireNonNull(schema).field(name).schema();
              StringBuilder path = new StringBuilder(name);
              for (; inside.type() == Schema.Type.ARRAY; inside = inside.valueSchema()) {
                path.append("[*]");
              }
              if (SchemaStorage.of(inside).type().kind() == Kind.STRUCT) {
                nestedTypes(inside).forEach((field, its) -> all.put(path + "." + field, its));
              }
            });
    return all;
  }
}
