package io.rowsmith.plan.schemaless;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Without a schema, a path may lead into text or an array, where no rule can follow. That fails an
 * {@code after} image. A {@code before} image must neither fail nor show the raw value, so this
 * cell gives null for the top-level column.
 */
public record NullUnreachableBefore(
    Accessor whole, Accessor reached, List<Accessor> parents, boolean anyText) implements Accessor {

  @Override
  public @Nullable Object get(Frame frame) {
    if (frame.image == Frame.Image.BEFORE && Frame.isAbsent(reached.get(frame))) {
      for (Accessor parent : parents) {
        Object value = parent.get(frame);
        if ((anyText && value instanceof String) || isOpaque(value)) {
          return null;
        }
      }
    }
    return whole.get(frame);
  }

  /** Whether a value is an array, or text that starts as a JSON object or array does. */
  public static boolean isOpaque(@Nullable Object value) {
    return value instanceof List
        || (value instanceof String text
            && (text.stripLeading().startsWith("{") || text.stripLeading().startsWith("[")));
  }
}
