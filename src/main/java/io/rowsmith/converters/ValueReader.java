package io.rowsmith.converters;

import static io.rowsmith.converters.ConversionFault.expected;
import static io.rowsmith.converters.ConversionFault.require;
import static io.rowsmith.converters.SchemaRules.MILLIS_PER_DAY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.JsonTokenId;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/** Streams JSON into the Connect values of one schema, or into schemaless ones. */
final class ValueReader implements JsonStreams.Reading<@Nullable Object> {
  private static final ValueReader SCHEMALESS =
      new ValueReader(null, false, ValueReader::schemaless);

  private final @Nullable Schema schema;
  private final boolean replaceNulls;
  private final JsonStreams.Reading<?> notNull;

  private ValueReader(
      @Nullable Schema schema, boolean replaceNulls, JsonStreams.Reading<?> notNull) {
    this.schema = schema;
    this.replaceNulls = replaceNulls;
    this.notNull = notNull;
  }

  static ValueReader of(@Nullable Schema schema, boolean replaceNulls) {
    return schema == null
        ? SCHEMALESS
        : new ValueReader(schema, replaceNulls, notNull(schema, replaceNulls));
  }

  @Override
  public @Nullable Object read(JsonParser json) throws IOException {
    return json.hasToken(JsonToken.VALUE_NULL) ? forNull() : notNull.read(json);
  }

  /** The value of a field that is NULL or absent. */
  @Nullable Object forNull() {
    return schema == null ? null : SchemaRules.forNull(schema, replaceNulls);
  }

  private static JsonStreams.Reading<?> notNull(Schema schema, boolean replaceNulls) {
    return switch (requireNonNullElse(schema.name(), "")) {
      case Decimal.LOGICAL_NAME -> json -> decimal(json, schema);
      case Date.LOGICAL_NAME -> json -> new java.util.Date(int32(json) * MILLIS_PER_DAY);
      case Time.LOGICAL_NAME ->
          json -> new java.util.Date(JsonNumbers.whole(json, 0, MILLIS_PER_DAY));
      case Timestamp.LOGICAL_NAME -> json -> new java.util.Date(int64(json));
      default -> plain(schema, replaceNulls);
    };
  }

  private static JsonStreams.Reading<?> plain(Schema schema, boolean replaceNulls) {
    return switch (schema.type()) {
      case INT8 -> json -> (byte) JsonNumbers.whole(json, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case INT16 -> json -> (short) JsonNumbers.whole(json, Short.MIN_VALUE, Short.MAX_VALUE);
      case INT32 -> ValueReader::int32;
      case INT64 -> ValueReader::int64;
      case FLOAT32 -> json -> (float) JsonNumbers.floating(json, true);
      case FLOAT64 -> json -> JsonNumbers.floating(json, false);
      case BOOLEAN -> ValueReader::truth;
      case STRING -> ValueReader::text;
      case BYTES -> ValueReader::bytes;
      case ARRAY -> of(schema.valueSchema(), replaceNulls)::arrayOf;
      case MAP -> {
        ValueReader keys = of(schema.keySchema(), replaceNulls);
        ValueReader values = of(schema.valueSchema(), replaceNulls);
        yield schema.keySchema().type() == Schema.Type.STRING
            ? values::objectOf
            : json -> pairs(json, keys, values);
      }
      case STRUCT -> new StructReader(schema, replaceNulls);
    };
  }

  private static @Nullable Object schemaless(JsonParser json) throws IOException {
    return switch (json.currentTokenId()) {
      case JsonTokenId.ID_STRING -> json.getText();
      case JsonTokenId.ID_NUMBER_INT, JsonTokenId.ID_NUMBER_FLOAT -> JsonNumbers.schemaless(json);
      case JsonTokenId.ID_TRUE, JsonTokenId.ID_FALSE -> json.getBooleanValue();
      case JsonTokenId.ID_START_ARRAY -> SCHEMALESS.arrayOf(json);
      case JsonTokenId.ID_START_OBJECT -> SCHEMALESS.objectOf(json);
      // An empty message, which Kafka's converter also reads as NULL.
      default -> null;
    };
  }

  private List<@Nullable Object> arrayOf(JsonParser json) throws IOException {
    require(json.isExpectedStartArrayToken(), "an array");
    List<@Nullable Object> items = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      items.add(element(json));
    }
    return items;
  }

  private Map<String, @Nullable Object> objectOf(JsonParser json) throws IOException {
    require(json.isExpectedStartObjectToken(), "an object");
    Map<String, @Nullable Object> map = new HashMap<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      map.put(key, element(json));
    }
    return map;
  }

  private static Object pairs(JsonParser json, ValueReader keys, ValueReader values)
      throws IOException {
    String form = "an array of [key, value] pairs";
    require(json.isExpectedStartArrayToken(), form);
    Map<@Nullable Object, @Nullable Object> map = new HashMap<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      require(json.isExpectedStartArrayToken() && json.nextToken() != JsonToken.END_ARRAY, form);
      Object key = keys.element(json);
      require(json.nextToken() != JsonToken.END_ARRAY, form);
      map.put(key, values.element(json));
      require(json.nextToken() == JsonToken.END_ARRAY, form);
    }
    return map;
  }

  private @Nullable Object element(JsonParser json) throws IOException {
    try {
      return read(json);
    } catch (ConversionFault fault) {
      throw fault.within("[]");
    }
  }

  private static int int32(JsonParser json) throws IOException {
    return (int) JsonNumbers.whole(json, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  private static long int64(JsonParser json) throws IOException {
    return JsonNumbers.whole(json, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  private static boolean truth(JsonParser json) {
    boolean truth = json.hasToken(JsonToken.VALUE_TRUE);
    require(truth || json.hasToken(JsonToken.VALUE_FALSE), "true or false");
    return truth;
  }

  private static String text(JsonParser json) throws IOException {
    require(json.hasToken(JsonToken.VALUE_STRING), "a string");
    return json.getText();
  }

  private static byte[] bytes(JsonParser json) throws IOException {
    // Decoding straight from the input would let control characters pass.
    json.finishToken();
    try {
      return json.getBinaryValue();
    } catch (JsonParseException | IllegalArgumentException notBase64) {
      throw expected("a string of Base64");
    }
  }

  private static BigDecimal decimal(JsonParser json, Schema schema) throws IOException {
    if (!json.hasToken(JsonToken.VALUE_STRING)) {
      return JsonNumbers.decimal(json);
    }
    byte[] unscaled = bytes(json);
    require(unscaled.length > 0, "a decimal");
    return new BigDecimal(new BigInteger(unscaled), SchemaRules.scale(schema));
  }
}
