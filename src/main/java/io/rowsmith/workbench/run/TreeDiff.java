package io.rowsmith.workbench.run;

import io.rowsmith.type.Json;
import io.rowsmith.workbench.run.Diff.DiffLine;
import io.rowsmith.workbench.run.Diff.Mark;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares two rows, and shows a nested column that has changed as a tree of its parts. */
public final class TreeDiff {
  private static final String INDENT = "  ";

  private final boolean withUnchanged;
  private final List<DiffLine> lines = new ArrayList<>();

  private TreeDiff(boolean withUnchanged) {
    this.withUnchanged = withUnchanged;
  }

  /** The lines for two rows of decoded values. A missing row has no columns. */
  public static List<DiffLine> lines(
      @Nullable Map<String, @Nullable Object> from,
      @Nullable Map<String, @Nullable Object> to,
      boolean withUnchanged) {
    TreeDiff diff = new TreeDiff(withUnchanged);
    diff.compare(from, to, "");
    return diff.lines;
  }

  private void compare(
      @Nullable Map<String, @Nullable Object> from,
      @Nullable Map<String, @Nullable Object> to,
      String indent) {
    String opened = null;
    for (DiffLine line : Diff.lines(Diff.texts(from), Diff.texts(to))) {
      String name = line.name();
      if (line.mark() == Mark.REMOVED
          && from != null
          && to != null
          && open(name, from.get(name), to.get(name), indent)) {
        opened = name;
      } else if (!name.equals(opened) && (withUnchanged || line.mark() != Mark.SAME)) {
        lines.add(new DiffLine(line.mark(), indent + name, line.value()));
      }
    }
  }

  /** Adds the tree of a column, unless the change lies in the whole of it or only in its form. */
  private boolean open(String name, @Nullable Object old, @Nullable Object now, String indent) {
    Map<String, @Nullable Object> from = parts(old);
    Map<String, @Nullable Object> to = parts(now);
    boolean isText = old instanceof String;
    if (from == null
        || to == null
        || isText != now instanceof String
        || Diff.texts(from).equals(Diff.texts(to))) {
      return false;
    }
    if (!name.isEmpty()) {
      lines.add(new DiffLine(Mark.PARENT, indent + name, isText ? " (JSON text)" : ""));
    }
    compare(from, to, name.isEmpty() ? indent : indent + INDENT);
    return true;
  }

  /** The members or items of a value, or null if it has none. */
  private static @Nullable Map<String, @Nullable Object> parts(@Nullable Object value) {
    Object contents = Json.opened(value);
    Map<String, @Nullable Object> parts = new LinkedHashMap<>();
    if (contents instanceof Map<?, ?> members) {
      members.forEach((name, member) -> parts.put(String.valueOf(name), member));
    } else if (contents instanceof List<?> items) {
      items.forEach(item -> parts.put("[" + parts.size() + "]", item));
    } else {
      return null;
    }
    return parts;
  }
}
