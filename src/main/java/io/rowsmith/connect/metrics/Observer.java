package io.rowsmith.connect.metrics;

import io.rowsmith.bind.Program;
import io.rowsmith.plan.TableListener;

/** Hears what one transform does, topic by topic. */
public interface Observer extends AutoCloseable {
  /** Asked each time a new schema of the topic arrives. */
  TableListener listener(String topic);

  /** Told once, before any record, what the transform will run. */
  default void configured(Program program) {}

  @Override
  default void close() {}
}
