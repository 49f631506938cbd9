package io.rowsmith.connect;

import io.rowsmith.plan.Cell;
import io.rowsmith.plan.Format;
import io.rowsmith.plan.Frame;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Builds an output Struct once, by position. Untouched fields are copied straight across. */
final class StructAssembly implements Cell {
  private final Schema schema;
  private final Cell original;
  private final Field[] copiedFrom;
  private final Field[] copiedTo;
  private final Cell[] computed;
  private final Field[] computedTo;

  StructAssembly(Schema schema, Cell original, List<Format.Member> members) {
    this.schema = schema;
    this.original = original;
    List<Field> from = new ArrayList<>();
    List<Field> to = new ArrayList<>();
    List<Cell> cells = new ArrayList<>();
    List<Field> targets = new ArrayList<>();
    for (Format.Member member : members) {
      Cell cell = ((SchemaFormat) member.format()).restamped(member.cell());
      if (cell instanceof FieldCell input && input.struct().equals(original)) {
        from.add(input.field());
        to.add(Schemas.forPut(schema.field(member.name())));
      } else {
        cells.add(cell);
        targets.add(Schemas.forPut(schema.field(member.name())));
      }
    }
    copiedFrom = from.toArray(Field[]::new);
    copiedTo = to.toArray(Field[]::new);
    computed = cells.toArray(Cell[]::new);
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
        ((ChangeEvent) frame.event())
            .noteUnavailable(schema.fields().get(computedTo[i].index()).name());
      } else if (value != null && !Frame.isAbsent(value)) {
        output.put(computedTo[i], value);
      }
    }
    return output;
  }
}
