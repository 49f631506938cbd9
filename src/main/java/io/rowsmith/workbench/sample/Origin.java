package io.rowsmith.workbench.sample;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.connect.envelope.Debezium;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.error.DataFault;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Headers;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * What records are given that the input does not say.
 *
 * @param topicOf gives the topic for a value
 * @param keyColumns the columns that make the key of a plain row; none for no key
 * @param sink whether the connector is a sink, whose records are of another class
 */
public record Origin(
    Function<SchemaAndValue, String> topicOf, List<String> keyColumns, boolean sink) {
  /** For records that are all on one topic. */
  public Origin(String topic, List<String> keyColumns, boolean sink) {
    this(value -> topic, keyColumns, sink);
  }

  public Origin onTopic(String other) {
    return new Origin(other, keyColumns, sink);
  }

  /** A record whose key is taken from its row. Throws a {@link DataFault} if the row lacks it. */
  public ConnectRecord<?> record(SchemaAndValue value) {
    return record(key(value.value()), value, new ConnectHeaders(), null, 0, null);
  }

  public ConnectRecord<?> record(
      SchemaAndValue key,
      SchemaAndValue value,
      Headers headers,
      @Nullable Integer partition,
      long offset,
      @Nullable Long timestamp) {
    String topic = topicOf.apply(value);
    return sink
        ? new SinkRecord(
            topic,
            requireNonNullElse(partition, 0),
            key.schema(),
            key.value(),
            value.schema(),
            value.value(),
            offset,
            timestamp,
            timestamp == null ? TimestampType.NO_TIMESTAMP_TYPE : TimestampType.CREATE_TIME,
            headers)
        : new SourceRecord(
            Map.of(),
            Map.of(),
            topic,
            partition,
            key.schema(),
            key.value(),
            value.schema(),
            value.value(),
            timestamp,
            headers);
  }

  /** The key of a row, or of a change event's newest image. */
  public SchemaAndValue key(@Nullable Object value) {
    if (keyColumns.isEmpty() || value == null) {
      return SchemaAndValue.NULL;
    }
    Object row = value;
    if (!has(row, keyColumns.get(0)) && has(row, Debezium.OP)) {
      Object after = Containers.member(value, Debezium.AFTER);
      row = after != null ? after : Containers.member(value, Debezium.BEFORE);
      if (row == null) {
        return SchemaAndValue.NULL;
      }
    }
    Map<String, @Nullable Object> key = new LinkedHashMap<>();
    for (String column : keyColumns) {
      if (!has(row, column)) {
        throw new DataFault("the row has no key column '" + column + "'");
      }
      key.put(column, Containers.member(row, column));
    }
    if (!(row instanceof Struct struct)) {
      return new SchemaAndValue(null, key);
    }
    SchemaBuilder builder = SchemaBuilder.struct();
    keyColumns.forEach(column -> builder.field(column, struct.schema().field(column).schema()));
    Struct stored = new Struct(builder.build());
    key.forEach(stored::put);
    return new SchemaAndValue(stored.schema(), stored);
  }

  private static boolean has(Object row, String name) {
    return row instanceof Struct struct
        ? struct.schema().field(name) != null
        : row instanceof Map<?, ?> map && map.containsKey(name);
  }
}
