package io.rowsmith.document;

import static java.util.stream.Collectors.joining;

import io.rowsmith.type.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a value for a place inside an existing text, as a person would: what is short stays on one
 * line, and text has quotes only where it needs them.
 *
 * @param blocks whether YAML text of several lines may be written as a block
 * @param step one level of indentation
 */
record Spelling(boolean json, boolean blocks, String step) {
  private static final int SHORT = 76;

  /** What YAML refuses, takes for a line break, or would show as a plain space. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}\\xA0\\u2007\\u202F&&[^\\n]]");

  private static final Pattern MISREAD =
      Pattern.compile(
          "(?is)[^\\p{L}_(].*|.*(: | #|\\n).*|.*[: ]|null|true|false|yes|no|on|off|_[\\d_.]*|");

  private static final Pattern MISREAD_IN_FLOW = Pattern.compile("[,:?\\[\\]{}]");

  /** On one line, with brackets. */
  String flow(@Nullable Object value) {
    if (value instanceof Map || value instanceof List) {
      return brackets(value, String.join(", ", members(value, this::flow)));
    }
    return scalar(value, true);
  }

  /** JSON in which each member of a long collection has a line of its own. */
  String spread(@Nullable Object value, String indent) {
    String line = flow(value);
    if (line.length() + indent.length() <= SHORT
        || !(value instanceof Map || value instanceof List)
        || line.length() == 2) {
      return line;
    }
    String inner = "\n" + indent + step;
    return brackets(
        value,
        members(value, member -> spread(member, indent + step)).stream()
            .collect(joining("," + inner, inner, "\n" + indent)));
  }

  private static String brackets(Object collection, String inside) {
    return collection instanceof Map ? "{" + inside + "}" : "[" + inside + "]";
  }

  /** Each item or entry, with its value as the writer gives it. */
  List<String> members(Object collection, Function<@Nullable Object, String> writer) {
    List<String> members = new ArrayList<>();
    if (collection instanceof Map<?, ?> entries) {
      entries.forEach((key, value) -> members.add(flow(key) + ": " + writer.apply(value)));
    } else {
      ((List<?>) collection).forEach(item -> members.add(writer.apply(item)));
    }
    return members;
  }

  /**
   * A YAML block that starts in a column, without the indentation of its first line.
   *
   * @param compact whether the objects of a list go on one line if they are short
   */
  String block(@Nullable Object value, int column, boolean compact) {
    List<String> lines = new ArrayList<>();
    if (value instanceof Map<?, ?> entries) {
      entries.forEach(
          (key, inner) -> lines.add(flow(key) + ":" + afterMarker(inner, column, false, true)));
    } else if (value instanceof List<?> items) {
      items.forEach(item -> lines.add("-" + afterMarker(item, column, true, compact)));
    }
    return lines.isEmpty() ? flow(value) : String.join("\n" + " ".repeat(column), lines);
  }

  /** What follows the colon of a key, or the dash of an item, that stands in a column. */
  String afterMarker(@Nullable Object value, int column, boolean isItem, boolean compact) {
    int inner = column + (isItem ? 2 : step.length());
    String newLine = "\n" + " ".repeat(inner);
    if (value instanceof String text && isBlock(text)) {
      return (text.endsWith("\n") ? " |" : " |-")
          + text.lines().map(line -> line.isEmpty() ? "\n" : newLine + line).collect(joining());
    }
    if (!(value instanceof Map || value instanceof List)) {
      return " " + scalar(value, false);
    }
    String line = flow(value);
    boolean fits =
        line.length() <= SHORT
            && !line.contains("\\n")
            && (value instanceof List<?> items
                ? items.stream().noneMatch(Map.class::isInstance)
                : isItem && compact);
    return fits || line.length() == 2
        ? " " + line
        : (isItem ? " " : newLine) + block(value, inner, true);
  }

  private boolean isBlock(String text) {
    return blocks
        && text.contains("\n")
        && text.charAt(0) > ' '
        && text.length() - text.stripTrailing().length() == (text.endsWith("\n") ? 1 : 0)
        && !UNPRINTABLE.matcher(text).find();
  }

  private String scalar(@Nullable Object value, boolean inFlow) {
    if (!(value instanceof String text)) {
      return Json.compact(value);
    }
    boolean plain =
        !json
            && !MISREAD.matcher(text).matches()
            && !UNPRINTABLE.matcher(text).find()
            && !(inFlow && MISREAD_IN_FLOW.matcher(text).find());
    return plain
        ? text
        : UNPRINTABLE
            .matcher(Json.compact(text))
            .replaceAll(
                odd ->
                    odd.group()
                        .chars()
                        .mapToObj(unit -> String.format(Locale.ROOT, "\\\\u%04x", unit))
                        .collect(joining()));
  }
}
