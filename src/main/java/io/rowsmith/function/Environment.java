package io.rowsmith.function;

import io.rowsmith.type.Type;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What functions may read of the task that runs them.
 *
 * @param secret the {@code secret} option
 */
public record Environment(@Nullable String secret, Instant startedAt, KeyScope key) {
  /** Gives the record's key, or one of its columns, with the type that it has in a table. */
  public interface KeyScope {
    /** For an expression that is not bound to a table. */
    KeyScope UNKNOWN = column -> new BoundExpression(Type.ANY, true, context -> null);

    BoundExpression read(@Nullable String column);
  }

  public Environment(@Nullable String secret, Instant startedAt) {
    this(secret, startedAt, KeyScope.UNKNOWN);
  }

  public Environment withKey(KeyScope table) {
    return new Environment(secret, startedAt, table);
  }

  @Override
  public String toString() {
    return "Environment[startedAt=" + startedAt + "]";
  }
}
