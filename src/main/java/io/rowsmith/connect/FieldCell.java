package io.rowsmith.connect;

import io.rowsmith.plan.Cell;
import io.rowsmith.plan.Frame;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads one field of a Struct by position. */
sealed interface FieldCell extends Cell {
  Cell struct();

  Field field();

  static FieldCell of(Cell struct, Field field) {
    return struct.equals(Cell.ROW) ? new Top(field) : new Nested(struct, field);
  }

  /** A field of the row itself. */
  record Top(Field field) implements FieldCell {
    @Override
    public Cell struct() {
      return Cell.ROW;
    }

    @Override
    public @Nullable Object get(Frame frame) {
      return frame.row() instanceof Struct row ? row.get(field) : Frame.ABSENT;
    }
  }

  /** A field of a Struct within the row. */
  record Nested(Cell struct, Field field) implements FieldCell {
    @Override
    public @Nullable Object get(Frame frame) {
      return struct.get(frame) instanceof Struct stored ? stored.get(field) : Frame.ABSENT;
    }
  }
}
