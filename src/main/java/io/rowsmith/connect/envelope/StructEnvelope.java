package io.rowsmith.connect.envelope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.connect.schema.Memo;
import io.rowsmith.connect.schema.ProtobufTags;
import io.rowsmith.connect.schema.Reshaping;
import io.rowsmith.connect.schema.Schemas;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * An envelope with a schema. It keeps its name and other fields, and one schema for both images.
 */
public final class StructEnvelope implements ValueCodec {
  private final Schema input;
  private final Field[] from;
  private final int before;
  private final int after;
  private final int op;
  private final Memo<Schema, Output> outputs = new Memo<>();

  /** Read and written without a lock: an output is immutable, and any thread's will do. */
  private Output last;

  /** The envelope around rows of one schema. Its {@code before} may need a tag of its own. */
  private record Output(
      Schema row, Schema schema, List<Field> to, UnaryOperator<Object> asBefore) {}

  StructEnvelope(Schema input) {
    this.input = input;
    before = index(input, "before");
    after = index(input, "after");
    op = index(input, "op");
    from = input.fields().stream().map(Schemas::withoutDefault).toArray(Field[]::new);
    last = outputs.get(rowSchema(input), this::around);
  }

  /** Whether two images hold the same rows. Protobuf gives each its own tag in the envelope. */
  static boolean sameRows(Schema before, Schema after) {
    return before.equals(after) || ProtobufTags.taggedLike(before, after).equals(after);
  }

  private Output around(Schema row) {
    Schema schema =
        row.equals(rowSchema(input))
            ? input
            : Schemas.withFields(
                input,
                field ->
                    field.index() == before || field.index() == after
                        ? ProtobufTags.taggedLike(row, field.schema())
                        : field.schema());
    List<Field> to = schema.fields().stream().map(Schemas::forPut).toList();
    Schema old = before < 0 ? row : to.get(before).schema();
    return new Output(row, schema, to, Reshaping.of(row, old));
  }

  @SuppressWarnings("ReferenceEquality")
  private Output output(@Nullable Schema row) {
    Output output = last;
    if (output.row() != row) {
      Output equal = outputs.get(requireNonNull(row), this::around);
      output = new Output(row, equal.schema(), equal.to(), equal.asBefore());
      last = output;
    }
    return output;
  }

  public static Schema rowSchema(Schema envelope) {
    return envelope.field(envelope.field("after") != null ? "after" : "before").schema();
  }

  private static int index(Schema schema, String name) {
    return schema.field(name) == null ? -1 : schema.field(name).index();
  }

  private @Nullable Object get(@Nullable Object value, int index) {
    return value == null || index < 0 ? null : ((Struct) value).get(from[index]);
  }

  @Override
  public @Nullable String op(@Nullable Object value) {
    return (String) get(value, op);
  }

  @Override
  public @Nullable Object before(@Nullable Object value) {
    return get(value, before);
  }

  @Override
  public @Nullable Object after(@Nullable Object value) {
    return get(value, after);
  }

  @Override
  public Schema schema(@Nullable Schema row) {
    return output(row).schema();
  }

  @Override
  public Object write(
      Object value,
      @Nullable Schema row,
      @Nullable String newOp,
      @Nullable Object newBefore,
      @Nullable Object newAfter) {
    Output output = output(row);
    List<Field> to = output.to();
    Object old = newBefore == null ? null : output.asBefore().apply(newBefore);
    Struct envelope = new Struct(output.schema());
    for (int i = 0; i < from.length; i++) {
      Object part =
          i == before
              ? old
              : i == after ? newAfter : i == op ? newOp : ((Struct) value).get(from[i]);
      if (part != null) {
        envelope.put(to.get(i), part);
      }
    }
    return envelope;
  }
}
