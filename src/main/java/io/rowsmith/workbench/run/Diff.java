package io.rowsmith.workbench.run;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares two sets of named values, line by line. */
public final class Diff {
  private static final int SHOWN_LENGTH = 100;

  private Diff() {}

  /** Which side a value is on. */
  public enum Mark {
    SAME("    "),
    REMOVED("  - "),
    ADDED("  + "),
    /** A nested column, whose parts are on the next lines. */
    PARENT("    "),
    /** No value, but the name of the part that the next lines are about. */
    HEADING("  ");

    private final String lead;

    Mark(String lead) {
      this.lead = lead;
    }
  }

  /** One line of a comparison. The name is empty for a value that is no column. */
  public record DiffLine(Mark mark, String name, String value) {
    public String inWords() {
      return mark.lead
          + name.replace("\n", "\\n")
          + (name.isEmpty() || mark == Mark.HEADING || mark == Mark.PARENT ? "" : ": ")
          + value;
    }

    /** With a long value cut short. */
    public DiffLine shortened() {
      int length = value.codePointCount(0, value.length());
      return length <= SHOWN_LENGTH
          ? this
          : new DiffLine(
              mark,
              name,
              value.substring(0, value.offsetByCodePoints(0, SHOWN_LENGTH))
                  + "... ("
                  + Wording.count(length, "character")
                  + ")");
    }
  }

  /** The values of both sides, in the order of both. */
  public static List<DiffLine> lines(Map<String, String> from, Map<String, String> to) {
    List<DiffLine> lines = new ArrayList<>();
    Deque<String> unseen = new ArrayDeque<>(to.keySet());
    Consumer<String> add =
        name -> lines.add(new DiffLine(Mark.ADDED, name, requireNonNull(to.get(name))));
    from.forEach(
        (name, old) -> {
          String now = to.get(name);
          if (now != null) {
            while (!unseen.isEmpty() && !from.containsKey(unseen.getFirst())) {
              add.accept(unseen.removeFirst());
            }
            unseen.remove(name);
          }
          boolean same = old.equals(now);
          lines.add(new DiffLine(same ? Mark.SAME : Mark.REMOVED, name, old));
          if (now != null && !same) {
            add.accept(name);
          }
        });
    unseen.forEach(add);
    return lines;
  }

  /** The lines of the values that differ. */
  public static List<DiffLine> changes(Map<String, String> from, Map<String, String> to) {
    return lines(from, to).stream().filter(line -> line.mark() != Mark.SAME).toList();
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
