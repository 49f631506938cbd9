package io.rowsmith.converters;

import static io.rowsmith.converters.SchemaRules.MILLIS_PER_DAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/** Streams a Connect value, with or without a schema, as JSON. */
final class ValueWriter {
  private static final int LONG_TEXT = 64;

  private final boolean numericDecimals;
  private final boolean replaceNulls;

  /** Read and written without a lock: it is immutable, and is checked before it is used. */
  private @Nullable EqualSchemas lastEqual;

  private record EqualSchemas(Schema own, Schema declared) {}

  ValueWriter(ConverterOptions options) {
    numericDecimals = options.numericDecimals();
    replaceNulls = options.replaceNulls();
  }

  void write(JsonGenerator json, @Nullable Schema schema, @Nullable Object given)
      throws IOException {
    Object value = orDefault(schema, given);
    if (value == null) {
      json.writeNull();
    } else if (schema == null) {
      schemaless(json, value);
    } else {
      switch (requireNonNullElse(schema.name(), "")) {
        case Decimal.LOGICAL_NAME -> decimal(json, schema, as(BigDecimal.class, value));
        case Date.LOGICAL_NAME -> json.writeNumber(days(millis(value)));
        case Time.LOGICAL_NAME -> json.writeNumber(timeOfDay(millis(value)));
        case Timestamp.LOGICAL_NAME -> json.writeNumber(millis(value));
        default -> plain(json, schema, value);
      }
    }
  }

  private @Nullable Object orDefault(@Nullable Schema schema, @Nullable Object value) {
    return value == null && schema != null ? SchemaRules.forNull(schema, replaceNulls) : value;
  }

  private void plain(JsonGenerator json, Schema schema, Object value) throws IOException {
    switch (schema.type()) {
      case INT8 -> json.writeNumber(as(Byte.class, value).intValue());
      case INT16 -> json.writeNumber(as(Short.class, value).intValue());
      case INT32 -> json.writeNumber(as(Integer.class, value).intValue());
      case INT64 -> json.writeNumber(as(Long.class, value).longValue());
      case FLOAT32 -> json.writeNumber(as(Float.class, value).floatValue());
      case FLOAT64 -> json.writeNumber(as(Double.class, value).doubleValue());
      case BOOLEAN -> json.writeBoolean(as(Boolean.class, value));
      case STRING -> string(json, text(value));
      case BYTES -> json.writeBinary(bytes(value));
      case ARRAY -> array(json, schema.valueSchema(), as(Collection.class, value));
      case MAP -> map(json, schema.keySchema(), schema.valueSchema(), as(Map.class, value));
      case STRUCT -> struct(json, schema, as(Struct.class, value));
    }
  }

  private void schemaless(JsonGenerator json, Object value) throws IOException {
    if (value instanceof String text) {
      string(json, text);
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      json.writeNumber(((Number) value).longValue());
    } else if (value instanceof Double number) {
      json.writeNumber(number.doubleValue());
    } else if (value instanceof Float number) {
      json.writeNumber(number.floatValue());
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof BigDecimal || value instanceof BigInteger) {
      json.writeNumber(value.toString());
    } else if (value instanceof byte[] || value instanceof ByteBuffer) {
      json.writeBinary(bytes(value));
    } else if (value instanceof Map<?, ?> map) {
      map(json, null, null, map);
    } else if (value instanceof List<?> items) {
      array(json, null, items);
    } else {
      throw new ConversionFault(
          "is a " + value.getClass().getTypeName() + ", which cannot be written without a schema");
    }
  }

  private void struct(JsonGenerator json, Schema schema, Struct struct) throws IOException {
    if (!areEqual(struct.schema(), schema)) {
      throw new ConversionFault("is a Struct of another schema than the one declared for it");
    }
    json.writeStartObject();
    for (Field field : schema.fields()) {
      json.writeFieldName(field.name());
      // The quick getter would put the default in place of a NULL.
      Object value =
          field.schema().defaultValue() == null
              ? struct.get(field)
              : struct.getWithoutDefault(field.name());
      try {
        write(json, field.schema(), value);
      } catch (ConversionFault fault) {
        throw fault.within("." + field.name());
      }
    }
    json.writeEndObject();
  }

