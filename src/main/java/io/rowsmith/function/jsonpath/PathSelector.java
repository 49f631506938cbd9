package io.rowsmith.function.jsonpath;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks children of one value. */
sealed interface PathSelector {
  void select(Object value, PathEvaluation run, List<PathMatch> matches);

  record Name(String name) implements PathSelector {
    @Override
    public void select(Object value, PathEvaluation run, List<PathMatch> matches) {
      Object member = value instanceof Map<?, ?> object ? object.get(name) : null;
      if (member != null) {
        matches.add(run.match(value, name, member));
      }
    }
  }

  /** A negative index counts from the end. */
  record Index(long index) implements PathSelector {
    @Override
    public void select(Object value, PathEvaluation run, List<PathMatch> matches) {
      if (value instanceof List<?> array && index >= -array.size() && index < array.size()) {
        int position = Math.floorMod(index, array.size());
        matches.add(run.match(array, position, array.get(position)));
      }
    }
  }

  record Slice(@Nullable Long start, @Nullable Long end, long step) implements PathSelector {
    @Override
    public void select(Object value, PathEvaluation run, List<PathMatch> matches) {
      if (value instanceof List<?> array && step != 0) {
        int size = array.size();
        long first = start == null ? (step > 0 ? 0 : size - 1) : clamp(start, size);
        long stop = end == null ? (step > 0 ? size : -1) : clamp(end, size);
        for (long i = first; step > 0 ? i < stop : i > stop; i += step) {
          matches.add(run.match(array, (int) i, array.get((int) i)));
        }
      }
    }

    private long clamp(long bound, int size) {
      int lowest = step > 0 ? 0 : -1;
      return Math.max(lowest, Math.min(bound < 0 ? bound + size : bound, size + lowest));
    }
  }

  /** The children that pass a test. The wildcard is the filter that all of them pass. */
  record Filter(FilterCondition condition) implements PathSelector {
    static final Filter WILDCARD = new Filter((current, run) -> true);

    @Override
    public void select(Object value, PathEvaluation run, List<PathMatch> matches) {
      if (value instanceof Map<?, ?> object) {
        object.forEach((name, member) -> offer(object, name, member, run, matches));
      } else if (value instanceof List<?> array) {
        for (int i = 0; i < array.size(); i++) {
          offer(array, i, array.get(i), run, matches);
        }
      }
    }

    private void offer(
        Object parent, Object key, Object child, PathEvaluation run, List<PathMatch> matches) {
      run.spend(1);
      if (condition.holds(child, run)) {
        matches.add(run.match(parent, key, child));
      }
    }
  }
}
