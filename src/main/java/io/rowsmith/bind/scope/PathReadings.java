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
  private final List<SelectedColumn> places = new ArrayList<>();
  private final List<SelectedColumn> arrays = new ArrayList<>();

  /** For each shape that was reached, the first segment that is left to read there. */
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
  List<SelectedColumn> places() {
    return places;
  }

  /** The arrays that the readings lead through. */
  List<SelectedColumn> arrays() {
    return arrays;
  }

  /** What is left of the path in the shape of one of these places. */
  ColumnPath rest(SelectedColumn place) {
    return new ColumnPath(
        path.segments().subList(starts.getOrDefault(place.shape, 0), path.size()));
  }

  /** From a place that stands only for its shape and the items that lead to it. */
  private void walk(@Nullable SelectedColumn start, int first) {
    int end = path.size();
    SelectedColumn at = start;
    int from = first;
    while (at != null) {
      Columns shape = at.shape;
      starts.put(shape, from);
      SelectedColumn rest = at.sibling(shape.isItems() ? "" : path.join(from, end));
      if (!shape.isItems() || from + 1 == end) {
        places.add(rest);
        if (!shape.isOpen() && shape.get(rest.name) != null) {
          return;
        }
      }
      SelectedColumn holder = null;
      int next = shape.isOpen() || shape.isItems() ? Math.min(from + 2, end) : end;
      while (holder == null && --next > from) {
        String name = shape.isItems() ? "" : path.join(from, next);
        holder = shape.get(name) == null ? null : at.sibling(name);
      }
      at = holder == null ? null : enter(holder, next);
      from = next;
    }
  }

  private @Nullable SelectedColumn enter(SelectedColumn holder, int next) {
    if (path.isSubscript(next)) {
      arrays.add(holder);
    }
    List<SelectedColumn> rivals = places.stream().filter(place -> encloses(place, holder)).toList();
    Predicate<Frame> isMeant =
        orHolding(noneHasValue(rivals, holder), holder, EntranceCheck::mayHoldObjects);
    SelectedColumn reached = holder.when(both(holder.atItsItems(), isMeant));
    Columns inside = entrances.enter(new Descent(reached, path, next, false, true));
    return inside == null ? null : holder.into(inside, path.segments().get(next));
  }

  /** Has each row use the first place that it has a value in, or else the deepest that it has. */
  List<SelectedColumn> guarded(List<SelectedColumn> readings) {
    List<SelectedColumn> guarded = new ArrayList<>();
    for (SelectedColumn place : readings) {
      List<SelectedColumn> beside = readings.stream().filter(place::isInSameFrames).toList();
      List<SelectedColumn> outer =
          readings.stream()
              .filter(other -> !path.isPlural() && !beside.contains(other))
              .filter(other -> encloses(other, place))
              .toList();
      boolean leadsOn = readings.stream().anyMatch(other -> other.depth() > place.depth());
      Predicate<Frame> guard = noneHasValue(outer, place);
      if (beside.size() > 1 || leadsOn) {
        List<@Nullable Column> columns = new ArrayList<>();
        beside.forEach(other -> columns.add(other.shape.get(other.name)));
        int index = beside.indexOf(place);
        guard = both(guard, frame -> choose(beside, columns, frame, leadsOn) == index);
      }
      guard = orHolding(guard, place, value -> !Frame.isAbsent(value));
      guarded.add(place.when(both(place.atItsItems(), guard)));
    }
    return guarded;
  }

  /** For a rule that hides, widens a guard to the frames in which the place holds such a value. */
  private @Nullable Predicate<Frame> orHolding(
      @Nullable Predicate<Frame> guard, SelectedColumn place, Predicate<@Nullable Object> test) {
    Column column = place.shape.get(place.name);
    if (!takesAll || guard == null || column == null) {
      return guard;
    }
    Predicate<Frame> holds = frame -> test.test(column.cell().get(frame));
    SelectedColumn whole = new SelectedColumn(top, path.toString());
    Predicate<Frame> noColumnWins = noneHasValue(List.of(whole), place);
    return guard.or(noColumnWins == null ? holds : noColumnWins.and(holds));
  }

  private static int choose(
      List<SelectedColumn> places,
      List<@Nullable Column> columns,
      Frame frame,
      boolean needsValue) {
    int deepest = 0;
    for (int i = 0; i < places.size(); i++) {
      Column column = columns.get(i);
      if (column != null && !Frame.isAbsent(column.cell().get(frame))) {
        return i;
      }
      Object container = places.get(i).shape.container().get(frame);
      deepest = container == null || container instanceof Map ? i : deepest;
    }
    return needsValue ? -1 : deepest;
  }

  /** Whether a place can be read from the frames of another: they are its own, or lie in them. */
  private static boolean encloses(SelectedColumn outer, SelectedColumn inner) {
    ItemLoop loop = inner.shape.loop();
    while (loop != null && !loop.equals(outer.shape.loop())) {
      loop = loop.outer();
    }
    return loop != null || outer.shape.loop() == null;
  }

  /** Tells the frames of a place in which none of these has a value; null if that is so in all. */
  private static @Nullable Predicate<Frame> noneHasValue(
      List<SelectedColumn> rivals, SelectedColumn place) {
    Predicate<Frame> test = null;
    for (SelectedColumn rival : rivals) {
      Column column = rival.shape.get(rival.name);
      int levels = place.depth() - rival.depth();
      if (column != null) {
        test = both(test, frame -> Frame.isAbsent(column.cell().get(above(frame, levels))));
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
