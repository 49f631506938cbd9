package io.rowsmith.dev.bench;

import java.time.LocalDate;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** The six steps as one pass of Java for one schema: the least that Struct's public API allows. */
final class ByHand {
  private final Schema schema;
  private final Field[] from;
  private final Field[] to;

  private ByHand(Schema input, Schema output) {
    schema = output;
    to = output.fields().toArray(Field[]::new);
    from =
        output.fields().stream()
            .map(field -> input.field(field.name().replace("five", "c5").replace("seven", "c7")))
            .toArray(Field[]::new);
  }

  /** The schemas are taken from a sample of the input and of the wanted output. */
  static UnaryOperator<SourceRecord> rows(SourceRecord input, SourceRecord output) {
    ByHand pass = new ByHand(input.valueSchema(), output.valueSchema());
    return record ->
        record.newRecord(
            record.topic(),
            record.kafkaPartition(),
            record.keySchema(),
            record.key(),
            pass.schema,
            pass.row((Struct) record.value()),
            record.timestamp());
  }

  static UnaryOperator<SourceRecord> envelopes(SourceRecord input, SourceRecord output) {
    Schema envelope = output.valueSchema();
    Schema keySchema = output.keySchema();
    ByHand pass =
        new ByHand(input.valueSchema().field("after").schema(), envelope.field("after").schema());
    Field[] from = input.valueSchema().fields().toArray(Field[]::new);
    Field[] to = envelope.fields().toArray(Field[]::new);
    Field fromKey = input.keySchema().field("c0");
    Field toKey = keySchema.field("c0");
    return record -> {
      Struct value = new Struct(envelope);
      for (int i = 0; i < to.length; i++) {
        Object part = ((Struct) record.value()).get(from[i]);
        value.put(to[i], i < 2 && part != null ? pass.row((Struct) part) : part);
      }
      Struct key =
          new Struct(keySchema).put(toKey, (long) (Integer) ((Struct) record.key()).get(fromKey));
      return record.newRecord(
          record.topic(),
          record.kafkaPartition(),
          keySchema,
          key,
          envelope,
          value,
          record.timestamp());
    };
  }

  private Struct row(Struct input) {
    Struct row = new Struct(schema);
    row.put(to[0], (long) (Integer) input.get(from[0]));
    row.put(to[1], "***");
    row.put(to[2], input.get(from[2]).toString());
    row.put(
        to[3],
        LocalDate.ofEpochDay(
                Math.floorDiv(((java.util.Date) input.get(from[3])).getTime(), 86_400_000L))
            .toString());
    for (int i = 4; i < to.length - 1; i++) {
      row.put(to[i], input.get(from[i]));
    }
    return row.put(to[to.length - 1], "legacy");
  }
}
