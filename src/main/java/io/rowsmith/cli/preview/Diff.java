package io.rowsmith.cli.preview;

import static java.util.Objects.requireNonNull;

import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.cli.terminal.Terminal.Styled;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.run.Wording;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares two sets of named values, line by line. */
public final class Diff {
  private static final int SHOWN_LENGTH = 100;

  private Diff() {}

  /**
   * Lines marked {@code -}, {@code +} or with a space, in the order of both sides.
   *
   * @param whole whether long values are shown in full
   */
  public static List<Styled> lines(
      Map<String, String> from, Map<String, String> to, boolean whole) {
    List<Styled> lines = new ArrayList<>();
    Deque<String> added = new ArrayDeque<>(to.keySet());
    from.forEach(
        (name, old) -> {
          String now = to.get(name);
          if (now != null) {
            while (!added.isEmpty() && !from.containsKey(added.getFirst())) {
              lines.add(line(Style.GREEN, added.removeFirst(), to, whole));
            }
            added.remove(name);
          }
          boolean same = old.equals(now);
          lines.add(line(same ? Style.DIM : Style.RED, name, from, whole));
          if (now != null && !same) {
            lines.add(line(Style.GREEN, name, to, whole));
          }
        });
    added.forEach(name -> lines.add(line(Style.GREEN, name, to, whole)));
    return lines;
  }

  private static Styled line(Style style, String name, Map<String, String> values, boolean whole) {
    String value = requireNonNull(values.get(name));
    int length = value.codePointCount(0, value.length());
    if (!whole && length > SHOWN_LENGTH) {
      value =
          value.substring(0, value.offsetByCodePoints(0, SHOWN_LENGTH))
              + "... ("
              + Wording.count(length, "character")
              + ")";
    }
    String mark = style == Style.GREEN ? "+" : style == Style.RED ? "-" : " ";
    return new Styled(
        style,
        "  " + mark + " " + (name.isEmpty() ? "" : name.replace("\n", "\\n") + ": ") + value);
  }

  /** Decoded values as the JSON text that is compared and shown. */
  public static Map<String, String> texts(@Nullable Map<String, @Nullable Object> values) {
    Map<String, String> texts = new LinkedHashMap<>();
    if (values != null) {
      values.forEach((name, value) -> texts.put(name, RecordView.json(value)));
    }
    return texts;
  }
}
