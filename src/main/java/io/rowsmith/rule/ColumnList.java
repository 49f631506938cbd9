package io.rowsmith.rule;

import static java.util.stream.Collectors.joining;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.text.Wildcards;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.TypeNames;
import io.rowsmith.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  public record Glob(ColumnPath pattern) implements Selector {}

  public record OfType(Type family) implements Selector {
    public boolean matches(Type type) {
      if (family.kind() == Kind.STRUCT) {
        // Without a schema, nothing tells a struct from a map.
        return type.equals(Types.of(Map.of()))
            || (type.kind() == Kind.STRUCT && (family.members().isEmpty() || type.equals(family)));
      }
      if (type.kind() == family.kind() && !family.members().isEmpty()) {
        return family.element().kind() == Kind.ANY
            || type.element().kind() == Kind.ANY
            || new OfType(family.element()).matches(type.element());
      }
      return type.kind() == family.kind()
          || (type.isTimestamp() && family.kind() == Kind.TIMESTAMP)
          || (type.isTimeOfDay() && family.kind() == Kind.TIME);
    }
  }

  record PlainText() implements Selector {}

  /** Every column that another list does not select. */
  record AllBut(ColumnList kept) implements Selector {}

  public static ColumnList of(List<ColumnPath> paths) {
    return new ColumnList(paths.stream().<Selector>map(Named::new).toList());
  }

  /** The columns that this list leaves out. */
  public ColumnList others() {
    return new ColumnList(List.of(new AllBut(this)));
  }

  public ColumnList and(ColumnList more) {
    return new ColumnList(Stream.concat(selectors.stream(), more.selectors.stream()).toList());
  }

  public boolean hasGlob() {
    return selectors.stream().anyMatch(Glob.class::isInstance);
  }

  public boolean isEmpty() {
    return selectors.isEmpty();
  }

  /** The columns that it gives by name, rather than by a glob or a type. */
  public List<ColumnPath> named() {
    return selectors.stream()
        .filter(Named.class::isInstance)
        .map(selector -> ((Named) selector).path())
        .toList();
  }

  /** Whether it lists this name, at any depth, or what may be a slip for it. */
  public boolean resembles(String name) {
    return selectors.stream()
        .anyMatch(
            selector ->
                selector instanceof Named named
                    ? named.path().segments().stream()
                        .map(ColumnPath.PathSegment::text)
                        .anyMatch(part -> part.equals(name) || Suggestions.isNearMiss(part, name))
                    : selector instanceof Glob glob
                        && Wildcards.glob(Suggestions.fold(glob.pattern().toString()))
                            .matches(Suggestions.fold(name)));
  }

  /** Whether it may select a top-level column of this name or a part of it, whatever its type. */
  public boolean mayReach(String name) {
    return selectors.stream().anyMatch(selector -> mayReach(selector, name));
  }

  private static boolean mayReach(Selector selector, String name) {
    if (selector instanceof Named named) {
      return ColumnPath.isWithin(named.path().toString(), name) || selectsItemNamed(named, name);
    }
    if (selector instanceof Glob glob) {
      return IntStream.rangeClosed(1, glob.pattern().size())
          .anyMatch(end -> Wildcards.glob(glob.pattern().join(0, end)).matches(name));
    }
    return !(selector instanceof AllBut others && others.kept().selectsWhole(name));
  }

  /** Whether {@code a[*]} is meant for a column that is really named {@code a[0]}. */
  private static boolean selectsItemNamed(Named named, String name) {
    return named.path().isPlural() && Wildcards.glob(named.path().toString()).matches(name);
  }

  /** Whether a path or glob of the list leads through a column, to its items or its members. */
  public boolean enters(String column, boolean byItems) {
    for (Selector selector : selectors) {
      ColumnPath path =
          selector instanceof Named named
              ? named.path()
              : selector instanceof Glob glob ? glob.pattern() : null;
      for (int next = 1; path != null && next < path.size(); next++) {
        if (path.isSubscript(next) == byItems
            && Wildcards.glob(path.join(0, next)).matches(column)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a name or a glob of the list gives this very path. */
  public boolean selectsWhole(String name) {
    return selectors.stream()
        .anyMatch(
            selector ->
                selector instanceof Glob glob
                    ? Wildcards.glob(glob.pattern().toString()).matches(name)
                    : selector instanceof Named named && named.path().toString().equals(name));
  }

  /** Whether it is sure to select all of a top-level column of this name and type. */
  public boolean takesWhole(String name, Type type) {
    return selectsWhole(name)
        || selectors.stream()
            .anyMatch(
                selector ->
                    selector instanceof AllBut others
                        ? !others.kept().mayReach(name)
                        : selector instanceof OfType typed && typed.matches(type));
  }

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
      return new OfType(TypeNames.family(item.substring(5, item.length() - 1)));
    }

    ColumnPath path = ColumnPath.parse(item);
    // The star of a subscript is no wildcard.
    long stars =
        path.segments().stream()
            .filter(segment -> segment.index() == ColumnPath.EVERY_ITEM)
            .count();
    return split(item, '*').size() > 1 + stars || split(item, '?').size() > 1
        ? new Glob(path)
        : new Named(path);
  }

  /**
   * Splits at a character wherever it is outside backticks, parentheses and nested types, and trims
   * the parts.
   */
  public static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    boolean quoted = false;
    int depth = 0;
    int types = 0;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character == '`') {
        quoted = !quoted;
      } else if (!quoted && character == separator && depth + types == 0) {
        parts.add(text.substring(start, i).strip());
        start = i + 1;
      } else if (!quoted) {
        depth += character == '(' ? 1 : character == ')' && depth > 0 ? -1 : 0;
        types +=
            character == '<' && opensType(text, i) ? 1 : character == '>' && types > 0 ? -1 : 0;
      }
    }
    parts.add(text.substring(start).strip());
    return parts;
  }

  private static boolean opensType(String text, int bracket) {
    return text.substring(Math.max(0, bracket - 10), bracket)
        .matches("(?is)(.*\\W)?(array|map|struct)\\s*");
  }

  /** The one column that the list names, or null if it can select any other number. */
  public @Nullable ColumnPath single() {
    return selectors.size() == 1 && selectors.get(0) instanceof Named named ? named.path() : null;
  }

  /** Whether only a schema or a record can tell which columns it selects. */
  public boolean selectsByType() {
    return selectors.stream()
        .anyMatch(
            selector ->
                selector instanceof OfType
                    || selector instanceof PlainText
                    || (selector instanceof AllBut others && others.kept().selectsByType()));
  }

  /** Each item as a list of its own. */
  public List<ColumnList> items() {
    return selectors.stream().map(selector -> new ColumnList(List.of(selector))).toList();
  }

  /** The list as a user would write it. */
  public String text() {
    return selectors.stream().map(ColumnList::text).collect(joining(","));
  }

  private static String text(Selector selector) {
    if (selector instanceof Named named) {
      return named.path().quoted(name -> name.chars().noneMatch(c -> ".,:*?`()[".indexOf(c) >= 0));
    }
    if (selector instanceof AllBut others) {
      return "all but " + others.kept().text();
    }
    return selector instanceof Glob glob
        ? glob.pattern().toString()
        : "type("
            + TypeNames.spell(selector instanceof OfType typed ? typed.family() : Type.STRING)
            + ")";
  }
}
