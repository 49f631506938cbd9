package io.rowsmith.function;

import org.jspecify.annotations.Nullable;

/** A bound piece of an expression. It is immutable, so any number of threads may evaluate it. */
public interface Evaluator {
  /** The value for one row image, of the class that its {@link Kind} names. */
  @Nullable Object evaluate(Context context);
}
