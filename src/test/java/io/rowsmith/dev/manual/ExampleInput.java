package io.rowsmith.dev.manual;

import io.rowsmith.transforms.CastColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Builds Debezium change events from a grid of names, types and then one row image a line. */
final class ExampleInput {
  static final String TOPIC = "shop.public.customers";
  static final String KEY = " key";
  static final Map<String, String> OPERATIONS = Map.of("create", "c", "update", "u", "delete", "d");

  private final List<String> names;
  private final Schema key;
  private final Schema row;
  private final Schema envelope;
  private final StringJoiner casts = new StringJoiner(",");

  private ExampleInput(List<String> names, List<String> types) {
    this.names = names;
    SchemaBuilder keyFields = SchemaBuilder.struct().name(TOPIC + ".Key");
    SchemaBuilder rowFields = SchemaBuilder.struct().name(TOPIC + ".Value").optional();
    for (int i = 1; i < names.size(); i++) {
      boolean inKey = types.get(i).endsWith(KEY);
      if (inKey) {
        keyFields.field(names.get(i), Schema.STRING_SCHEMA);
      }
      rowFields.field(names.get(i), inKey ? Schema.STRING_SCHEMA : Schema.OPTIONAL_STRING_SCHEMA);
      casts.add(names.get(i) + ":" + types.get(i).replace(KEY, ""));
    }
    key = keyFields.build();
    row = rowFields.build();
    envelope =
        SchemaBuilder.struct()
            .name(TOPIC + ".Envelope")
            .field("before", row)
            .field("after", row)
            .field("op", Schema.STRING_SCHEMA)
            .build();
  }

  /** The events are built of text, and then cast to their columns' types. */
  static List<SourceRecord> records(Grid grid) {
    List<List<String>> lines = grid.lines();
    ExampleInput input = new ExampleInput(lines.get(0), lines.get(1));
    List<SourceRecord> records = new ArrayList<>();
    try (CastColumns<SourceRecord> cast = new CastColumns<>()) {
      cast.configure(
          Map.of(
              "casts", input.casts.toString(), "narrowing", "exact", "unavailable.values", "keep"));
      for (int i = 2; i < lines.size(); i++) {
        List<String> before = lines.get(i).get(0).equals("before") ? lines.get(i++) : null;
        records.add(cast.apply(input.record(before, lines.get(i))));
      }
    }
    return records;
  }

  private SourceRecord record(List<String> before, List<String> line) {
    String event = line.get(0);
    Struct value = null;
    if (!event.equals("tombstone")) {
      value =
          new Struct(envelope)
              .put("op", OPERATIONS.get(event))
              .put("before", before == null ? null : struct(row, before))
              .put(event.equals("delete") ? "before" : "after", struct(row, line));
    }
    return new SourceRecord(
        null, null, TOPIC, null, key, struct(key, line), value == null ? null : envelope, value);
  }

  private Struct struct(Schema schema, List<String> line) {
    Struct struct = new Struct(schema);
    schema
        .fields()
        .forEach(field -> struct.put(field, Grid.value(line.get(names.indexOf(field.name())))));
    return struct;
  }
}
