package io.rowsmith.workbench.sample;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.connect.Inspection;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Numbers;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a payload by its schema. JsonConverter is not used for this, because it does not tell where
 * it changes a value, and reads one of the wrong type as zero.
 */
record PayloadReader(ConverterReading converter) {
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

  /** Throws a {@link DataFault} if the JSON does not fit the schema. */
  @Nullable Object value(Schema schema, @Nullable Object json, String path) {
    if (json == null) {
      if (!schema.isOptional() && schema.defaultValue() == null) {
        throw new DataFault(path + " is missing or null, but its schema requires a value");
      }
      return schema.isOptional() ? converter.absent(schema, path) : schema.defaultValue();
    }
    try {
      return switch (requireNonNullElse(schema.name(), "")) {
        case Decimal.LOGICAL_NAME ->
            json instanceof String
                ? Decimal.toLogical(schema, bytes(json))
                : Numbers.decimal((Number) json)
                    .setScale(Inspection.format(schema).type().scale(), RoundingMode.UNNECESSARY);
        case org.apache.kafka.connect.data.Date.LOGICAL_NAME ->
            org.apache.kafka.connect.data.Date.toLogical(schema, whole(json).intValueExact());
        case Time.LOGICAL_NAME -> Time.toLogical(schema, whole(json).intValueExact());
        case Timestamp.LOGICAL_NAME -> Timestamp.toLogical(schema, (Long) json);
        default -> stored(schema, json, path);
      };
    } catch (ClassCastException
        | ArithmeticException
        | IllegalArgumentException
        | DataException misfit) {
      throw new DataFault(
          path + " is not the " + schema.type().getName() + " that its schema says");
    }
  }

  private Object stored(Schema schema, Object json, String path) {
    return switch (schema.type()) {
      case INT8 -> whole(json).byteValueExact();
      case INT16 -> whole(json).shortValueExact();
      case INT32 -> whole(json).intValueExact();
      case INT64 -> (Long) json;
      case FLOAT32 -> fraction(json, path).floatValue();
      case FLOAT64 -> fraction(json, path).doubleValue();
      case BOOLEAN -> (Boolean) json;
      case STRING -> (String) json;
      case BYTES -> bytes(json);
      case ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        ((List<?>) json).forEach(item -> items.add(value(schema.valueSchema(), item, path + "[]")));
        yield items;
      }
      case MAP -> map(schema, json, path);
      case STRUCT -> struct(schema, (Map<?, ?>) json, path);
    };
  }

  /** A map whose keys are not text is written as a list of pairs. */
  private Object map(Schema schema, Object json, String path) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    Stream<List<?>> pairs =
        json instanceof Map<?, ?> entries
            ? entries.entrySet().stream()
                .<List<?>>map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
            : ((List<?>) json).stream().<List<?>>map(pair -> (List<?>) pair);
    pairs.forEach(
        pair -> {
          if (pair.size() != 2) {
            throw new DataFault(path + " must hold pairs of a key and a value");
          }
          map.put(
              value(schema.keySchema(), pair.get(0), path + "[]"),
              value(schema.valueSchema(), pair.get(1), path + "[]"));
        });
    return map;
  }

  private Struct struct(Schema schema, Map<?, ?> json, String path) {
    for (Object name : json.keySet()) {
      if (schema.field(String.valueOf(name)) == null) {
        throw new DataFault(path + " has '" + name + "', which its schema lacks");
      }
    }
    Struct struct = new Struct(schema);
    schema
        .fields()
        .forEach(
            field ->
                struct.put(
                    field,
                    value(field.schema(), json.get(field.name()), path + "." + field.name())));
    return struct;
  }

  private static BigInteger whole(Object json) {
    return BigInteger.valueOf((Long) json);
  }

  private Number fraction(Object json, String path) {
    return json instanceof String text && NOT_FINITE.contains(text)
        ? Double.valueOf(converter.notFinite(text, path))
        : (Number) json;
  }

  private static byte[] bytes(Object json) {
    return Base64.getDecoder().decode((String) json);
  }
}
