package io.rowsmith.bind.scope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.MissingColumn;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.schemaless.DeeperSearch;
import io.rowsmith.plan.schemaless.PresenceCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the columns that a rule names, and reports those that are missing. */
public record ColumnResolver(RuleScope scope) {
  /** The fate of a column whose contents have become columns of their own. */
  public static final String FLATTENED = "flattened";

  /** As {@link #find}, but a missing column is a fault unless the rule may ignore it. */
  public List<SelectedColumn> required(ColumnPath path) {
    List<SelectedColumn> places = find(path);
    if (scope.isKey()) {
      return places;
    }
    NearMisses misses = scope.nearMisses();
    misses.list(path);
    boolean ignoresMissing = scope.policy().ignoreMissing();
    if (ignoresMissing && !misses.guards(path)) {
      return places;
    }
    if (places.isEmpty() && !ignoresMissing && !scope.readsMissingAsNull()) {
      throw missing(path);
    }
    if (places.isEmpty()) {
      misses.checkAbsent(path, candidates(path), ignoresMissing);
    } else if (places.get(0).shape.isOpen()) {
      scope.add(presenceCheck(path, places));
    }
    return places;
  }

  private PresenceCheck presenceCheck(ColumnPath path, List<SelectedColumn> places) {
    NearMisses misses = scope.nearMisses();
    boolean ignoresMissing = scope.policy().ignoreMissing();
    List<PresenceCheck.Meaning> meanings =
        places.stream()
            .map(
                place ->
                    new PresenceCheck.Meaning(
                        place.shape.prefix(),
                        new Storage.Stored(place.shape.format(), place.shape.container()),
                        requireNonNull(place.shape.get(place.name)).cell(),
                        place.shape.edits(),
                        misses.resembling(path, place, ignoresMissing)))
            .toList();
    DeeperSearch deeper =
        misses.guards(path) && scope.shape().isOpen()
            ? new DeeperSearch(
                scope.shape().deepEdits(),
                NearMisses.spellingsOfParts(path, false),
                misses::isListedInside)
            : null;
    return new PresenceCheck(
        scope.site("", List.of()),
        path,
        meanings,
        scope.draft().spellings(),
        deeper,
        scope.readsMissingAsNull());
  }

  /** The column that a path names. In an open shape each row picks one of several. */
  public List<SelectedColumn> find(ColumnPath path) {
    return guarded(
        candidates(path).stream().filter(place -> place.shape.get(place.name) != null).toList());
  }

  /**
   * Where a rule writes: the column that the path names, or else a new one as deep as it reaches.
   */
  public List<SelectedColumn> target(ColumnPath path) {
    List<SelectedColumn> all = candidates(path);
    List<SelectedColumn> places =
        all.stream()
            .filter(place -> place.shape.isOpen() || place.shape.get(place.name) != null)
            .toList();
    return places.isEmpty() ? List.of(all.get(all.size() - 1)) : guarded(places);
  }

  /** The readings of a path, from a top-level name with dots down to the deepest nesting. */
  private List<SelectedColumn> candidates(ColumnPath path) {
    Columns top = scope.shape();
    List<SelectedColumn> places = candidates(path, top, 0);
    // Flattening leaves maps under names with dots, and no schema says which of them exist.
    for (int end = 2; top.isOpen() && end < path.parts().size(); end++) {
      places.addAll(candidates(path, top.members(path.join(0, end)), end));
    }
    return places;
  }

  private static List<SelectedColumn> candidates(
      ColumnPath path, @Nullable Columns start, int first) {
    List<SelectedColumn> places = new ArrayList<>();
    int end = path.parts().size();
    Columns shape = start;
    int from = first;
    while (shape != null) {
      String rest = path.join(from, end);
      places.add(new SelectedColumn(shape, rest, null));
      if (!shape.isOpen() && shape.get(rest) != null) {
        break;
      }
      Columns members = null;
      int next = shape.isOpen() ? Math.min(from + 2, end) : end;
      while (members == null && --next > from) {
        members = shape.members(path.join(from, next));
      }
      shape = members;
      from = next;
    }
    return places;
  }

  /** Has each row use the first place that it has a value in, or else the deepest that it has. */
  private static List<SelectedColumn> guarded(List<SelectedColumn> places) {
    if (places.size() < 2) {
      return places;
    }
    List<@Nullable Column> columns = new ArrayList<>();
    places.forEach(place -> columns.add(place.shape.get(place.name)));
    List<SelectedColumn> guarded = new ArrayList<>();
    for (SelectedColumn place : places) {
      int index = guarded.size();
      guarded.add(
          new SelectedColumn(
              place.shape, place.name, frame -> choose(places, columns, frame) == index));
    }
    return guarded;
  }

  private static int choose(
      List<SelectedColumn> places, List<@Nullable Column> columns, Frame frame) {
    int deepest = 0;
    for (int i = 0; i < places.size(); i++) {
      Column column = columns.get(i);
      if (column != null && !Frame.isAbsent(column.cell().get(frame))) {
        return i;
      }
      Object container = places.get(i).shape.container().get(frame);
      deepest = container == null || container instanceof Map ? i : deepest;
    }
    return deepest;
  }

  BindFault missing(ColumnPath path) {
    List<SelectedColumn> candidates = candidates(path);
    List<String> names = new ArrayList<>();
    for (SelectedColumn place : candidates) {
      String fate = place.shape.fate(place.name);
      String head = place.name.split("\\.", 2)[0];
      fate = fate == null ? place.shape.fate(head) : fate;
      if (fate != null && (place.shape.fate(place.name) != null || !fate.startsWith(FLATTENED))) {
        return new BindFault(
            "column '"
                + path
                + "' is gone: it was "
                + fate
                + ". Read it before that, or by its new name if it has one");
      }
      place.shape.names().forEach(name -> names.add(place.shape.prefix() + name));
    }
    return MissingColumn.fault(scope.rule(), path, names);
  }
}
