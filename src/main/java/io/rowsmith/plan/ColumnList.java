package io.rowsmith.plan;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.TypeNames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of columns as users write it: names, paths, globs and {@code type(...)}. */
public record ColumnList(List<Selector> selectors) {
  public static final ColumnList NONE = new ColumnList(List.of());

  /** Every column of ordinary text that is not part of the key. */
  public static final ColumnList PLAIN_TEXT = new ColumnList(List.of(new PlainText()));

  /** One item of a list. */
  public sealed interface Selector {}

  /** One column, which must exist. */
  public record Named(ColumnPath path) implements Selector {}

  record Glob(ColumnPath pattern) implements Selector {}

  record OfType(Type family) implements Selector {
    boolean matches(Type type) {
      return type.kind() == family.kind()
          || (type.isTimestamp() && family.kind() == Kind.TIMESTAMP)
          || (type.isTimeOfDay() && family.kind() == Kind.TIME);
    }
  }

  record PlainText() implements Selector {}

  /** The path of one column, where a glob or a type would be a mistake. */
  public static ColumnPath name(String text) {
    if (selector(text.strip()) instanceof Named named) {
      return named.path();
    }
    throw new ConfigFault(
        "'" + text + "' is a pattern, but this takes one column's name. Odd names go in backticks");
  }

  public static ColumnList parse(String text) {
    List<Selector> selectors =
        split(text, ',').stream()
            .filter(item -> !item.isEmpty())
            .map(ColumnList::selector)
            .toList();
    if (selectors.isEmpty()) {
      throw new ConfigFault("name at least one column");
    }
    return new ColumnList(selectors);
  }

  private static Selector selector(String item) {
    if (item.regionMatches(true, 0, "type(", 0, 5) && item.endsWith(")")) {
      return new OfType(TypeNames.parse(item.substring(5, item.length() - 1)));
    }

    ColumnPath path = ColumnPath.parse(item);
    return split(item, '*').size() > 1 || split(item, '?').size() > 1
        ? new Glob(path)
        : new Named(path);
  }

  /**
   * Splits at a character wherever it is outside backticks and parentheses, and trims the parts.
   */
  public static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    boolean quoted = false;
    int depth = 0;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character == '`') {
        quoted = !quoted;
      } else if (!quoted && character == separator && depth == 0) {
        parts.add(text.substring(start, i).strip());
        start = i + 1;
      } else if (!quoted) {
        depth += character == '(' ? 1 : character == ')' && depth > 0 ? -1 : 0;
      }
    }
    parts.add(text.substring(start).strip());
    return parts;
  }

  /** The one column that the list names, or null if it can select any other number. */
  public @Nullable ColumnPath single() {
    return selectors.size() == 1 && selectors.get(0) instanceof Named named ? named.path() : null;
  }
}
