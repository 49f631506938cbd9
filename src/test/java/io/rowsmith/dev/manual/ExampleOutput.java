package io.rowsmith.dev.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.SilentListener;
import io.rowsmith.plan.Plan;
import io.rowsmith.transforms.CastColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;

/** Shows change events as a grid. A cast to string gives their canonical text, and their types. */
final class ExampleOutput {
  private static final Struct NO_COLUMNS = new Struct(SchemaBuilder.struct().build());

  private final List<List<String>> lines = new ArrayList<>();
  private List<Plan.Heading> headings = List.of();

  /** Hears the columns that the cast is bound to. */
  private static final class Columns extends SilentListener {
    private List<Plan.Heading> headings;

    @Override
    public void bound(Plan plan) {
      headings = plan.summary().input();
    }
  }

  Grid grid() {
    return new Grid(lines);
  }

  void addError(DataException error) {
    lines.add(List.of("error", error.getMessage()));
  }

  void add(SourceRecord record) {
    if (record == null) {
      lines.add(List.of("dropped"));
    } else if (record.headers().lastWithName("rowsmith.error.message") != null) {
      Object message = record.headers().lastWithName("rowsmith.error.message").value();
      lines.add(List.of("rejected", "to " + record.topic() + ": " + message));
    } else {
      Columns columns = new Columns();
      try (CastColumns<SourceRecord> cast = new CastColumns<>()) {
        cast.configure(Map.of("casts", "*:string", "unavailable.values", "keep"), topic -> columns);
        SourceRecord text = cast.apply(record);
        addEvent(
            text.key() instanceof Struct key ? key : NO_COLUMNS,
            (Struct) text.value(),
            columns.headings);
        if (!(text.key() instanceof Struct)) {
          lines.add(List.of("key", text.key().toString()));
        }
        if (!record.topic().equals(ExampleInput.TOPIC)) {
          lines.add(List.of("topic", record.topic()));
        }
      }
    }
  }

  private void addEvent(Struct key, Struct envelope, List<Plan.Heading> columns) {
    if (envelope == null) {
      addImage("tombstone", key, key);
      return;
    }
    if (!columns.equals(headings)) {
      addHeader(columns, key);
    }
    if (envelope.schema().field("op") == null) {
      addImage("row", key, envelope);
      return;
    }
    String event =
        ExampleInput.OPERATIONS.entrySet().stream()
            .filter(operation -> operation.getValue().equals(envelope.get("op")))
            .findFirst()
            .orElseThrow()
            .getKey();
    Struct before = envelope.getStruct("before");
    Struct after = envelope.getStruct("after");
    if (before != null) {
      addImage(after == null ? event : "before", key, before);
    }
    if (after != null) {
      addImage(event, key, after);
    }
  }

  private void addHeader(List<Plan.Heading> columns, Struct key) {
    int position = headings.isEmpty() ? 0 : lines.size();
    headings = columns;
    lines.add(position, line("output", columns.stream().map(Plan.Heading::name)));
    lines.add(
        position + 1,
        line(
            "",
            columns.stream()
                .map(
                    column ->
                        column.type()
                            + (key.schema().field(column.name()) == null
                                ? ""
                                : ExampleInput.KEY))));
  }

  /** The grid shows a key column once, so the key and the image must agree on it. */
  private void addImage(String event, Struct key, Struct image) {
    for (Field field : key.schema().fields()) {
      assertThat(image.get(field.name())).as(field.name()).isEqualTo(key.get(field));
    }
    lines.add(
        line(
            event,
            image.schema().fields().stream().map(field -> Grid.show((String) image.get(field)))));
  }

  private static List<String> line(String label, Stream<String> cells) {
    return Stream.concat(Stream.of(label), cells).toList();
  }
}
