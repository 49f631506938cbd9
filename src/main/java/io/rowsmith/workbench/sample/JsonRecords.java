package io.rowsmith.workbench.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import io.rowsmith.converters.JsonConverter;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Json;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.run.RecordView;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Turns JSON into records and back, with and without schemas. */
public final class JsonRecords {
  private static final Set<String> RECORD_KEYS =
      Set.of("topic", "key", "value", "headers", "partition", "offset", "timestamp");

  private static final int REPORTED_LOSSES = 100;
  private static final int REMEMBERED_SCHEMAS = 100;

  private final ConverterReading keys;
  private final ConverterReading values;
  private final JsonConverter exact = new JsonConverter();
  private final Map<Object, String> schemaTexts = new HashMap<>();
  private String place = "";

  /** The listener hears, once for each column and cause, where a converter changes a value. */
  public JsonRecords(Configuration configuration, Consumer<String> listener) {
    Set<String> told = new HashSet<>();
    Consumer<String> losses =
        loss -> {
          if (told.size() < REPORTED_LOSSES && told.add(loss)) {
            listener.accept(place + ": " + loss);
          }
        };
    this.keys = ConverterReading.of(configuration, "key.converter", losses);
    this.values = ConverterReading.of(configuration, "value.converter", losses);
    boolean numeric =
        configuration.get("value.converter.decimal.format").equalsIgnoreCase("numeric");
    exact.configure(Map.of("decimal.format", numeric ? "numeric" : "base64"));
  }

  /** Reads what {@link Json#parse} gave. Throws a {@link DataFault} if it is no record. */
  public Item read(@Nullable Object line, String place, Origin origin, boolean plainRow) {
    this.place = place;
    if (line != null && !(line instanceof Map)) {
      throw new DataFault("it is not a JSON object. Each must be one row or record");
    }
    if (plainRow) {
      return new Item(
          place,
          origin.record(new SchemaAndValue(null, values.plain(line, "value"))),
          Item.LineNotation.ROW,
          "");
    }
    if (!(line instanceof Map<?, ?> parts
        && parts.get("topic") instanceof String topic
        && parts.containsKey("value")
        && RECORD_KEYS.containsAll(parts.keySet()))) {
      SchemaAndValue value = data(line, values);
      return new Item(
          place,
          origin.record(value),
          isConverted(line) && values.readsSchema(true)
              ? Item.LineNotation.CONVERTED
              : Item.LineNotation.ROW,
          "");
    }
    Headers headers = new ConnectHeaders();
    if (parts.get("headers") instanceof Map<?, ?> given) {
      given.forEach(
          (name, value) ->
              headers.add(
                  String.valueOf(name),
                  value instanceof String text
                      ? new SchemaAndValue(Schema.STRING_SCHEMA, text)
                      : data(value, ConverterReading.EXACT)));
    } else if (parts.get("headers") != null) {
      throw new DataFault("'headers' must be an object of names and values");
    }
    SchemaAndValue value = data(parts.get("value"), values);
    Long partition = whole(parts, "partition", Integer.MAX_VALUE);
    ConnectRecord<?> record =
        origin
            .onTopic(topic)
            .record(
                parts.containsKey("key") ? data(parts.get("key"), keys) : origin.key(value.value()),
                value,
                headers,
                partition == null ? null : partition.intValue(),
                requireNonNullElse(whole(parts, "offset", Long.MAX_VALUE), 0L),
                whole(parts, "timestamp", Long.MAX_VALUE));
    return new Item(place, record, Item.LineNotation.RECORD, "");
  }

  private static @Nullable Long whole(Map<?, ?> parts, String name, long most) {
    Object value = parts.get(name);
    if (value == null || (value instanceof Long number && number >= 0 && number <= most)) {
      return (Long) value;
    }
    throw new DataFault(
        "'"
            + name
            + "' must be a whole number from 0 to "
            + most
            + ". If the line is a plain row, give --input-format rows");
  }

