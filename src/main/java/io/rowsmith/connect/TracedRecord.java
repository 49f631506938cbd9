package io.rowsmith.connect;

import io.rowsmith.plan.Provenance;
import java.util.List;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record that carries its {@link Provenance} to the task's later transforms. That survives other
 * plugins' transforms, but not a trip through Kafka.
 */
sealed interface TracedRecord {
  Provenance provenance();

  static Provenance of(ConnectRecord<?> record) {
    return record instanceof TracedRecord traced ? traced.provenance() : Provenance.NONE;
  }

  /** As {@code newRecord}, with the input's partition and timestamp. */
  @SuppressWarnings("unchecked")
  static <R extends ConnectRecord<R>> R copy(
      R from,
      @Nullable String topic,
      SchemaAndValue key,
      SchemaAndValue value,
      Headers headers,
      Provenance known) {
    if (from instanceof SourceRecord source && known.isKnown()) {
      return (R)
          new TracedSource(
              source, topic, from.kafkaPartition(), key, value, from.timestamp(), headers, known);
    }
    if (from instanceof SinkRecord sink && known.isKnown()) {
      return (R)
          new TracedSink(
              sink, topic, from.kafkaPartition(), key, value, from.timestamp(), headers, known);
    }
    return from.newRecord(
        topic,
        from.kafkaPartition(),
        key.schema(),
        key.value(),
        value.schema(),
        value.value(),
        from.timestamp(),
        headers);
  }

  /** What still holds once another plugin has given the record this key and value. */
  @SuppressWarnings("ReferenceEquality")
  private static Provenance after(
      ConnectRecord<?> record, @Nullable Object key, @Nullable Object value) {
    Provenance known = of(record);
    known = key == record.key() ? known : known.withKeySources(List.of());
    return value == record.value() ? known : known.withOnlyColumns(null);
  }

  /** On a source connector. */
  final class TracedSource extends SourceRecord implements TracedRecord {
    private final Provenance provenance;

    private TracedSource(
        SourceRecord from,
        @Nullable String topic,
        @Nullable Integer partition,
        SchemaAndValue key,
        SchemaAndValue value,
        @Nullable Long timestamp,
        Iterable<Header> headers,
        Provenance provenance) {
      super(
          from.sourcePartition(),
          from.sourceOffset(),
          topic,
          partition,
          key.schema(),
          key.value(),
          value.schema(),
          value.value(),
          timestamp,
          headers);
      this.provenance = provenance;
    }

    @Override
    public Provenance provenance() {
      return provenance;
    }

    @Override
    public SourceRecord newRecord(
        String topic,
        Integer partition,
        Schema keySchema,
        Object key,
        Schema valueSchema,
        Object value,
        Long timestamp,
        Iterable<Header> headers) {
      return new TracedSource(
          this,
          topic,
          partition,
          new SchemaAndValue(keySchema, key),
          new SchemaAndValue(valueSchema, value),
          timestamp,
          headers,
          after(this, key, value));
    }
  }

  /** On a sink connector, which commits its offsets by the original topic. */
  final class TracedSink extends SinkRecord implements TracedRecord {
    private final Provenance provenance;

    private TracedSink(
        SinkRecord from,
        @Nullable String topic,
        int partition,
        SchemaAndValue key,
        SchemaAndValue value,
        @Nullable Long timestamp,
        Iterable<Header> headers,
        Provenance provenance) {
      super(
          topic,
          partition,
          key.schema(),
          key.value(),
          value.schema(),
          value.value(),
          from.kafkaOffset(),
          timestamp,
          from.timestampType(),
          headers,
          from.originalTopic(),
          from.originalKafkaPartition(),
          from.originalKafkaOffset());
      this.provenance = provenance;
    }

    @Override
    public Provenance provenance() {
      return provenance;
    }

    @Override
    public SinkRecord newRecord(
        String topic,
        Integer partition,
        Schema keySchema,
        Object key,
        Schema valueSchema,
        Object value,
        Long timestamp,
        Iterable<Header> headers) {
      return new TracedSink(
          this,
          topic,
          partition,
          new SchemaAndValue(keySchema, key),
          new SchemaAndValue(valueSchema, value),
          timestamp,
          headers,
          after(this, key, value));
    }
  }
}
