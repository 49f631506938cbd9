package io.rowsmith.connect;

import io.rowsmith.plan.Event;
import io.rowsmith.plan.Provenance;
import io.rowsmith.rule.Rule;
import java.util.List;
import java.util.Set;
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

  /** The change that it was written for, if a later filter may need its {@code before} image. */
  @Nullable Event event();

  static Provenance of(ConnectRecord<?> record) {
    return record instanceof TracedRecord traced ? traced.provenance() : Provenance.NONE;
  }

  static @Nullable Event eventOf(ConnectRecord<?> record) {
    return record instanceof TracedRecord traced ? traced.event() : null;
  }

  /** The record with a note of the rules that narrowly missed its table, if any did. */
  static <R extends ConnectRecord<R>> @Nullable R missedBy(List<Rule> rules, @Nullable R record) {
    return rules.isEmpty() || record == null
        ? record
        : copy(
            record,
            record.topic(),
            new SchemaAndValue(record.keySchema(), record.key()),
            new SchemaAndValue(record.valueSchema(), record.value()),
            record.headers().duplicate(),
            of(record).alsoMissedBy(rules),
            eventOf(record));
  }

  /** As {@code newRecord}, with the input's partition and timestamp. */
  @SuppressWarnings("unchecked")
  static <R extends ConnectRecord<R>> R copy(
      R from,
      @Nullable String topic,
      SchemaAndValue key,
      SchemaAndValue value,
      Headers headers,
      Provenance known,
      @Nullable Event event) {
    boolean isTraced = event != null || !known.isSame(Provenance.NONE);
    if (from instanceof SourceRecord source && isTraced) {
      return (R)
          new TracedSource(
              source,
              topic,
              from.kafkaPartition(),
              key,
              value,
              from.timestamp(),
              headers,
              known,
              event);
    }
    if (from instanceof SinkRecord sink && isTraced) {
      return (R)
          new TracedSink(
              sink,
              topic,
              from.kafkaPartition(),
              key,
              value,
              from.timestamp(),
              headers,
              known,
              event);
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
    return value == record.value() ? known : known.withOnlyColumns(null).withHashed(Set.of());
  }

  /** On a source connector. */
  final class TracedSource extends SourceRecord implements TracedRecord {
    private final Provenance provenance;
    private final @Nullable Event event;

    private TracedSource(
        SourceRecord from,
        @Nullable String topic,
        @Nullable Integer partition,
        SchemaAndValue key,
        SchemaAndValue value,
        @Nullable Long timestamp,
        Iterable<Header> headers,
        Provenance provenance,
        @Nullable Event event) {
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
      this.event = event;
    }

    @Override
    public Provenance provenance() {
      return provenance;
    }

    @Override
    public @Nullable Event event() {
      return event;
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
          after(this, key, value),
          event);
    }
  }

  /** On a sink connector, which commits its offsets by the original topic. */
  final class TracedSink extends SinkRecord implements TracedRecord {
    private final Provenance provenance;
    private final @Nullable Event event;

    private TracedSink(
        SinkRecord from,
        @Nullable String topic,
        int partition,
        SchemaAndValue key,
        SchemaAndValue value,
        @Nullable Long timestamp,
        Iterable<Header> headers,
        Provenance provenance,
        @Nullable Event event) {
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
      this.event = event;
    }

    @Override
    public Provenance provenance() {
      return provenance;
    }

    @Override
    public @Nullable Event event() {
      return event;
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
          after(this, key, value),
          event);
    }
  }
}
