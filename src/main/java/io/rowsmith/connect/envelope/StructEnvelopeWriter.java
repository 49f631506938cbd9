package io.rowsmith.connect.envelope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.connect.schema.Latest;
import io.rowsmith.connect.schema.Memo;
import io.rowsmith.connect.schema.ProtobufTags;
import io.rowsmith.connect.schema.Reshaping;
import io.rowsmith.connect.schema.SchemaCopy;
import io.rowsmith.connect.schema.Schemas;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Writes a change event with a schema. It keeps the input's name and other fields, and gives both
 * images one schema.
 */
final class StructEnvelopeWriter implements EnvelopeWriter {
  private final Schema input;
  private final Schema inputRow;
  private final Field[] from;
  private final int before;
  private final int after;
  private final int op;
  private final Memo<Schema, EnvelopeShape> shapes = new Memo<>();
  private final Latest<Schema, EnvelopeShape> latest =
      new Latest<>(row -> shapes.get(row, this::around));

  /**
   * The envelope around rows of one schema. Its {@code before} may need a Protobuf tag of its own.
   */
  private record EnvelopeShape(Schema schema, List<Target> to, UnaryOperator<Object> asBefore) {}

  /**
   * A field of the output. {@code Struct.put} compares a Struct's schema with the field's, which is
   * slow unless they are one object, and Debezium's {@code source} block has a copy of its schema.
   */
  private record Target(Field field, Latest<Schema, Field> withSchema) {
    Target(Field field) {
      this(
          field,
          new Latest<>(
              own -> own.equals(field.schema()) ? new Field(null, field.index(), own) : field));
    }

    Field toPut(Object value) {
      return value instanceof Struct struct ? withSchema.get(struct.schema()) : field;
    }
  }

  StructEnvelopeWriter(Schema input, Schema inputRow) {
    this.input = input;
    this.inputRow = inputRow;
    before = index(input, Debezium.BEFORE);
    after = index(input, Debezium.AFTER);
    op = index(input, Debezium.OP);
    from = input.fields().stream().map(Schemas::withoutDefault).toArray(Field[]::new);
  }

  private static int index(Schema schema, String name) {
    return schema.field(name) == null ? -1 : schema.field(name).index();
  }

  @Override
  public SchemaAndValue write(@Nullable Object read, @Nullable String letter, Images images) {
    EnvelopeShape shape = latest.get(requireNonNull(images.schema()));
    if (read == null) {
      return new SchemaAndValue(shape.schema(), null);
    }
    Object old = images.before() == null ? null : shape.asBefore().apply(images.before());
    Struct envelope = new Struct(shape.schema());
    for (int i = 0; i < from.length; i++) {
      Object part =
          i == before
              ? old
              : i == after ? images.after() : i == op ? letter : ((Struct) read).get(from[i]);
      if (part != null) {
        envelope.put(shape.to().get(i).toPut(part), part);
      }
    }
    return new SchemaAndValue(shape.schema(), envelope);
  }

  private EnvelopeShape around(Schema row) {
    SchemaCopy envelope =
        new SchemaCopy(input)
            .fields(
                field ->
                    isImage(field) ? ProtobufTags.taggedLike(row, field.schema()) : field.schema());
    Schema schema = row.equals(inputRow) ? input : envelope.build();
    List<Target> to = schema.fields().stream().map(Schemas::forPut).map(Target::new).toList();
    return new EnvelopeShape(
        schema, to, Reshaping.of(row, before < 0 ? row : to.get(before).field().schema()));
  }

  private boolean isImage(Field field) {
    return field.index() == before || field.index() == after;
  }
}
