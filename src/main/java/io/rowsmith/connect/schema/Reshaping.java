package io.rowsmith.connect.schema;

import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;

/**
 * Copies values into a schema that differs from theirs in names, defaults or parameters, or that
 * has only some of their fields. A Struct holds its own schema, so no such change is free.
 */
public final class Reshaping implements UnaryOperator<Object> {
  private final Schema schema;
  private final Copy[] copies;

  private record Copy(Field from, Field to, UnaryOperator<Object> inside) {}

  private Reshaping(Schema from, Schema to) {
    schema = to;
    copies =
        to.fields().stream()
            .map(
                field -> {
                  Field source = from.field(field.name());
                  return new Copy(
                      Schemas.withoutDefault(source),
                      Schemas.forPut(field),
                      of(source.schema(), field.schema()));
                })
            .toArray(Copy[]::new);
  }

  /** For values that are not null. What the two schemas share is not copied. */
  public static UnaryOperator<Object> of(Schema from, Schema to) {
    if (to.type().isPrimitive() || from.equals(to)) {
      return UnaryOperator.identity();
    }
    if (to.type() == Schema.Type.STRUCT) {
      return new Reshaping(from, to);
    }
    UnaryOperator<Object> items = of(from.valueSchema(), to.valueSchema());
    return container -> Containers.convert(container, key -> key, items);
  }

  @Override
  public Object apply(Object value) {
    Struct output = new Struct(schema);
    for (Copy copy : copies) {
      Object part = ((Struct) value).get(copy.from());
      if (part != null) {
        output.put(copy.to(), copy.inside().apply(part));
      }
    }
    return output;
  }
}
