package io.rowsmith.bind.scope;

import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.MissingColumn;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.nested.EachItem;
import io.rowsmith.plan.nested.ItemLoop;
import io.rowsmith.plan.schemaless.BesideSearch;
import io.rowsmith.plan.schemaless.DeeperSearch;
import io.rowsmith.plan.schemaless.KeySurvey.Interest;
import io.rowsmith.plan.schemaless.PresenceCheck;
import io.rowsmith.type.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns that a rule names, and reports those that are missing. */
public record ColumnResolver(RuleScope scope, Entrances entrances) {
  /** The fate of a column whose contents have become columns of their own. */
  public static final String FLATTENED = "flattened";

  /** For columns that are only read. */
  public ColumnResolver(RuleScope scope) {
    this(scope, Entrances.reading(scope));
  }

  /** As {@link #find}, but a missing column is a fault unless the rule may ignore it. */
  public List<SelectedColumn> required(ColumnPath path) {
    PathReadings readings = new PathReadings(scope.shape(), path, entrances);
    List<SelectedColumn> places = readings.guarded(existing(readings.places()));
    if (scope.isKey() || scope.input().isPartial()) {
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
      misses.checkAbsent(path, readings.places(), ignoresMissing);
    } else {
      checkPresence(path, readings);
    }
    return places;
  }

  /** Where only a record can tell, checks the row and then the items of each array on the way. */
  private void checkPresence(ColumnPath path, PathReadings readings) {
    Map<@Nullable ItemLoop, List<SelectedColumn>> byFrames = new LinkedHashMap<>();
    for (SelectedColumn place :
        existing(Stream.concat(readings.places().stream(), readings.arrays().stream()).toList())) {
      if (!place.shape.isItems()) {
        byFrames.computeIfAbsent(place.shape.loop(), first -> new ArrayList<>()).add(place);
      }
    }
    byFrames.forEach(
        (loop, places) -> {
          if (places.get(0).shape.isOpen()) {
            PresenceCheck check =
                new PresenceCheck(
                    scope.site(),
                    path,
                    places.stream().map(place -> meaning(path, place)).toList(),
                    deeperSearches(path, places, readings),
                    scope.readsMissingAsNull());
            scope.add(loop == null ? check : new EachItem(loop, places.get(0).indexes, check));
          }
        });
  }

  private PresenceCheck.Meaning meaning(ColumnPath path, SelectedColumn place) {
    Columns shape = place.shape;
    Predicate<String> resembles =
        scope.nearMisses().resembling(path, place, scope.policy().ignoreMissing());
    return new PresenceCheck.Meaning(
        place.sibling("").path(),
        new Storage.Stored(shape.format(), shape.container()),
        shape.existing(place.name).cell(),
        shape.edits(),
        new BesideSearch(
            scope.draft().survey(shape.loop()), Interest.MISSPELT, shape.edits(), resembles));
  }

  private List<DeeperSearch> deeperSearches(
      ColumnPath path, List<SelectedColumn> places, PathReadings readings) {
    NearMisses misses = scope.nearMisses();
    Map<Columns, DeeperSearch> searches = new LinkedHashMap<>();
    for (SelectedColumn place : misses.guards(path) ? places : List.<SelectedColumn>of()) {
      searches.computeIfAbsent(
          place.shape,
          shape ->
              new DeeperSearch(
                  scope.draft().survey(shape.loop()),
                  Interest.MISSPELT,
                  shape.container(),
                  place.sibling("").path(),
                  shape.deepEdits(),
                  Spellings.ofParts(readings.rest(place), false),
                  misses::isListedInside));
    }
    return List.copyOf(searches.values());
  }

  /** The column that a path names. In an open shape each row picks one of several. */
  public List<SelectedColumn> find(ColumnPath path) {
    PathReadings readings = new PathReadings(scope.shape(), path, entrances);
    return readings.guarded(existing(readings.places()));
  }

  /** Reads the one value that a path names, or is null if there is no such column. */
  public @Nullable ColumnReader reader(ColumnPath path) {
    List<SelectedColumn> places = find(path);
    return places.isEmpty()
        ? null
        : scope.reader(path.toString(), new PathValues(scope).one(places));
  }

  private static List<SelectedColumn> existing(List<SelectedColumn> places) {
    return places.stream().filter(SelectedColumn::exists).toList();
  }

  /**
   * Where a rule writes: the column that the path names, or else a new one as deep as it reaches.
   */
  public List<SelectedColumn> target(ColumnPath path) {
    PathReadings readings = new PathReadings(scope.shape(), path, entrances);
    List<SelectedColumn> all = readings.places();
    List<SelectedColumn> places =
        all.stream().filter(place -> place.shape.isOpen() || place.exists()).toList();
    return readings.guarded(places.isEmpty() ? List.of(all.get(all.size() - 1)) : places);
  }

  BindFault missing(ColumnPath path) {
    List<SelectedColumn> candidates =
        new PathReadings(scope.shape(), path, Entrances.reading(scope)).places();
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
      Column array = head.equals(place.name) ? null : place.shape.get(head);
      if (array != null && array.type().kind() == Kind.ARRAY) {
        return new BindFault(
            "there is no column '"
                + path
                + "', because '"
                + place.sibling(head).path()
                + "' is an array. Its items are '"
                + place.sibling(head).path()
                + "[*]'");
      }
      place.shape.names().forEach(name -> names.add(place.sibling(name).path()));
    }
    return MissingColumn.fault(scope.rule(), path, names);
  }
}
