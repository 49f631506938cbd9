package io.rowsmith.workbench.sample;

import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Numbers;
import io.rowsmith.workbench.config.Configuration;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * What the converter of a key or value does to JSON on its way to the transforms. Only a sink's
 * records pass through one, and where it names none, Kafka's JsonConverter is assumed.
 */
public final class ConverterReading {
  /** Changes nothing and reports nothing. */
  public static final ConverterReading EXACT =
      new ConverterReading("", Map.of(), "", false, loss -> {});

  private static final String KAFKA_JSON =
      "(org\\.apache\\.kafka\\.connect\\.json\\.)?JsonConverter|";
  private static final String OWN_CONVERTER = "io.rowsmith.converters.JsonConverter";
  private static final String KEEP_NULLS = "replace.null.with.default";

  private final String property;
  private final Consumer<String> losses;
  private final boolean lossy;
  private final boolean replacesNulls;
  private final boolean demandsSchema;
  private final boolean ignoresSchema;
  private final boolean text;
  private final boolean keepsDigits;
  private final @Nullable Object fixedSchema;

  private ConverterReading(
      String property,
      Map<String, String> options,
      String className,
      boolean sink,
      Consumer<String> losses) {
    this.property = property;
    this.losses = losses;
    // A worker gives a connector's converter options only to a converter that the connector names.
    boolean namedJson = sink && className.endsWith("JsonConverter");
    this.lossy = sink && className.matches(KAFKA_JSON);
    this.replacesNulls = namedJson ? flag(options, KEEP_NULLS, lossy) : lossy;
    this.demandsSchema = namedJson && flag(options, "schemas.enable", true);
    this.ignoresSchema = namedJson && !demandsSchema;
    this.keepsDigits = className.equals(OWN_CONVERTER);
    String content = options.getOrDefault("schema.content", "");
    this.fixedSchema = demandsSchema && !content.isBlank() ? schema(content, property) : null;
    this.text = sink && className.endsWith("StringConverter");
  }

  /** The property is {@code key.converter} or {@code value.converter}. */
  static ConverterReading of(
      Configuration configuration, String property, Consumer<String> losses) {
    return new ConverterReading(
        property,
        configuration.withPrefix(property + "."),
        configuration.get(property),
        configuration.isSink(),
        losses);
  }

  private static @Nullable Object schema(String content, String property) {
    try {
      return Document.json(content).data();
    } catch (ConfigFault malformed) {
      throw new ConfigFault(property + ".schema.content: " + malformed.getMessage());
    }
  }

  /** The schema that {@code schema.content} gives to every payload, or null. */
  @Nullable Object fixedSchema() {
    return fixedSchema;
  }

  private static boolean flag(Map<String, String> options, String name, boolean otherwise) {
    String given = options.get(name);
    return given == null ? otherwise : Boolean.parseBoolean(given.trim());
  }

  /** Whether the transforms get the JSON as text. */
  boolean givesText() {
    return text;
  }

  /** Whether JSON is read as a schema and a payload, given whether it has that form. */
  boolean readsSchema(boolean hasSchema) {
    if (hasSchema && ignoresSchema) {
      losses.accept(
          "the converter takes 'schema' and 'payload' for two columns. Set "
              + property
              + ".schemas.enable=true");
    } else if (!hasSchema && demandsSchema) {
      losses.accept(
          "a worker would fail on JSON without 'schema' and 'payload'. If the topic holds such JSON, set "
              + property
              + ".schemas.enable=false");
    }
    return hasSchema && !ignoresSchema;
  }

  /**
   * What this converter makes of a value that was read exactly from the JSON. A field that the
   * schema lacks is a {@link DataFault}: a worker skips it, but in a sample it is a slip.
   */
  @Nullable Object typed(
      Schema schema, @Nullable Object value, @Nullable Object json, String path) {
    if (json == null || value == null) {
      return value == null ? absent(schema, path) : value;
    }
    if (value instanceof Struct struct && json instanceof Map<?, ?> fields) {
      for (Object name : fields.keySet()) {
        if (schema.field(String.valueOf(name)) == null) {
          throw new DataFault(path + " has '" + name + "', which its schema lacks");
        }
      }
      for (Field field : schema.fields()) {
        String name = field.name();
        Object read = struct.getWithoutDefault(name);
        if (!(read instanceof String || read instanceof Long || read instanceof Integer)) {
          struct.put(field, typed(field.schema(), read, fields.get(name), path + "." + name));
        }
      }
    } else if (value instanceof List<?> items && json instanceof List<?> written) {
      List<@Nullable Object> list = new ArrayList<>();
      items.forEach(
          item ->
              list.add(typed(schema.valueSchema(), item, written.get(list.size()), path + "[]")));
      return list;
    } else if (value instanceof Map<?, ?> entries && json instanceof Map<?, ?> written) {
      Map<Object, @Nullable Object> map = new LinkedHashMap<>();
      written.forEach(
          (key, item) ->
              map.put(key, typed(schema.valueSchema(), entries.get(key), item, path + "[]")));
      return map;
    } else if (value instanceof BigDecimal number) {
      // A number has the scale that it was written with, and only its schema's can be written back.
      int scale = SchemaStorage.of(schema).type().scale();
      if (number.signum() != 0 && number.stripTrailingZeros().scale() > scale) {
        throw new DataFault(path + " has more decimal places than its schema's scale");
      }
      return number.setScale(scale);
    } else if (lossy && value instanceof Number number && !Numbers.isFinite(number)) {
      losses.accept(path + " is not finite, and Kafka's JsonConverter reads it as 0. " + advice());
      return value instanceof Float ? (Object) 0f : (Object) 0d;
    }
    return value;
  }

  /** What a NULL in an optional column becomes. */
  private @Nullable Object absent(Schema schema, String path) {
    if (!replacesNulls || schema.defaultValue() == null) {
      return null;
    }
    losses.accept(
        path
            + " is NULL, but the converter reads its default. Set "
            + property
            + "=org.apache.kafka.connect.json.JsonConverter and "
            + property
            + "."
            + KEEP_NULLS
            + "=false");
    return schema.defaultValue();
  }

  /** A value without a schema. Its fractions become doubles, if that or the converter allows. */
  public @Nullable Object plain(@Nullable Object json, String path) {
    if (json instanceof BigDecimal number) {
      return number(number, path);
    }
    if (json instanceof List<?> items) {
      List<@Nullable Object> list = new ArrayList<>(items.size());
      items.forEach(item -> list.add(plain(item, path)));
      return list;
    }
    if (json instanceof Map<?, ?> entries) {
      Map<Object, @Nullable Object> map = new LinkedHashMap<>();
      entries.forEach((name, value) -> map.put(name, plain(value, String.valueOf(name))));
      return map;
    }
    return json;
  }

  private String advice() {
    return "Set " + property + "=" + OWN_CONVERTER;
  }

  private Object number(BigDecimal number, String name) {
    double nearest = number.doubleValue();
    boolean hugeInteger = number.scale() == 0 && number.precision() > 18;
    if (!hugeInteger
        && Double.isFinite(nearest)
        && Numbers.decimal(nearest).compareTo(number) == 0) {
      return TrailingZeros.remember(nearest, number);
    }
    if (!keepsDigits) {
      losses.accept(
          "'"
              + name
              + "' has more digits than a 64-bit number, so Kafka's JsonConverter "
              + (lossy ? "reads" : "on a sink would read")
              + " another number. "
              + advice());
    }
    if (!lossy) {
      return number;
    }
    return hugeInteger ? (Object) number.longValue() : (Object) nearest;
  }
}
