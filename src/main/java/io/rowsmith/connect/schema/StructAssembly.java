package io.rowsmith.connect.schema;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Builds an output Struct once, by position. Untouched fields are copied straight across. */
final class StructAssembly implements Accessor {
  private final Schema schema;
  private final Accessor original;
  private final Field[] copiedFrom;
  private final Field[] copiedTo;
  private final Accessor[] computed;
  private final Field[] computedTo;

  /** There is one accessor for each of the schema's fields. */
  StructAssembly(Schema schema, Accessor original, List<Accessor> members) {
    this.schema = schema;
    this.original = original;
    List<Field> from = new ArrayList<>();
    List<Field> to = new ArrayList<>();
    List<Accessor> accessors = new ArrayList<>();
    List<Field> targets = new ArrayList<>();
    for (Field field : schema.fields()) {
      Accessor accessor = members.get(field.index());
      if (accessor instanceof FieldAccessor input && input.struct().equals(original)) {
        from.add(Schemas.forGet(input.field()));
        to.add(Schemas.forPut(field));
      } else {
        accessors.add(accessor);
        targets.add(Schemas.forPut(field));
      }
    }
    copiedFrom = from.toArray(Field[]::new);
    copiedTo = to.toArray(Field[]::new);
    computed = accessors.toArray(Accessor[]::new);
    computedTo = targets.toArray(Field[]::new);
  }

  @Override
  public @Nullable Object get(Frame frame) {
    Object stored = original.get(frame);
    if (!(stored instanceof Struct input)) {
      return stored;
    }
    Struct output = new Struct(schema);
    for (int i = 0; i < copiedFrom.length; i++) {
      Object value = input.get(copiedFrom[i]);
      if (value != null) {
        output.put(copiedTo[i], value);
      }
    }
    for (int i = 0; i < computed.length; i++) {
      Object value = computed[i].get(frame);
      if (value == Frame.UNAVAILABLE) {
        frame.event.noteUnavailable(schema.fields().get(computedTo[i].index()).name());
      } else if (value != null && !Frame.isAbsent(value)) {
        output.put(computedTo[i], value);
      }
    }
    return output;
  }
}
