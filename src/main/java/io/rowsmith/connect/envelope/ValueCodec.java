package io.rowsmith.connect.envelope;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** Takes the row images out of a record's value, and builds the output's value around new ones. */
public interface ValueCodec {
  /** The envelope's operation, or null for a value that is no envelope. */
  @Nullable String op(@Nullable Object value);

  @Nullable Object before(@Nullable Object value);

  @Nullable Object after(@Nullable Object value);

  /** The output's schema for rows of a schema, or null for rows with none. */
  @Nullable Schema schema(@Nullable Schema row);

  /** The value with other images, which are of the row's schema if there is one. */
  Object write(
      Object value,
      @Nullable Schema row,
      @Nullable String op,
      @Nullable Object before,
      @Nullable Object after);

  static ValueCodec of(RecordKind form, @Nullable Schema input) {
    if (form == RecordKind.ENVELOPE) {
      return input == null ? new MapEnvelope() : new StructEnvelope(input);
    }
    return input == null || input.type() != Schema.Type.STRUCT
        ? new PlainRow(true, true)
        : new PlainRow(
            input.field(PlainRow.DELETED) != null, input.field(ChangeEvent.ICEBERG) != null);
  }

  /** A value that is the row itself. An unwrapped delete counts as a {@code before} image. */
  record PlainRow(boolean mayHaveFlag, boolean mayBeIcebergs) implements ValueCodec {
    static final String DELETED = "__deleted";

    private boolean isDeleted(@Nullable Object value) {
      Object flag = mayHaveFlag ? ChangeEvent.member(value, DELETED) : null;
      return "true".equals(flag)
          || Boolean.TRUE.equals(flag)
          || (mayBeIcebergs && "d".equals(ChangeEvent.icebergOp(value)));
    }

    @Override
    public @Nullable Schema schema(@Nullable Schema row) {
      return row;
    }

    @Override
    public @Nullable String op(@Nullable Object value) {
      return null;
    }

    @Override
    public @Nullable Object before(@Nullable Object value) {
      return isDeleted(value) ? value : null;
    }

    @Override
    public @Nullable Object after(@Nullable Object value) {
      return isDeleted(value) ? null : value;
    }

    @Override
    public Object write(
        Object value,
        @Nullable Schema row,
        @Nullable String op,
        @Nullable Object before,
        @Nullable Object after) {
      return after != null ? after : requireNonNull(before);
    }
  }

  /** An envelope without a schema. */
  record MapEnvelope() implements ValueCodec {
    @Override
    public @Nullable String op(@Nullable Object value) {
      return (String) get(value, "op");
    }

    @Override
    public @Nullable Object before(@Nullable Object value) {
      return get(value, "before");
    }

    @Override
    public @Nullable Object after(@Nullable Object value) {
      return get(value, "after");
    }

    private static @Nullable Object get(@Nullable Object value, String name) {
      return value instanceof Map<?, ?> map ? map.get(name) : null;
    }

    @Override
    public @Nullable Schema schema(@Nullable Schema row) {
      return null;
    }

    @Override
    public Object write(
        Object value,
        @Nullable Schema row,
        @Nullable String op,
        @Nullable Object before,
        @Nullable Object after) {
      Map<Object, @Nullable Object> envelope = new LinkedHashMap<>((Map<?, ?>) value);
      envelope.put("op", op);
      if (before != null || envelope.containsKey("before")) {
        envelope.put("before", before);
      }
      if (after != null || envelope.containsKey("after")) {
        envelope.put("after", after);
      }
      return envelope;
    }
  }
}