  /**
   * Debezium builds each {@code source} block with a copy of its schema, which is slow to compare.
   */
  @SuppressWarnings("ReferenceEquality")
  private boolean areEqual(Schema own, Schema declared) {
    EqualSchemas known = lastEqual;
    if (own == declared || (known != null && known.own == own && known.declared == declared)) {
      return true;
    }
    boolean equal = own.equals(declared);
    lastEqual = equal ? new EqualSchemas(own, declared) : known;
    return equal;
  }

  private void array(JsonGenerator json, @Nullable Schema schema, Collection<?> items)
      throws IOException {
    json.writeStartArray();
    for (Object item : items) {
      element(json, schema, item);
    }
    json.writeEndArray();
  }

  /** A map is an object if its keys are text, and otherwise an array of pairs. */
  private void map(
      JsonGenerator json, @Nullable Schema keys, @Nullable Schema values, Map<?, ?> map)
      throws IOException {
    if (keys == null ? hasTextKeys(map) : keys.type() == Schema.Type.STRING) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        Object key = orDefault(keys, entry.getKey());
        if (key == null) {
          throw new ConversionFault("has a NULL key, which a JSON object cannot hold");
        }
        json.writeFieldName(text(key));
        element(json, values, entry.getValue());
      }
      json.writeEndObject();
    } else {
      json.writeStartArray();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeStartArray();
        element(json, keys, entry.getKey());
        element(json, values, entry.getValue());
        json.writeEndArray();
      }
      json.writeEndArray();
    }
  }

  private static boolean hasTextKeys(Map<?, ?> map) {
    for (Object key : map.keySet()) {
      if (!(key instanceof String)) {
        return false;
      }
    }
    return true;
  }

  private void element(JsonGenerator json, @Nullable Schema schema, @Nullable Object value)
      throws IOException {
    try {
      write(json, schema, value);
    } catch (ConversionFault fault) {
      throw fault.within("[]");
    }
  }

  private void decimal(JsonGenerator json, Schema schema, BigDecimal value) throws IOException {
    if (numericDecimals) {
      json.writeNumber(value);
    } else if (value.scale() == SchemaRules.scale(schema)) {
      json.writeBinary(value.unscaledValue().toByteArray());
    } else {
      throw new ConversionFault(
          "has another scale than its schema. Rescale it, or set decimal.format=NUMERIC");
    }
  }

  private static long millis(Object value) {
    return as(java.util.Date.class, value).getTime();
  }

  private static int days(long millis) {
    int days = (int) (millis / MILLIS_PER_DAY);
    if (days * MILLIS_PER_DAY != millis) {
      throw new ConversionFault("is not a Date: midnight in UTC, on a day that fits an int32");
    }
    return days;
  }

  private static long timeOfDay(long millis) {
    if (millis < 0 || millis > MILLIS_PER_DAY) {
      throw new ConversionFault("is not a Time from 00:00 to 24:00");
    }
    return millis;
  }

  /** The JDK encodes long Latin-1 text faster than Jackson does, and to the same bytes. */
  private static void string(JsonGenerator json, String text) throws IOException {
    if (text.length() >= LONG_TEXT && isLatin1(text)) {
      byte[] utf8 = text.getBytes(UTF_8);
      json.writeUTF8String(utf8, 0, utf8.length);
    } else {
      json.writeString(text);
    }
  }

  /** The JDK stores such text in single bytes, which makes this loop quick. */
  private static boolean isLatin1(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) > 0xFF) {
        return false;
      }
    }
    return true;
  }

  private static String text(Object value) {
    return value instanceof String text ? text : as(CharSequence.class, value).toString();
  }

  private static byte[] bytes(Object value) {
    if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(buffer.position(), bytes);
      return bytes;
    }
    return as(byte[].class, value);
  }

  private static <T> T as(Class<T> type, Object value) {
    if (!type.isInstance(value)) {
      throw wrongClass(type, value);
    }
    return type.cast(value);
  }

  private static ConversionFault wrongClass(Class<?> type, Object value) {
    return new ConversionFault(
        "is a "
            + value.getClass().getTypeName()
            + ", but its schema needs a "
            + type.getTypeName());
  }
}
