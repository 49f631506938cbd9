package io.rowsmith.workbench.sample;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Json;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Plugins;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Headers;
import org.apache.kafka.connect.storage.Converter;
import org.jspecify.annotations.Nullable;

/** Turns a topic's bytes into records: as JSON, unless the connector names another converter. */
public final class TopicDecoder {
  private final Origin origin;
  private final JsonRecords json;
  private final @Nullable Converter keys;
  private final @Nullable Converter values;

  public TopicDecoder(
      Configuration configuration, Plugins plugins, Origin origin, JsonRecords json) {
    this.origin = origin;
    this.json = json;
    this.keys = converter("key.converter", configuration, plugins);
    this.values = converter("value.converter", configuration, plugins);
  }

  private static @Nullable Converter converter(
      String property, Configuration configuration, Plugins plugins) {
    String name = configuration.get(property);
    if (name.isEmpty()
        || name.equals("JsonConverter")
        || name.equals("org.apache.kafka.connect.json.JsonConverter")) {
      return null;
    }
    Converter converter =
        plugins.create(name, Converter.class, "org.apache.kafka.connect.storage.");
    if (converter == null) {
      throw new ConfigFault(
          "there is no class "
              + name
              + ". Give its plugin's folder with --plugin-path or, if the topic holds JSON, --set "
              + property
              + "=JsonConverter");
    }
    Map<String, String> options = configuration.withPrefix(property + ".");
    options.replaceAll((option, value) -> configuration.placeholders().resolve(value));
    try {
      converter.configure(options, property.startsWith("key"));
    } catch (KafkaException refused) {
      throw new ConfigFault(
          property
              + ": "
              + configuration.placeholders().conceal(String.valueOf(refused.getMessage())));
    }
    return converter;
  }

  private static String place(ConsumerRecord<?, ?> record) {
    return "partition " + record.partition() + ", offset " + record.offset();
  }

  Item decode(ConsumerRecord<byte[], byte[]> record) {
    String place = place(record);
    Headers headers = new ConnectHeaders();
    record
        .headers()
        .forEach(
            header -> {
              String text = header.value() == null ? null : Lines.decode(header.value());
              if (text == null) {
                headers.addBytes(header.key(), header.value());
              } else {
                headers.addString(header.key(), text);
              }
            });
    try {
      ConnectRecord<?> decoded =
          origin
              .onTopic(record.topic())
              .record(
                  data(record, record.key(), true),
                  data(record, record.value(), false),
                  headers,
                  record.partition(),
                  record.offset(),
                  record.timestamp() < 0 ? null : record.timestamp());
      return new Item(place, decoded, Item.LineNotation.RECORD, "");
    } catch (DataFault unreadable) {
      return Item.bad(place, unreadable.getMessage());
    }
  }

  private SchemaAndValue data(
      ConsumerRecord<byte[], byte[]> record, byte @Nullable [] bytes, boolean isKey) {
    if (bytes == null) {
      return SchemaAndValue.NULL;
    }
    String part = isKey ? "key" : "value";
    Converter converter = isKey ? keys : values;
    if (converter != null) {
      try {
        return converter.toConnectData(record.topic(), record.headers(), bytes);
      } catch (RuntimeException refused) {
        throw new DataFault(
            converter.getClass().getSimpleName()
                + " cannot read the "
                + part
                + " ("
                + refused.getClass().getSimpleName()
                + ")");
      }
    }
    String text = Lines.decode(bytes);
    if (text != null && Json.isValid(text)) {
      return json.data(Json.parse(text), isKey, place(record));
    }
    if (text != null && isKey) {
      return new SchemaAndValue(null, text);
    }
    throw new DataFault(
        "the "
            + part
            + " is not JSON. For another format, set "
            + part
            + ".converter and give its plugin with --plugin-path");
  }
}