  private static boolean isConverted(@Nullable Object json) {
    return json instanceof Map<?, ?> map
        && map.size() == 2
        && map.containsKey("payload")
        && map.containsKey("schema")
        && (map.get("schema") == null
            || (map.get("schema") instanceof Map<?, ?> schema && schema.containsKey("type")));
  }

  /** The key or value of a topic's record. */
  SchemaAndValue data(@Nullable Object json, boolean isKey, String place) {
    this.place = place;
    return data(json, isKey ? keys : values);
  }

  private SchemaAndValue data(@Nullable Object json, ConverterReading converter) {
    if (json == null) {
      return SchemaAndValue.NULL;
    }
    if (converter.givesText()) {
      return new SchemaAndValue(
          Schema.OPTIONAL_STRING_SCHEMA, json instanceof String ? json : RecordView.json(json));
    }
    Object fixed = converter.fixedSchema();
    if (fixed != null) {
      return typed(fixed, json, converter);
    }
    if (!(converter.readsSchema(isConverted(json)) && json instanceof Map<?, ?> parts)) {
      return new SchemaAndValue(null, converter.plain(json, "value"));
    }
    Object schema = parts.get("schema");
    return schema == null
        ? new SchemaAndValue(null, converter.plain(parts.get("payload"), "payload"))
        : typed(schema, parts.get("payload"), converter);
  }

  private SchemaAndValue typed(
      Object schema, @Nullable Object payload, ConverterReading converter) {
    if (schemaTexts.size() >= REMEMBERED_SCHEMAS) {
      schemaTexts.clear();
    }
    String message =
        "{\"schema\":"
            + schemaTexts.computeIfAbsent(schema, RecordView::json)
            + ",\"payload\":"
            + RecordView.json(payload)
            + "}";
    SchemaAndValue read;
    try {
      read = exact.toConnectData("", message.getBytes(UTF_8));
    } catch (DataException misfit) {
      throw new DataFault(String.valueOf(misfit.getMessage()));
    }
    return new SchemaAndValue(
        read.schema(),
        payload == null ? null : converter.typed(read.schema(), read.value(), payload, "payload"));
  }

  private String converted(@Nullable Schema schema, @Nullable Object value) {
    byte[] bytes = exact.fromConnectData("", schema, value);
    return bytes == null ? "null" : new String(bytes, UTF_8);
  }

  /** The line for a record, in the form that its input had. */
  public String write(ConnectRecord<?> record, Item.LineNotation form) {
    return switch (form) {
      case ROW, CSV -> RecordView.json(RecordView.decode(record.valueSchema(), record.value()));
      case CONVERTED -> converted(record.valueSchema(), record.value());
      case RECORD -> Json.text(out -> write(out, record));
    };
  }

  private void write(JsonGenerator out, ConnectRecord<?> record) throws IOException {
    out.writeStartObject();
    out.writeStringField("topic", record.topic());
    if (record.timestamp() != null) {
      out.writeNumberField("timestamp", record.timestamp());
    }
    if (record.kafkaPartition() != null
        && (record.kafkaPartition() != 0 || !(record instanceof SinkRecord))) {
      out.writeNumberField("partition", record.kafkaPartition());
    }
    out.writeFieldName("key");
    out.writeRawValue(asRead(record.keySchema(), record.key()));
    out.writeFieldName("value");
    out.writeRawValue(asRead(record.valueSchema(), record.value()));
    out.writeObjectFieldStart("headers");
    for (Header header : record.headers()) {
      out.writeFieldName(header.key());
      Json.write(out, RecordView.decode(header.schema(), header.value()));
    }
    out.writeEndObject();
    out.writeEndObject();
  }

  private String asRead(@Nullable Schema schema, @Nullable Object value) {
    return schema == null
        ? RecordView.json(RecordView.decode(null, value))
        : converted(schema, value);
  }
}
