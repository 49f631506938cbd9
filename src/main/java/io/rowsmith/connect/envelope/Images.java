package io.rowsmith.connect.envelope;

import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A row as it was before a change and as it is after it. Each is a Struct, a Map or null.
 *
 * @param schema that of both images, or null if they have none
 */
public record Images(@Nullable Schema schema, @Nullable Object before, @Nullable Object after) {
  /** The row after the change or, for a delete, before it. */
  public @Nullable Object newest() {
    return after != null ? after : before;
  }

  /** The images that are not null, oldest first. */
  public List<Object> list() {
    return Stream.of(before, after).flatMap(Stream::ofNullable).toList();
  }
}
