package io.rowsmith.connect.document;

import io.rowsmith.connect.document.Change.Cause;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.DueCheck;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One effect on the changes so far. What it takes away and adds is noted, not yet done. */
record TrailStep(
    Link link, List<Change> changes, Sight sight, Set<Change> gone, List<Change> added) {
  /** An effect with its paths taken apart, and the rule of the plan that it is a part of. */
  record Link(Effect effect, Rule whole, List<List<String>> sources, List<String> target) {
    boolean movesWith(Link next) {
      return whole.equals(next.whole)
          && effect.action() == next.effect.action()
          && (effect.action() == Action.MAP
              || (effect.action() == Action.RENAME && target.size() == next.target.size()));
    }
  }

  /** How much of the document an update shows. */
  enum Sight {
    AFTER,
    /** The document before it, from which the one after it follows. */
    BEFORE,
    ONLY_CHANGES
  }

  /** False if the effect needs a value that the update does not show. */
  boolean run() {
    Effect effect = link.effect();
    switch (effect.action()) {
      case FILTER -> {
        return sight == Sight.AFTER
            || (effect.rule().is(RuleTrait.FOLLOWS_ROWS)
                ? showsAll(places(Set.of(Cause.KNOWN)), link.sources())
                : sight == Sight.BEFORE || showsAll(shown(), link.sources()));
      }
      case CHECK -> {
        return sight != Sight.ONLY_CHANGES
            || hits(link.sources()).stream().allMatch(this::showsSourcesAt);
      }
      case RENAME -> move(link.sources().get(0), link.target());
      case DROP -> {
        return link.sources().stream().allMatch(this::drop);
      }
      default -> {
        if (effect.moved().isEmpty() || !effect.rule().is(RuleTrait.ONLY_RENAMES)) {
          return write(link.sources(), link.target());
        }
        move(Change.parts(effect.moved()), link.target());
      }
    }
    return true;
  }

  private void move(List<String> from, List<String> to) {
    for (Change change : changes) {
      if (change.isWithin(from)) {
        gone.add(change);
        added.add(change.moved(from, to));
      } else if (change.holds(from) && !change.holds(to)) {
        added.add(
            new Change(
                change.fill(to), change.cause() == Cause.KNOWN ? Cause.KNOWN : Cause.DERIVED, -1));
      }
    }
  }

  /** A drop may depend on the value, so only the output tells whether a place is gone. */
  private boolean drop(List<String> source) {
    for (Change change : changes) {
      if (change.cause() == Cause.DERIVED && change.isWithin(source)) {
        added.add(new Change(change.path(), Cause.UPDATED, change.origin()));
      }
    }
    // The later elements of an array move up.
    List<String> array = source.subList(0, source.size() - 1);
    String written = link.effect().sources().get(0);
    return !written.endsWith("]") || write(List.of(array), array);
  }

  private boolean write(List<List<String>> sources, List<String> target) {
    Rule rule = link.effect().rule();
    boolean inPlace = sources.equals(List.of(target));
    if (sight == Sight.ONLY_CHANGES && rule.step().reads().equals(ColumnList.NONE.others())) {
      return false;
    }
    if (sources.isEmpty() && rule.is(RuleTrait.VARIES_BY_EVENT)) {
      added.add(new Change(target, Cause.OF_EVENT, -1));
      return true;
    }
    List<Change> hits = hits(Stream.concat(sources.stream(), Stream.of(target)).toList());
    // What a type selects stays as it is unless it has that type, which the output will show.
    hits.removeIf(hit -> inPlace && (hit.holds(target) || rule.step().reads().selectsByType()));
    if (inPlace && hits.isEmpty()) {
      return true;
    }
    Set<List<String>> shown = shown();
    for (Change hit : hits) {
      if (hit.cause() == Cause.TRUNCATED && hit.holds(target)) {
        continue;
      }
      if (sight == Sight.ONLY_CHANGES
          && !showsAll(shown, sources.stream().map(hit::fill).toList())) {
        return false;
      }
      added.add(new Change(hit.fill(target), Cause.DERIVED, -1));
    }
    if (hits.isEmpty() && showsAll(places(Set.of(Cause.KNOWN)), sources)) {
      added.add(new Change(target, Cause.KNOWN, -1));
    }
    return true;
  }

  /** For a check that has {@linkplain #run run}: where the update shows what it judges. */
  List<DueCheck> dueChecks() {
    Effect effect = link.effect();
    String columns = String.join(", ", effect.sources());
    if (showsAll(places(Set.of(Cause.KNOWN)), link.sources())) {
      return List.of(new DueCheck(effect.rule(), columns, List.of()));
    }
    ColumnPath path = ColumnPath.unquoted(effect.sources().get(0));
    return hits(link.sources()).stream()
        .filter(hit -> hit.cause() != Cause.TRUNCATED)
        .map(hit -> new DueCheck(effect.rule(), columns, hit.indexesOn(path)))
        .toList();
  }

  private boolean showsSourcesAt(Change hit) {
    return link.sources().stream().allMatch(hit::holds)
        || showsAll(shown(), link.sources().stream().map(hit::fill).toList());
  }

  private List<Change> hits(List<List<String>> paths) {
    List<Change> hits = new ArrayList<>(changes);
    hits.removeIf(
        change -> change.cause() == Cause.KNOWN || paths.stream().noneMatch(change::overlaps));
    return hits;
  }

  private Set<List<String>> shown() {
    return places(Set.of(Cause.KNOWN, Cause.UPDATED, Cause.REMOVED, Cause.DERIVED, Cause.OF_EVENT));
  }

  private Set<List<String>> places(Set<Cause> causes) {
    Set<List<String>> places = new HashSet<>();
    changes.stream()
        .filter(change -> causes.contains(change.cause()))
        .forEach(change -> places.add(change.path()));
    return places;
  }

  private static boolean showsAll(Set<List<String>> places, List<List<String>> paths) {
    return paths.stream().allMatch(path -> Change.liesIn(places, path, path.size()));
  }
}
