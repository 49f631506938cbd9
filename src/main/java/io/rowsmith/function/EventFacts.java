package io.rowsmith.function;

import org.jspecify.annotations.Nullable;

/** What the event functions can read of a record. */
public interface EventFacts {
  /** Debezium's one-letter operation. */
  String op();

  String topic();

  /** The last header of that name, as text. */
  @Nullable String header(String name);

  /** A field of the envelope's {@code source} block, as text. */
  @Nullable String source(String field);

  /** When the database made the change, in milliseconds from 1970. */
  @Nullable Long sourceTime();

  /** The Kafka record's timestamp, in milliseconds from 1970. */
  @Nullable Long timestamp();
}
