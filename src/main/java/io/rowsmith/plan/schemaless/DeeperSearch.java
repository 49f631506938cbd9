package io.rowsmith.plan.schemaless;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.schemaless.KeySurvey.Interest;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.type.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a column inside the objects and arrays of a row without a schema. Change events that
 * are not Debezium's hold the row one level down, where a rule would pass it by.
 */
public final class DeeperSearch {
  private final KeySurvey survey;
  private final Interest interest;
  private final Accessor container;
  private final String start;
  private final NameHistory history;
  private final List<Predicate<String>> parts;
  private final Predicate<String> listed;

  /**
   * Prepares the search for one column.
   *
   * @param container gives the row, or the object within it that lacks the column
   * @param start the path to that object with a final dot, or empty
   * @param history its columns that earlier rules wrote or took away
   * @param parts for each part of the column's path, tells the names that may be meant by it
   * @param listed tells the paths that the rule covers anyway
   */
  public DeeperSearch(
      KeySurvey survey,
      Interest interest,
      Accessor container,
      String start,
      NameHistory history,
      List<Predicate<String>> parts,
      Predicate<String> listed) {
    this.survey = survey;
    this.interest = interest;
    this.container = container;
    this.start = start;
    this.history = history;
    this.parts = parts.stream().map(NameMemo::of).toList();
    this.listed = listed;
    survey.wantInside(interest, this.parts.get(0));
  }

  /** As {@link #find}, but only in a row that came in with such a name somewhere. */
  public @Nullable String findInInput(Frame frame) {
    return survey.holding(interest, frame.row, frame) == null ? null : find(frame);
  }

  /** The path at which the row has the column, or null. */
  @Nullable String find(Frame frame) {
    List<String> found = new ArrayList<>();
    if (container.get(frame) instanceof Map<?, ?> row) {
      history.forEach(
          survey.holding(interest, row, frame),
          frame,
          name -> true,
          (name, value) -> search(start, name, value, 0, found));
    }
    return found.isEmpty() ? null : found.get(0);
  }

  private void search(
      String prefix, @Nullable Object name, @Nullable Object value, int depth, List<String> found) {
    if (!(value instanceof Map || value instanceof List)
        || !found.isEmpty()
        || depth > Limits.DEPTH) {
      return;
    }
    if (value instanceof Map<?, ?> map) {
      String inner = prefix + name + ".";
      match(inner, map, 0, found);
      map.forEach((key, member) -> search(inner, key, member, depth + 1, found));
    } else {
      ((List<?>) value).forEach(item -> search(prefix, name + "[*]", item, depth + 1, found));
    }
  }

  private void match(String prefix, Map<?, ?> map, int part, List<String> found) {
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (entry.getKey() instanceof String key && parts.get(part).test(key)) {
        if (part + 1 == parts.size()
            && !isCovered(prefix + key + (entry.getValue() instanceof List ? "[*]" : ""))) {
          found.add(prefix + key);
        } else if (part + 1 < parts.size()) {
          matchInside(prefix + key, entry.getValue(), part + 1, found);
        }
      }
    }
  }

  private void matchInside(String path, @Nullable Object value, int part, List<String> found) {
    if (value instanceof Map<?, ?> members) {
      match(path + ".", members, part, found);
    } else if (value instanceof List<?> items) {
      for (Object item : items) {
        if (item instanceof Map<?, ?> members && found.isEmpty()) {
          match(path + "[*].", members, part, found);
        }
      }
    }
  }

  /** Whether the rule lists the path or a parent of it, or the connector added it. */
  private boolean isCovered(String path) {
    int dot = ColumnPath.parentEnd(path, path.length());
    return listed.test(path)
        || (dot < 0 ? ConnectorFields.includes(path) : isCovered(path.substring(0, dot)));
  }
}
