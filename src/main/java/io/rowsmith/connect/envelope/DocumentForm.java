package io.rowsmith.connect.envelope;

import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.Op;
import io.rowsmith.rule.Rule;
import io.rowsmith.type.json.ExtendedJson;
import io.rowsmith.type.json.JsonLeaves;
import io.rowsmith.type.json.JsonObject;
import io.rowsmith.type.json.JsonText;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** How a record holds a document, if it holds one. MongoDB's keys call {@code _id} {@code id}. */
public enum DocumentForm {
  NONE,
  /** The value is the JSON text of an object. */
  TEXT,
  /** As MongoDB's connector writes them: the images and the key's fields are Extended JSON. */
  MONGO,
  /** What ExtractNewDocumentState makes of that. */
  UNWRAPPED,
  /** A tombstone that is {@link #MONGO} if the rules name {@code _id}. */
  PERHAPS_MONGO,
  /** A tombstone that is {@link #UNWRAPPED} if the rules name {@code _id}. */
  PERHAPS_UNWRAPPED;

  public static final String ID = "_id";
  public static final String KEY_ID = "id";

  private static final List<String> SIGNS_OF_DEBEZIUM =
      List.of("\"op\"", "\"connector", "\"__", "\"_cdc\"", "\"payload\"", "\"ts_ms\"");
  private static final Pattern STARTS_WITH_ID = Pattern.compile("\\s*+\\{\\s*+\"_id\"");
  private static final Pattern EXTENDED_ID = Pattern.compile("(?s)\\{\\s*+\".*}|\".*\"");
  private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.E]*+");

  /** For a record that is no tombstone. */
  public static DocumentForm of(ConnectRecord<?> record) {
    return of(record.key(), Schemas.of(record.value(), record.valueSchema()), record.value());
  }

  public static DocumentForm of(
      @Nullable Object key, @Nullable Schema schema, @Nullable Object value) {
    if (isText(value)) {
      return member(key, KEY_ID) instanceof String
              && Containers.names(key).size() == 1
              && STARTS_WITH_ID.matcher((String) value).lookingAt()
              && ofTombstone(key).under(true) == MONGO
          ? MONGO
          : TEXT;
    }
    if (schema != null
        ? isMongoEnvelope(schema)
        : value instanceof Map<?, ?> map && isMongoEnvelope(map)) {
      return MONGO;
    }
    return hasOnlyId(key) && isUnwrapped(key, value) ? UNWRAPPED : NONE;
  }

  /** For a tombstone that no event of its table has come before. */
  public static DocumentForm ofTombstone(@Nullable Object key) {
    if (!hasOnlyId(key)) {
      return NONE;
    }
    if (isNameless(key)) {
      return PERHAPS_UNWRAPPED;
    }
    String id = member(key, KEY_ID) instanceof String text ? text : "";
    if (EXTENDED_ID.matcher(id).matches()) {
      return MONGO;
    }
    return NUMBER.matcher(id).matches()
        ? PERHAPS_MONGO
        : key instanceof Map ? PERHAPS_UNWRAPPED : NONE;
  }

  /** This form with any doubt settled by a table's rules. */
  public DocumentForm under(List<Rule> rules) {
    return under(
        rules.stream()
            .flatMap(rule -> List.of(rule.step().reads(), rule.step().hides()).stream())
            .flatMap(columns -> columns.named().stream())
            .anyMatch(path -> path.parts().get(0).equals(ID)));
  }

  private DocumentForm under(boolean namesId) {
    return switch (this) {
      case PERHAPS_MONGO -> namesId ? MONGO : NONE;
      case PERHAPS_UNWRAPPED -> namesId ? UNWRAPPED : NONE;
      default -> this;
    };
  }

  public boolean isMongoDb() {
    return this == MONGO || this == UNWRAPPED;
  }

  public JsonLeaves leaves() {
    return this == MONGO ? ExtendedJson.LEAVES : JsonLeaves.PLAIN;
  }

  /** The object that a value is the text of, or else the value itself. */
  public @Nullable Object parsed(@Nullable Object value) {
    try {
      return value != null && isText(value) ? object(value) : value;
    } catch (DataFault malformed) {
      return value;
    }
  }

  /** Throws a {@link DataFault} unless the value is the text of an object. */
  public JsonObject object(Object value) {
    if (value instanceof String text
        && JsonText.parse(text, leaves()) instanceof JsonObject object) {
      return object;
    }
    throw new DataFault("the document is not the JSON text of an object. Correct it at the source");
  }

  /** Whether a value is text that starts as a JSON object does. */
  public static boolean isText(@Nullable Object value) {
    return value instanceof String text && JsonText.opening(text) == '{';
  }

  /**
   * A value as far as its kind and table depend on it. JSON text is parsed for that only if
   * Debezium may have written it.
   */
  public static @Nullable Object outline(@Nullable Object value) {
    if (!(value instanceof String text) || !isText(text)) {
      return value;
    }
    return SIGNS_OF_DEBEZIUM.stream().anyMatch(text::contains)
            && TEXT.parsed(text) instanceof Map<?, ?> object
        ? object
        : Map.of();
  }

  static boolean isMongoEnvelope(Schema schema) {
    Schema after = Schemas.member(schema, Debezium.AFTER);
    return after != null
        && after.type() == Schema.Type.STRING
        && (String.valueOf(schema.name()).endsWith("Envelope")
            || (schema.field(Debezium.UPDATE_DESCRIPTION) != null
                && schema.field(Debezium.OP) != null));
  }

  public static boolean isMongoEnvelope(Map<?, ?> value) {
    if (!(value.get(Debezium.OP) instanceof String op) || Op.ofLetter(op) == Op.OTHER) {
      return false;
    }
    Object before = value.get(Debezium.BEFORE);
    Object after = value.get(Debezium.AFTER);
    Object connector = member(value.get(Debezium.SOURCE), Debezium.CONNECTOR);
    return !(before instanceof Map || after instanceof Map)
        && (value.containsKey(Debezium.UPDATE_DESCRIPTION)
            || "mongodb".equals(connector)
            || (connector != null && (before != null || after != null)));
  }

  private static boolean hasOnlyId(@Nullable Object key) {
    return key instanceof Struct struct
        ? struct.schema().fields().size() == 1 && struct.schema().field(KEY_ID) != null
        : key instanceof Map<?, ?> map && map.size() == 1 && map.containsKey(KEY_ID);
  }

  /**
   * A table's key is one of its columns, and has a schema with a name. A document's has neither.
   */
  private static boolean isUnwrapped(@Nullable Object key, @Nullable Object row) {
    if (!has(row, ID)) {
      return has(row, Debezium.DELETED)
          && !has(row, KEY_ID)
          && (key instanceof Map || isNameless(key));
    }
    return !has(row, KEY_ID)
        || (key instanceof Map
            ? !Objects.equals(member(key, KEY_ID), member(row, KEY_ID))
                || Objects.equals(member(key, KEY_ID), member(row, ID))
            : isNameless(key));
  }

  private static boolean isNameless(@Nullable Object key) {
    return key instanceof Struct struct && struct.schema().name() == null;
  }

  private static boolean has(@Nullable Object row, String name) {
    return row instanceof Struct struct
        ? struct.schema().field(name) != null
        : row instanceof Map<?, ?> map && map.containsKey(name);
  }
}
