package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNull;

import io.rowsmith.function.Op;
import io.rowsmith.rule.Outcome;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.run.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * A sample's row tried as a change: each record that the source would send, and its fate.
 *
 * @param sinkBefore what a sink that upserts and deletes by key holds once the row is created
 * @param sink what it holds after the change
 */
public record Tryout(
    List<TriedEvent> events, List<List<NamedText>> sinkBefore, List<List<NamedText>> sink) {
  /** A record before and after the rules. The rule is the one that dropped or failed it. */
  public record TriedEvent(
      ShownRecord input,
      String fate,
      String reason,
      @Nullable String rule,
      @Nullable ShownRecord output) {}

  /** A record's parts as text. A row that is no change event counts as {@code after}. */
  public record ShownRecord(
      String topic,
      String op,
      List<NamedText> key,
      @Nullable List<NamedText> before,
      @Nullable List<NamedText> after,
      List<NamedText> headers) {
    static ShownRecord of(ConnectRecord<?> record) {
      RecordView view = RecordView.of(record);
      return new ShownRecord(
          view.topic(),
          view.kind(),
          NamedText.of(view.key()),
          view.before() == null ? null : NamedText.of(view.before()),
          view.after() == null ? null : NamedText.of(view.after()),
          NamedText.of(view.headers()));
    }
  }

  /** The changes give columns other values, as text. */
  public static Tryout of(
      EditedTable table, int row, Op op, Map<String, @Nullable String> changes) {
    ChangedRow source = new ChangedRow(table.sample().record(row).record());
    Chain chain = table.trial().chain();
    Map<List<NamedText>, Map<String, NamedText>> sink = new LinkedHashMap<>();
    if (op != Op.CREATE) {
      source
          .events(Op.CREATE, op == Op.DELETE ? changes : new HashMap<>())
          .forEach(created -> deliver(chain.apply(created), sink));
    }
    List<List<NamedText>> before = rows(sink);
    List<TriedEvent> events = new ArrayList<>();
    for (ConnectRecord<?> record : source.events(op, changes)) {
      Result result = chain.apply(record);
      ConnectRecord<?> output = result.output();
      deliver(result, sink);
      events.add(
          new TriedEvent(
              ShownRecord.of(record),
              result.outcome().word(),
              EditedTable.reasonOf(result),
              table.deciderOf(result),
              output == null ? null : ShownRecord.of(output)));
    }
    return new Tryout(events, before, rows(sink));
  }

  /** An upsert keeps the old values of the columns that its record leaves out. */
  private static void deliver(Result result, Map<List<NamedText>, Map<String, NamedText>> sink) {
    if (result.outcome() == Outcome.KEPT) {
      ShownRecord record = ShownRecord.of(requireNonNull(result.output()));
      if (record.after() == null) {
        sink.remove(record.key());
      } else {
        Map<String, NamedText> row =
            sink.computeIfAbsent(record.key(), first -> new LinkedHashMap<>());
        record.after().forEach(value -> row.put(value.name(), value));
      }
    }
  }

  private static List<List<NamedText>> rows(Map<List<NamedText>, Map<String, NamedText>> sink) {
    return sink.values().stream().map(row -> List.copyOf(row.values())).toList();
  }
}
