package io.rowsmith.converters;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.storage.HeaderConverter;
import org.jspecify.annotations.Nullable;

/**
 * Converts keys, values and headers to and from the JSON of Kafka's converter of the same name. It
 * streams the data, and writes or parses each schema only once. Once configured, it is safe for any
 * number of threads.
 */
public final class JsonConverter implements Converter, HeaderConverter, Versioned {
  private static final String VERSION =
      ResourceBundle.getBundle("io.rowsmith.version", Locale.ROOT).getString("version");
  private static final String UNCONFIGURED = "the converter is not configured";

  private volatile @Nullable MessageWriter writer;
  private volatile @Nullable MessageReader reader;

  @Override
  public void configure(Map<String, ?> configs) {
    ConverterOptions options = ConverterOptions.parse(configs);
    reader = new MessageReader(options);
    writer = new MessageWriter(options);
  }

  @Override
  public void configure(Map<String, ?> configs, boolean isKey) {
    configure(configs);
  }

  @Override
  public byte @Nullable [] fromConnectData(
      @Nullable String topic, @Nullable Schema schema, @Nullable Object value) {
    return schema == null && value == null
        ? null
        : requireNonNull(writer, UNCONFIGURED).write(schema, value);
  }

  @Override
  public SchemaAndValue toConnectData(@Nullable String topic, byte @Nullable [] value) {
    return value == null ? SchemaAndValue.NULL : requireNonNull(reader, UNCONFIGURED).read(value);
  }

  @Override
  public byte @Nullable [] fromConnectHeader(
      @Nullable String topic, String headerKey, @Nullable Schema schema, @Nullable Object value) {
    return fromConnectData(topic, schema, value);
  }

  @Override
  public SchemaAndValue toConnectHeader(
      @Nullable String topic, String headerKey, byte @Nullable [] value) {
    return toConnectData(topic, value);
  }

  @Override
  public ConfigDef config() {
    return ConverterOptions.definition();
  }

  @Override
  public String version() {
    return VERSION;
  }

  @Override
  public void close() {}
}
