package io.rowsmith.connect.envelope;

import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the images of a row in the values of one kind of record. It only reads: the output is built
 * by an {@link EnvelopeWriter}, which need not be the one that matches the input.
 */
public interface Envelope {
  /** For values of this kind that have this schema, or none. */
  static Envelope of(RecordKind kind, @Nullable Schema schema) {
    if (kind != RecordKind.ENVELOPE) {
      return BareRow.of(schema);
    }
    return schema == null ? new MapEnvelope() : new StructEnvelope(schema);
  }

  /** The schema of the images, or null if they have none. */
  @Nullable Schema rowSchema();

  /** The letter of the operation, or null if the value is no change event. */
  @Nullable String letter(@Nullable Object value);

  Images images(@Nullable Object value);

  /** A new writer of values in the form that this reads. */
  EnvelopeWriter writer();
}
