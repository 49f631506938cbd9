package io.rowsmith.converters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.Type;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.storage.ConverterConfig;
import org.apache.kafka.connect.storage.ConverterType;
import org.jspecify.annotations.Nullable;

/**
 * The converter's options, which have the names of Kafka's.
 *
 * @param fixedSchema the schema of every message that is read, if messages do not bring their own
 */
record ConverterOptions(
    boolean schemas,
    int cacheSize,
    boolean numericDecimals,
    boolean replaceNulls,
    @Nullable Schema fixedSchema) {
  /** The most schema JSON that a cache holds, however few schemas that is. */
  static final int CACHE_BYTES = 64 << 20;

  private static final String SCHEMAS = "schemas.enable";
  private static final String CACHE_SIZE = "schemas.cache.size";
  private static final String CONTENT = "schema.content";
  private static final String DECIMALS = "decimal.format";
  private static final String REPLACE_NULLS = "replace.null.with.default";

  static ConfigDef definition() {
    return ConverterConfig.newConfigDef()
        .define(
            SCHEMAS,
            Type.BOOLEAN,
            true,
            new ConfigDef.NonNullValidator(),
            Importance.HIGH,
            "Whether each message holds its schema beside the payload.")
        .define(
            CONTENT,
            Type.STRING,
            null,
            (name, content) -> fixedSchema(content, false),
            Importance.MEDIUM,
            "For sinks: one schema, as JSON, for messages that hold only a payload. It needs schemas.enable=true.")
        .define(
            CACHE_SIZE,
            Type.INT,
            1000,
            new ConfigDef.NonNullValidator(),
            Importance.LOW,
            "How many schemas are remembered for writing, and how many for reading.")
        .define(
            DECIMALS,
            Type.STRING,
            "BASE64",
            ConfigDef.CaseInsensitiveValidString.in("BASE64", "NUMERIC"),
            Importance.LOW,
            "How decimals are written: BASE64 for their unscaled bytes, or NUMERIC for JSON numbers. Both are read.")
        .define(
            REPLACE_NULLS,
            Type.BOOLEAN,
            false,
            new ConfigDef.NonNullValidator(),
            Importance.LOW,
            "Whether a NULL in an optional field becomes the field's default.");
  }

  static ConverterOptions parse(Map<String, ?> configs) {
    Map<String, Object> given = new HashMap<>(configs);
    // Connect requires this option, but keys, values and headers are converted alike.
    given.putIfAbsent(ConverterConfig.TYPE_CONFIG, ConverterType.VALUE.getName());
    Map<String, Object> values = definition().parse(given);
    boolean schemas = Boolean.TRUE.equals(values.get(SCHEMAS));
    boolean replaceNulls = Boolean.TRUE.equals(values.get(REPLACE_NULLS));
    return new ConverterOptions(
        schemas,
        (Integer) requireNonNull(values.get(CACHE_SIZE)),
        "NUMERIC".equalsIgnoreCase((String) values.get(DECIMALS)),
        replaceNulls,
        schemas ? fixedSchema(values.get(CONTENT), replaceNulls) : null);
  }

  private static @Nullable Schema fixedSchema(@Nullable Object content, boolean replaceNulls) {
    if (!(content instanceof String json) || json.isEmpty()) {
      return null;
    }
    try {
      return new SchemaReader(replaceNulls).read(ByteRange.of(json.getBytes(UTF_8)));
    } catch (ConversionFault fault) {
      throw new ConfigException(CONTENT + " cannot be used: " + fault.describe());
    }
  }
}
