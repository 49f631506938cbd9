package io.rowsmith.bind.scope;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.text.Wildcards;
import io.rowsmith.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the columns that a glob matches. It goes level by level, so that the keys of all the
 * objects on one level are learnt in one binding.
 */
final class GlobSearch {
  private final RuleScope scope;
  private final Entrances entrances;
  private final ColumnPath pattern;
  private final List<SelectedColumn> selection = new ArrayList<>();
  private final List<Reach> nextLevel = new ArrayList<>();

  /**
   * A level that the glob has reached.
   *
   * @param at a selected column that stands only for the level and the items that lead to it
   * @param isExact whether no wildcard chose the column that holds it
   */
  private record Reach(SelectedColumn at, int from, boolean isExact) {}

  GlobSearch(RuleScope scope, Entrances entrances, ColumnPath pattern) {
    this.scope = scope;
    this.entrances = entrances;
    this.pattern = pattern;
  }

  List<SelectedColumn> find() {
    nextLevel.add(new Reach(new SelectedColumn(scope.columns(), ""), 0, true));
    while (!nextLevel.isEmpty()) {
      List<Reach> level = List.copyOf(nextLevel);
      nextLevel.clear();
      List<List<SelectedColumn>> columns = level.stream().map(this::columns).toList();
      for (int i = 0; i < level.size(); i++) {
        match(level.get(i), columns.get(i));
      }
    }
    return selection;
  }

  private List<SelectedColumn> columns(Reach reach) {
    return scope.all(reach.at().columns).stream()
        .map(selected -> reach.at().sibling(selected.name))
        .map(selected -> selected.when(selected.atItsItems()))
        .toList();
  }

  private void match(Reach reach, List<SelectedColumn> columns) {
    int from = reach.from();
    if (reach.at().columns.isItems()) {
      columns.forEach(item -> take(item, from + 1, reach.isExact()));
      return;
    }
    List<Wildcards> heads =
        IntStream.rangeClosed(from + 1, pattern.size())
            .mapToObj(next -> Wildcards.glob(pattern.join(from, next)))
            .toList();
    List<SelectedColumn> passedOver = new ArrayList<>();
    for (SelectedColumn selected : columns) {
      // The longest head that fits the name wins, as a name with dots does in a path.
      int length = heads.size();
      while (length > 0 && !heads.get(length - 1).matches(selected.name)) {
        length--;
      }
      if (length > 0) {
        take(selected, from + length, heads.get(length - 1).pattern().equals(selected.name));
      } else if (isInSight(selected)) {
        passedOver.add(selected);
      }
    }
    for (int i = 0; i < heads.size() && !scope.isKey(); i++) {
      boolean isWhole = i == heads.size() - 1;
      // A leading part that is no whole name could only be meant for a column that has contents.
      refuseNearMisses(
          heads.get(i),
          passedOver.stream().filter(selected -> isWhole || selected.contents() != null).toList());
    }
  }

  /** Selects a column that the segments before one match, or goes on into it. */
  private void take(SelectedColumn selected, int next, boolean isExact) {
    if (next == pattern.size()) {
      if (isInSight(selected)) {
        selection.add(selected);
      }
      return;
    }
    Descent step = new Descent(selected, pattern, next, true, isExact);
    Kind kind = step.column().type().kind();
    if (kind != Kind.STRUCT
        && kind != Kind.MAP
        && scope.rule().leftForLater().contains(selected.path())) {
      return;
    }
    Columns inside = (isInSight(selected) ? entrances : Entrances.reading(scope)).enter(step);
    if (inside != null) {
      nextLevel.add(new Reach(selected.into(inside, pattern.segments().get(next)), next, isExact));
    }
  }

  private boolean isInSight(SelectedColumn selected) {
    return !scope.rule().isAfterFlatten()
        || scope.draft().hidden().isFlattenedAndRaw(selected.path());
  }

  private void refuseNearMisses(Wildcards part, List<SelectedColumn> passedOver) {
    passedOver.stream()
        .filter(scope.nearMisses().looselyMatching(pattern, part.pattern()))
        .forEach(
            selected ->
                scope.refuse(
                    selected,
                    "'"
                        + pattern
                        + "' misses the column '"
                        + selected.path()
                        + "' only by letter case or underscores. List that column too or, if it is to stay as it is, list the others by name"));
  }
}
