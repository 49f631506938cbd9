package io.rowsmith.connect.schema;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads one field of a Struct by position. */
sealed interface FieldAccessor extends Accessor {
  Accessor struct();

  Field field();

  static FieldAccessor of(Accessor struct, Field field) {
    return struct.equals(Accessor.ROW) ? new Top(field) : new Nested(struct, field);
  }

  /** A field of the row itself. */
  record Top(Field field) implements FieldAccessor {
    @Override
    public Accessor struct() {
      return Accessor.ROW;
    }

    @Override
    public @Nullable Object get(Frame frame) {
      return frame.row() instanceof Struct row ? row.get(field) : Frame.ABSENT;
    }
  }

  /** A field of a Struct within the row. */
  record Nested(Accessor struct, Field field) implements FieldAccessor {
    @Override
    public @Nullable Object get(Frame frame) {
      return struct.get(frame) instanceof Struct stored ? stored.get(field) : Frame.ABSENT;
    }
  }
}
