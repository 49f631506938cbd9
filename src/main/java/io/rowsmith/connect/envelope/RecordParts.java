package io.rowsmith.connect.envelope;

import static io.rowsmith.connect.envelope.DocumentForm.MONGO;

import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.error.BindFault;
import java.util.Objects;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A record's value as the engine reads it, for tools that show records.
 *
 * @param kind a value that holds no row, such as text, counts as a plain row
 * @param letter that of the operation; null unless the value is a change event
 * @param images as they are stored, but with JSON text parsed; the value itself is the only one
 *     unless it is a change event
 */
public record RecordParts(RecordKind kind, @Nullable String letter, Images images) {
  public static RecordParts of(ConnectRecord<?> record) {
    String topic = Objects.requireNonNullElse(record.topic(), "");
    Object value = DocumentForm.of(record).parsed(record.value());
    Schema schema =
        DocumentForm.isText(record.value()) ? null : Schemas.of(value, record.valueSchema());
    RecordKind kind;
    try {
      kind =
          schema == null ? RecordKind.of(value, record.key(), topic) : RecordKind.of(schema, topic);
    } catch (BindFault noRow) {
      kind = RecordKind.ROW;
    }
    Envelope envelope = Envelope.of(kind, schema);
    Images images = envelope.images(value);
    if (DocumentForm.of(record.key(), schema, value) == MONGO) {
      images = new Images(null, MONGO.parsed(images.before()), MONGO.parsed(images.after()));
    }
    return new RecordParts(kind, envelope.letter(value), images);
  }

  /** Whether the record is a Debezium change event. */
  public boolean isEnvelope() {
    return kind == RecordKind.ENVELOPE;
  }

  /** Whether Debezium wrote the record about itself, as it does a heartbeat. */
  public boolean isControl() {
    return kind == RecordKind.CONTROL;
  }
}
