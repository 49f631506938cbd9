package io.rowsmith.function.jsonpath;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * A whole path, or one inside a filter.
 *
 * @param relative whether it starts at the filter's current value, {@code @}, and not at the root
 */
record Query(boolean relative, List<Segment> segments) {
  /** Selectors that apply to a value and, after {@code ..}, to everything below it. */
  record Segment(boolean descends, List<PathSelector> selectors) {
    private void select(Object value, PathEvaluation run, List<PathMatch> matches) {
      run.spend(selectors.size());
      for (PathSelector selector : selectors) {
        selector.select(value, run, matches);
      }
    }

    /** Without recursion, since filters nest and each of them may descend. */
    private void selectBelow(Object value, PathEvaluation run, List<PathMatch> matches) {
      Deque<Iterator<?>> open = new ArrayDeque<>();
      open.push(List.of(value).iterator());
      while (!open.isEmpty()) {
        if (!open.element().hasNext()) {
          open.pop();
          continue;
        }
        Object next = open.element().next();
        select(next, run, matches);
        if (next instanceof Map<?, ?> object) {
          open.push(object.values().iterator());
        } else if (next instanceof List<?> array) {
          open.push(array.iterator());
        }
      }
    }
  }

  /** Whether it has only single names and indexes, and so selects at most one value. */
  boolean isSingular() {
    return segments.stream()
        .allMatch(
            segment ->
                !segment.descends()
                    && segment.selectors().size() == 1
                    && (segment.selectors().get(0) instanceof PathSelector.Name
                        || segment.selectors().get(0) instanceof PathSelector.Index));
  }

  List<PathMatch> select(Object current, PathEvaluation run) {
    run.spend(1);
    List<PathMatch> matches = List.of(new PathMatch(null, "", relative ? current : run.root));
    for (int i = 0; i < segments.size() && !matches.isEmpty(); i++) {
      Segment segment = segments.get(i);
      List<PathMatch> next = new ArrayList<>();
      for (PathMatch match : matches) {
        if (segment.descends()) {
          segment.selectBelow(match.value(), run, next);
        } else {
          segment.select(match.value(), run, next);
        }
      }
      matches = next;
    }
    return matches;
  }
}
