package io.rowsmith.function.jsonpath;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.function.jsonpath.Query.Segment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses segments and selectors. {@link FilterParser} takes over inside a filter. */
final class PathParser {
  private static final int MAX_LENGTH = 10_000;

  private final PathCursor cursor;
  private final FilterParser filters;

  private PathParser(String text) {
    this.cursor = new PathCursor(text);
    this.filters = new FilterParser(cursor, this::segments);
  }

  static Query parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new ConfigFault(
          "the JSON path is longer than "
              + MAX_LENGTH
              + " characters, which is the limit. Shorten it");
    }
    PathParser parser = new PathParser(text);
    if (!parser.cursor.accept("$")) {
      throw parser.cursor.expected("'$'");
    }
    List<Segment> segments = parser.segments();
    if (!parser.cursor.atEnd()) {
      throw parser.cursor.expected("'.', '[' or the end");
    }
    return new Query(false, segments);
  }

  private List<Segment> segments() {
    List<Segment> segments = new ArrayList<>();
    while (true) {
      if (cursor.acceptAfterBlanks("..")) {
        segments.add(new Segment(true, cursor.accept("[") ? bracketed() : dotted()));
      } else if (cursor.acceptAfterBlanks(".")) {
        segments.add(new Segment(false, dotted()));
      } else if (cursor.acceptAfterBlanks("[")) {
        segments.add(new Segment(false, bracketed()));
      } else {
        return segments;
      }
    }
  }

  private List<PathSelector> dotted() {
    if (cursor.accept("*")) {
      return List.of(PathSelector.Filter.WILDCARD);
    }
    String name = cursor.name();
    if (name == null) {
      throw cursor.expected("a name or '*'");
    }
    return List.of(new PathSelector.Name(name));
  }

  private List<PathSelector> bracketed() {
    List<PathSelector> selectors = new ArrayList<>();
    do {
      cursor.skipBlanks();
      selectors.add(selector());
    } while (cursor.acceptAfterBlanks(","));
    cursor.expect("]");
    return selectors;
  }

  private PathSelector selector() {
    if (cursor.accept("*")) {
      return PathSelector.Filter.WILDCARD;
    }
    if (cursor.accept("?")) {
      return new PathSelector.Filter(filters.condition());
    }
    String name = cursor.string();
    if (name != null) {
      return new PathSelector.Name(name);
    }
    Long start = cursor.integer();
    if (cursor.acceptAfterBlanks(":")) {
      Long end = bound();
      Long step = cursor.acceptAfterBlanks(":") ? bound() : null;
      return new PathSelector.Slice(start, end, step == null ? 1 : step);
    }
    if (start == null) {
      throw cursor.expected("a quoted name, an index, a slice, '*' or a filter");
    }
    return new PathSelector.Index(start);
  }

  private @Nullable Long bound() {
    cursor.skipBlanks();
    return cursor.integer();
  }
}
