package io.rowsmith.plan;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives one column's value in a row image: a value, null, or {@link Frame#ABSENT}. */
public interface Accessor {
  /** The whole row image, as it came in. */
  Accessor ROW = Frame::row;

  @Nullable Object get(Frame frame);

  /** A value that an earlier operation computed. */
  record Slot(int index) implements Accessor {
    @Override
    public @Nullable Object get(Frame frame) {
      return frame.slots[index];
    }
  }

  /** This accessor with a conversion applied to each value that is present and not null. */
  default Accessor map(UnaryOperator<Object> conversion) {
    return frame -> {
      Object value = get(frame);
      return value != null && Frame.isValue(value) ? conversion.apply(value) : value;
    };
  }
}
