package io.rowsmith.connect.document;

import io.rowsmith.plan.Event;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.SchemaAndValue;

/** One record's key and value as a plan sees them, and the way back to the form that they had. */
public sealed interface OpenedDocument permits OpenedRow, OpenedEnvelope {
  SchemaAndValue key();

  SchemaAndValue value();

  /** Call it before the plan runs. It tells the event how much of the row the record shows. */
  default void describe(Event event) {}

  /**
   * Call it once the plan has run. It throws if a rule has judged what the record does not show.
   */
  default void checkDecided(Event event) {}

  /** The output's key, from the record that was written for the opened one. */
  SchemaAndValue closeKey(ConnectRecord<?> written);

  SchemaAndValue closeValue(ConnectRecord<?> written, Event event);
}
