package io.rowsmith.bind.scope;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.nested.EntranceCheck;
import io.rowsmith.plan.nested.ItemLoop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a path may name, from a top-level name with dots and brackets down to the
 * deepest nesting. A schema leaves one of them, and without one each row picks its own. A rule that
 * hides the path takes all those that a row has, unless the path is the name of a top-level column.
 */
final class PathReadings {
  private final ColumnPath path;
  private final Entrances entrances;
  private final boolean takesAll;
  private final Columns top;
  private final List<SelectedColumn> selection = new ArrayList<>();
  private final List<SelectedColumn> arrays = new ArrayList<>();

  /** For each level that was reached, the first segment that is left to read there. */
  private final Map<Columns, Integer> starts = new HashMap<>();

  PathReadings(Columns top, ColumnPath path, Entrances entrances) {
    this.path = path;
    this.entrances = entrances;
    this.takesAll = entrances.hides(path);
    this.top = top;
    walk(new SelectedColumn(top, ""), 0);
    // Flattening leaves maps under names with dots, and no schema says which of them exist.
    for (int end = 2; top.isOpen() && end < path.size(); end++) {
      SelectedColumn holder = new SelectedColumn(top, path.join(0, end));
      walk(top.get(holder.name) == null ? null : enter(holder, end), end);
    }
  }

  /** Each reading, whether or not it has a column. */
  List<SelectedColumn> selection() {
    return selection;
  }

  /** The arrays that the readings lead through. */
  List<SelectedColumn> arrays() {
    return arrays;
  }

  /** What is left of the path in the level of one of these selected columns. */
  ColumnPath rest(SelectedColumn selected) {
    return new ColumnPath(
        path.segments().subList(starts.getOrDefault(selected.columns, 0), path.size()));
  }

  /** From a selected column that stands only for its level and the items that lead to it. */
  private void walk(@Nullable SelectedColumn start, int first) {
    int end = path.size();
    SelectedColumn at = start;
    int from = first;
    while (at != null) {
      Columns columns = at.columns;
      starts.put(columns, from);
      SelectedColumn rest = at.sibling(columns.isItems() ? "" : path.join(from, end));
      if (!columns.isItems() || from + 1 == end) {
        selection.add(rest);
        if (!columns.isOpen() && columns.get(rest.name) != null) {
          return;
        }
      }
      SelectedColumn holder = null;
      int next = columns.isOpen() || columns.isItems() ? Math.min(from + 2, end) : end;
      while (holder == null && --next > from) {
        String name = columns.isItems() ? "" : path.join(from, next);
        holder = columns.get(name) == null ? null : at.sibling(name);
      }
      at = holder == null ? null : enter(holder, next);
      from = next;
    }
  }

  private @Nullable SelectedColumn enter(SelectedColumn holder, int next) {
    if (path.isSubscript(next)) {
      arrays.add(holder);
    }
    List<SelectedColumn> rivals =
        selection.stream().filter(selected -> encloses(selected, holder)).toList();
    Predicate<Frame> isMeant =
        orHolding(noneHasValue(rivals, holder), holder, EntranceCheck::mayHoldObjects);
    SelectedColumn reached = holder.when(both(holder.atItsItems(), isMeant));
    Columns inside = entrances.enter(new Descent(reached, path, next, false, true));
    return inside == null ? null : holder.into(inside, path.segments().get(next));
  }

  /**
   * Has each row use the first selected column that it has a value in, or else the deepest that it
   * has.
   */
  List<SelectedColumn> guarded(List<SelectedColumn> readings) {
    List<SelectedColumn> guarded = new ArrayList<>();
    for (SelectedColumn selected : readings) {
      List<SelectedColumn> beside = readings.stream().filter(selected::isInSameFrames).toList();
      List<SelectedColumn> outer =
          readings.stream()
              .filter(other -> !path.isPlural() && !beside.contains(other))
              .filter(other -> encloses(other, selected))
              .toList();
      boolean leadsOn = readings.stream().anyMatch(other -> other.depth() > selected.depth());
      Predicate<Frame> guard = noneHasValue(outer, selected);
      if (beside.size() > 1 || leadsOn) {
        List<@Nullable Column> columns = new ArrayList<>();
        beside.forEach(other -> columns.add(other.columns.get(other.name)));
        int index = beside.indexOf(selected);
        guard = both(guard, frame -> choose(beside, columns, frame, leadsOn) == index);
      }
      guard = orHolding(guard, selected, value -> !Frame.isAbsent(value));
      guarded.add(selected.when(both(selected.atItsItems(), guard)));
    }
    return guarded;
  }

  /**
   * For a rule that hides, widens a guard to the frames in which the selected column holds such a
   * value.
   */
  private @Nullable Predicate<Frame> orHolding(
      @Nullable Predicate<Frame> guard, SelectedColumn selected, Predicate<@Nullable Object> test) {
    Column column = selected.columns.get(selected.name);
    if (!takesAll || guard == null || column == null) {
      return guard;
    }
    Predicate<Frame> holds = frame -> test.test(column.accessor().get(frame));
    SelectedColumn whole = new SelectedColumn(top, path.toString());
    Predicate<Frame> noColumnWins = noneHasValue(List.of(whole), selected);
    return guard.or(noColumnWins == null ? holds : noColumnWins.and(holds));
  }

  private static int choose(
      List<SelectedColumn> selection,
      List<@Nullable Column> columns,
      Frame frame,
      boolean needsValue) {
    int deepest = 0;
    for (int i = 0; i < selection.size(); i++) {
      Column column = columns.get(i);
      if (column != null && !Frame.isAbsent(column.accessor().get(frame))) {
        return i;
      }
      Object container = selection.get(i).columns.container().get(frame);
      deepest = container == null || container instanceof Map ? i : deepest;
    }
    return needsValue ? -1 : deepest;
  }

  /**
   * Whether a selected column can be read from the frames of another: they are its own, or lie in
   * them.
   */
  private static boolean encloses(SelectedColumn outer, SelectedColumn inner) {
    ItemLoop loop = inner.columns.loop();
    while (loop != null && !loop.equals(outer.columns.loop())) {
      loop = loop.outer();
    }
    return loop != null || outer.columns.loop() == null;
  }

  /**
   * Tells the frames of a selected column in which none of these has a value; null if that is so in
   * all.
   */
  private static @Nullable Predicate<Frame> noneHasValue(
      List<SelectedColumn> rivals, SelectedColumn selected) {
    Predicate<Frame> test = null;
    for (SelectedColumn rival : rivals) {
      Column column = rival.columns.get(rival.name);
      int levels = selected.depth() - rival.depth();
      if (column != null) {
        test = both(test, frame -> Frame.isAbsent(column.accessor().get(above(frame, levels))));
      }
    }
    return test;
  }

  private static Frame above(Frame frame, int levels) {
    return levels == 0 ? frame : above(frame.holder(), levels - 1);
  }

  private static @Nullable Predicate<Frame> both(
      @Nullable Predicate<Frame> first, @Nullable Predicate<Frame> second) {
    return first == null ? second : second == null ? first : first.and(second);
  }
}
