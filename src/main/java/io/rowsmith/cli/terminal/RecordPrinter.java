package io.rowsmith.cli.terminal;

import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.rule.Outcome;
import io.rowsmith.workbench.run.Diff;
import io.rowsmith.workbench.run.Diff.DiffLine;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.run.TreeDiff;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.connector.ConnectRecord;

/** Prints each record before and after, and each change of schema the first time that it shows. */
public final class RecordPrinter {
  private static final int REMEMBERED_SCHEMAS = 10_000;

  private final Terminal terminal;
  private final boolean brief;
  private final boolean whole;
  private final Set<List<Object>> schemasShown = new HashSet<>();

  /**
   * @param brief whether to leave out the columns that did not change
   * @param whole whether to show long values in full
   */
  public RecordPrinter(Terminal terminal, boolean brief, boolean whole) {
    this.terminal = terminal;
    this.brief = brief;
    this.whole = whole;
  }

  public void print(String place, Result result) {
    RecordView from = RecordView.of(result.input());
    ConnectRecord<?> output = result.output();
    if (output == null || result.outcome() != Outcome.KEPT) {
      heading(place, from.topic(), from.kind());
      String fate = result.outcome().word() + (output == null ? "" : " to " + output.topic());
      terminal.report(
          result.isError() ? Style.RED : Style.YELLOW,
          "  " + fate + ": " + result.reason().replace("\n", "\n    "));
      Map<String, String> row = Diff.texts(from.row().isEmpty() ? from.key() : from.row());
      section("", brief ? List.of() : Diff.lines(row, row));
    } else if (RecordParts.of(result.input()).isControl() && result.input().equals(output)) {
      heading(place, from.topic(), "not a row, passed on");
    } else {
      RecordView to = RecordView.of(output);
      schemaChange(result.input(), output);
      heading(place, change(from.topic(), to.topic()), change(from.kind(), to.kind()));
      changes(from, to);
      result.notices().stream()
          .distinct()
          .forEach(notice -> terminal.report(Style.YELLOW, "  note: " + notice));
    }
    terminal.report("");
  }

  private void heading(String place, String topic, String kind) {
    terminal.report(Style.BOLD, place + "  " + topic + (kind.isEmpty() ? "" : "  " + kind));
  }

  private static String change(String from, String to) {
    return from.equals(to)
        ? from
        : (from.isEmpty() ? "row" : from) + " -> " + (to.isEmpty() ? "row" : to);
  }

  private void changes(RecordView from, RecordView to) {
    boolean titled = !from.key().isEmpty() || !to.key().isEmpty();
    section("key", TreeDiff.lines(from.key(), to.key(), !brief));
    if (from.op() != null && to.op() != null) {
      section("before", TreeDiff.lines(from.before(), to.before(), !brief));
      section("after", TreeDiff.lines(from.after(), to.after(), !brief));
      section("envelope", TreeDiff.lines(from.rest(), to.rest(), false));
    } else {
      section(titled ? "value" : "", TreeDiff.lines(from.row(), to.row(), !brief));
    }
    section("headers", TreeDiff.lines(from.headers(), to.headers(), false));
  }

  private void section(String title, List<DiffLine> lines) {
    if (!lines.isEmpty() && !title.isEmpty()) {
      terminal.report(Style.CYAN, "  " + title);
    }
    lines.forEach(line -> terminal.report(whole ? line : line.shortened()));
  }

  private void schemaChange(ConnectRecord<?> input, ConnectRecord<?> output) {
    Map<String, String> from = RecordView.nestedTypes(RecordView.rowSchema(input));
    Map<String, String> to = RecordView.nestedTypes(RecordView.rowSchema(output));
    Map<String, String> keyFrom = RecordView.nestedTypes(input.keySchema());
    Map<String, String> keyTo = RecordView.nestedTypes(output.keySchema());
    if (from.isEmpty() || to.isEmpty() || (from.equals(to) && keyFrom.equals(keyTo))) {
      return;
    }
    if (schemasShown.size() >= REMEMBERED_SCHEMAS) {
      schemasShown.clear();
    }
    // A truncate has no key, so only the value's change tells whether this one is news.
    List<DiffLine> change = Diff.changes(from, to);
    if (schemasShown.add(List.of(String.valueOf(input.topic()), change))) {
      terminal.report(Style.BOLD, "Schema of " + input.topic());
      section("key", Diff.changes(keyFrom, keyTo));
      section(keyFrom.equals(keyTo) ? "" : "value", change);
      terminal.report("");
    }
  }
}
