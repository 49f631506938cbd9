package io.rowsmith.workbench.suite;

import static java.util.stream.Collectors.joining;

import io.rowsmith.document.Document;
import io.rowsmith.rule.Outcome;
import io.rowsmith.type.Numbers;
import io.rowsmith.workbench.run.Diff;
import io.rowsmith.workbench.run.Diff.DiffLine;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.run.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** What a case expects: a drop, an error, or a record of which some parts are given. */
public record Expectation(Outcome fate, Map<String, Document> parts) {
  private static final List<String> KEYS =
      List.of("row", "columns", "absent", "types", "key", "before", "op", "topic", "error");

  static Expectation read(Document expect) {
    if (!expect.isObject()) {
      Outcome fate =
          switch (expect.isList() ? "" : expect.text().toLowerCase(Locale.ROOT)) {
            case "keep", "kept" -> Outcome.KEPT;
            case "drop", "dropped" -> Outcome.DROPPED;
            case "error" -> Outcome.FAILED;
            default ->
                throw expect.fault(
                    "expected keep, drop, error, or an object with any of "
                        + String.join(", ", KEYS));
          };
      return new Expectation(fate, Map.of());
    }
    for (String name : expect.entries().keySet()) {
      if (!KEYS.contains(name)) {
        throw expect.fault(
            "unknown key '"
                + name
                + "'. Expected values go under 'row' or 'columns'; the other keys are "
                + String.join(", ", KEYS.subList(2, KEYS.size())));
      }
    }
    Map<String, Document> parts = expect.entries();
    if (parts.isEmpty()
        || (parts.containsKey("error") && !Set.of("error", "topic").containsAll(parts.keySet()))) {
      throw expect.fault("give either 'error' or what the record should hold");
    }
    return new Expectation(parts.containsKey("error") ? Outcome.FAILED : Outcome.KEPT, parts);
  }

  /** As the case gives it, on one line. */
  public String describe() {
    return parts.isEmpty()
        ? fateInWords()
        : parts.entrySet().stream()
            .map(part -> part.getKey() + " " + part.getValue().toJson())
            .collect(joining(", "));
  }

  private String fateInWords() {
    return fate == Outcome.FAILED ? "an error" : fate.word();
  }

  /** The output's columns that it singles out. */
  Set<String> namedColumns() {
    Set<String> names = new HashSet<>();
    parts.forEach(
        (part, given) -> {
          if (part.equals("absent")) {
            names.addAll(CaseInput.names(given));
          } else if (given.isObject()) {
            names.addAll(given.entries().keySet());
          }
        });
    return names;
  }

  /** How the result differs from this; empty if it does not. */
  List<DiffLine> differences(Result result) {
    List<DiffLine> lines = new ArrayList<>();
    ConnectRecord<?> output = result.output();
    if (fate != (result.isError() ? Outcome.FAILED : result.outcome())) {
      String actual =
          output != null && !result.isError()
              ? RecordView.json(RecordView.of(output).row())
              : result.reason();
      return single(fateInWords(), result.outcome().word() + ": " + actual);
    }

    parts.forEach(
        (part, given) -> {
          List<DiffLine> diff = compare(part, given, result);
          if (diff.stream().anyMatch(line -> line.mark() != Diff.Mark.SAME)) {
            lines.add(new DiffLine(Diff.Mark.HEADING, part, ""));
            lines.addAll(diff);
          }
        });
    return lines;
  }

  private static List<DiffLine> compare(String part, Document given, Result result) {
    if (part.equals("error")) {
      return result.reason().contains(given.text())
          ? List.of()
          : single(given.text(), result.reason());
    }
    ConnectRecord<?> output = result.output();
    if (output == null) {
      return single(given.toJson(), "no record");
    }
    RecordView view = RecordView.of(output);
    return switch (part) {
      case "row" -> values(given.entries(), view.row(), true);
      case "columns" -> values(given.entries(), view.row(), false);
      case "before" ->
          values(
              given.entries(),
              view.before() == null ? new HashMap<String, @Nullable Object>() : view.before(),
              given.isNull());
      case "key" ->
          values(
              given.isObject() || given.isNull() ? given.entries() : Map.of("", given),
              view.key(),
              true);
      case "topic" -> single(given.text(), view.topic());
      case "op" ->
          single(
              CaseInput.op(given),
              view.op() != null
                  ? view.op()
                  : view.after() == null ? "tombstone" : "none, since it is a plain row");
      case "types" -> types(given, RecordView.types(RecordView.rowSchema(output)));
      default -> {
        Map<String, String> present = new LinkedHashMap<>();
        present.putAll(Diff.texts(view.key()));
        present.putAll(Diff.texts(view.before()));
        present.putAll(Diff.texts(view.after()));
        present.keySet().retainAll(CaseInput.names(given));
        yield Diff.lines(Map.of(), present);
      }
    };
  }

  private static List<DiffLine> single(String expected, String actual) {
    return Diff.lines(Map.of("", expected), Map.of("", actual));
  }

  private static List<DiffLine> types(Document given, Map<String, String> actual) {
    Map<String, String> expected = new LinkedHashMap<>();
    given.entries().forEach((name, type) -> expected.put(name, type.text().replace(", ", ",")));
    actual.keySet().retainAll(expected.keySet());
    actual.replaceAll(
        (name, type) -> type.equals(expected.get(name)) ? type : type.replace(" not null", ""));
    return Diff.lines(expected, actual);
  }

  private static List<DiffLine> values(
      Map<String, Document> given, Map<String, @Nullable Object> row, boolean whole) {
    Map<String, String> actual = Diff.texts(row);
    if (!whole) {
      actual.keySet().retainAll(given.keySet());
    }
    Map<String, String> expected = new LinkedHashMap<>();
    given.forEach(
        (name, value) ->
            expected.put(
                name,
                row.containsKey(name) && matches(value, row.get(name))
                    ? RecordView.json(row.get(name))
                    : value.toJson()));
    return Diff.lines(expected, actual);
  }

  /** Numbers match by value and never match text. Other types match their canonical text. */
  private static boolean matches(Document expected, @Nullable Object actual) {
    if (expected.isNull() || actual == null) {
      return expected.isNull() && actual == null;
    }
    if (expected.isObject()) {
      return actual instanceof Map<?, ?> map
          && map.size() == expected.entries().size()
          && map.entrySet().stream()
              .allMatch(
                  entry -> {
                    Document member = expected.entries().get(String.valueOf(entry.getKey()));
                    return member != null && matches(member, entry.getValue());
                  });
    }
    if (expected.isList()) {
      return actual instanceof List<?> items
          && items.size() == expected.items().size()
          && IntStream.range(0, items.size())
              .allMatch(i -> matches(expected.items().get(i), items.get(i)));
    }
    // FALSE may stand for the boolean or for text of that spelling.
    Object value = actual instanceof Boolean ? expected.data() : expected.value();
    if (value instanceof Number number
        && actual instanceof Number found
        && Numbers.isFinite(found)) {
      return Numbers.decimal(number).compareTo(Numbers.decimal(found)) == 0;
    }
    return RecordView.json(value).equals(RecordView.json(actual));
  }
}
