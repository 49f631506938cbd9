package io.rowsmith.expression;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column's name as a user wrote it, split at the dots and subscripts outside backticks. Whether
 * {@code a.b} or {@code a[0]} is one column or a part of {@code a} is decided when a row's columns
 * are known.
 */
public record ColumnPath(List<PathSegment> segments) {
  /** The index of {@code [*]}. */
  public static final int EVERY_ITEM = -1;

  private static final int NO_INDEX = -2;
  private static final Pattern SUBSCRIPT = Pattern.compile("\\[(\\*|0|[1-9][0-9]{0,8})]");

  /** A name, or a subscript with its brackets. */
  public record PathSegment(String text, int index) {
    public static PathSegment name(String text) {
      return new PathSegment(text, NO_INDEX);
    }

    public static PathSegment item(int index) {
      return new PathSegment(index == EVERY_ITEM ? "[*]" : "[" + index + "]", index);
    }

    public boolean isSubscript() {
      return index != NO_INDEX;
    }
  }

  /** A name that is not split, whatever it holds. */
  public static ColumnPath exactly(String name) {
    return new ColumnPath(List.of(PathSegment.name(name)));
  }

  public static ColumnPath parse(String text) {
    String bare = text.strip();
    if (bare.isEmpty()) {
      throw new ConfigFault("a column's name is empty");
    }
    ColumnPath path = split(bare, true);
    if (path.size() > Limits.DEPTH) {
      throw new ConfigFault("a column's path has more than " + Limits.DEPTH + " parts");
    }
    return path;
  }

  /** The path that {@link #toString} gave, in which a backtick is an ordinary character. */
  public static ColumnPath unquoted(String text) {
    return split(text, false);
  }

  private static ColumnPath split(String text, boolean hasQuotes) {
    List<PathSegment> segments = new ArrayList<>();
    List<PathSegment> subscripts = new ArrayList<>();
    StringBuilder name = new StringBuilder();
    Matcher subscript = SUBSCRIPT.matcher(text);
    boolean quoted = false;
    int at = 0;
    while (at <= text.length()) {
      char character = at == text.length() ? '.' : text.charAt(at);
      at++;
      if (character == '.' && !quoted) {
        segments.add(PathSegment.name(name.toString()));
        segments.addAll(subscripts);
        subscripts.clear();
        name.setLength(0);
      } else if (character == '['
          && !quoted
          && !name.isEmpty()
          && subscript.region(at - 1, text.length()).lookingAt()) {
        String index = subscript.group(1);
        subscripts.add(PathSegment.item(index.equals("*") ? EVERY_ITEM : Integer.parseInt(index)));
        at = subscript.end();
      } else {
        // Brackets in the middle of a name are a part of it.
        subscripts.forEach(inside -> name.append(inside.text()));
        subscripts.clear();
        if (character != '`' || !hasQuotes) {
          name.append(character);
        } else if (quoted && text.startsWith("`", at)) {
          name.append(text.charAt(at++));
        } else {
          quoted = !quoted;
        }
      }
    }
    if (quoted) {
      throw new ConfigFault("the backtick in " + text + " is not closed");
    }
    return new ColumnPath(List.copyOf(segments));
  }

  public int size() {
    return segments.size();
  }

  public boolean isSubscript(int segment) {
    return segments.get(segment).isSubscript();
  }

  /** Whether it has a {@code [*]}, and so names any number of values. */
  public boolean isPlural() {
    return segments.stream().anyMatch(segment -> segment.index() == EVERY_ITEM);
  }

  /** What lies between its dots: each name with the subscripts that follow it. */
  public List<String> parts() {
    List<String> parts = new ArrayList<>();
    for (PathSegment segment : segments) {
      parts.add((segment.isSubscript() ? parts.remove(parts.size() - 1) : "") + segment.text());
    }
    return parts;
  }

  /** The path without its last segment. */
  public ColumnPath parent() {
    return new ColumnPath(segments.subList(0, size() - 1));
  }

  public ColumnPath child(PathSegment segment) {
    List<PathSegment> longer = new ArrayList<>(segments);
    longer.add(segment);
    return new ColumnPath(List.copyOf(longer));
  }

  /** The name of the column that the segments from one index up to another would be. */
  public String join(int from, int to) {
    return write(from, to, name -> true);
  }

  /** The text that {@link #parse} reads as this path: names that fail a test are in backticks. */
  public String quoted(Predicate<String> isPlain) {
    return write(0, size(), isPlain);
  }

  private String write(int from, int to, Predicate<String> isPlain) {
    StringBuilder text = new StringBuilder();
    for (int i = from; i < to; i++) {
      String part = segments.get(i).text();
      text.append(i == from || isSubscript(i) ? "" : ".")
          .append(
              isSubscript(i) || isPlain.test(part) ? part : "`" + part.replace("`", "``") + "`");
    }
    return text.toString();
  }

  /** In a path's text, the last offset up to a position at which one of its parents ends, or -1. */
  public static int parentEnd(String path, int upTo) {
    int end = Math.min(upTo, path.length() - 1);
    while (end >= 0 && path.charAt(end) != '.' && path.charAt(end) != '[') {
      end--;
    }
    return end;
  }

  /** A path's text and that of each column that it lies in, the longest first. */
  public static List<String> withParents(String path) {
    List<String> paths = new ArrayList<>(List.of(path));
    for (int end = parentEnd(path, path.length()); end >= 0; end = parentEnd(path, end - 1)) {
      paths.add(path.substring(0, end));
    }
    return paths;
  }

  /** Whether a path's text gives a column or a part of it. */
  public static boolean isWithin(String path, String column) {
    return path.startsWith(column)
        && (path.length() == column.length()
            || path.charAt(column.length()) == '.'
            || path.charAt(column.length()) == '[');
  }

  /** A path's text with an underscore for whatever stands between its words. */
  public static String words(String path) {
    return path.replaceAll("[^\\p{L}\\p{N}]+", "_");
  }

  @Override
  public String toString() {
    return join(0, size());
  }
}
