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
    PathReadings readings = new PathReadings(scope.columns(), path, entrances);
    List<SelectedColumn> selection = readings.guarded(existing(readings.selection()));
    if (scope.isKey() || scope.input().isPartial()) {
      return selection;
    }
    NearMisses misses = scope.nearMisses();
    misses.list(path);
    boolean ignoresMissing = scope.commonOptions().ignoreMissing();
    if (ignoresMissing && !misses.guards(path)) {
      return selection;
    }
    if (selection.isEmpty() && !ignoresMissing && !scope.readsMissingAsNull()) {
      throw missing(path);
    }
    if (selection.isEmpty()) {
      misses.checkAbsent(path, readings.selection(), ignoresMissing);
    } else {
      checkPresence(path, readings);
    }
    return selection;
  }

  /** Where only a record can tell, checks the row and then the items of each array on the way. */
  private void checkPresence(ColumnPath path, PathReadings readings) {
    Map<@Nullable ItemLoop, List<SelectedColumn>> byFrames = new LinkedHashMap<>();
    for (SelectedColumn selected :
        existing(
            Stream.concat(readings.selection().stream(), readings.arrays().stream()).toList())) {
      if (!selected.columns.isItems()) {
        byFrames.computeIfAbsent(selected.columns.loop(), first -> new ArrayList<>()).add(selected);
      }
    }
    byFrames.forEach(
        (loop, selection) -> {
          if (selection.get(0).columns.isOpen()) {
            PresenceCheck check =
                new PresenceCheck(
                    scope.site(),
                    path,
                    selection.stream().map(selected -> meaning(path, selected)).toList(),
                    deeperSearches(path, selection, readings),
                    scope.readsMissingAsNull());
            scope.add(loop == null ? check : new EachItem(loop, selection.get(0).indexes, check));
          }
        });
  }

  private PresenceCheck.Meaning meaning(ColumnPath path, SelectedColumn selected) {
    Columns columns = selected.columns;
    Predicate<String> resembles =
        scope.nearMisses().resembling(path, selected, scope.commonOptions().ignoreMissing());
    return new PresenceCheck.Meaning(
        selected.sibling("").path(),
        new Storage.Stored(columns.storage(), columns.container()),
        columns.existing(selected.name).accessor(),
        columns.history(),
        new BesideSearch(
            scope.draft().survey(columns.loop(), Interest.MISSPELT),
            Interest.MISSPELT,
            columns.history(),
            resembles));
  }

  private List<DeeperSearch> deeperSearches(
      ColumnPath path, List<SelectedColumn> selection, PathReadings readings) {
    NearMisses misses = scope.nearMisses();
    Map<Columns, DeeperSearch> searches = new LinkedHashMap<>();
    for (SelectedColumn selected : misses.guards(path) ? selection : List.<SelectedColumn>of()) {
      searches.computeIfAbsent(
          selected.columns,
          columns ->
              new DeeperSearch(
                  scope.draft().survey(columns.loop(), Interest.MISSPELT),
                  Interest.MISSPELT,
                  columns.container(),
                  selected.sibling("").path(),
                  columns.deepHistory(),
                  CaseVariants.ofParts(readings.rest(selected), false),
                  misses::isListedInside));
    }
    return List.copyOf(searches.values());
  }

  /** The column that a path names. In an open level each row picks one of several. */
  public List<SelectedColumn> find(ColumnPath path) {
    PathReadings readings = new PathReadings(scope.columns(), path, entrances);
    return readings.guarded(existing(readings.selection()));
  }

  /** Reads the one value that a path names, or is null if there is no such column. */
  public @Nullable ColumnReader reader(ColumnPath path) {
    List<SelectedColumn> selection = find(path);
    return selection.isEmpty()
        ? null
        : scope.reader(path.toString(), new PathValues(scope).one(selection));
  }

  private static List<SelectedColumn> existing(List<SelectedColumn> selection) {
    return selection.stream().filter(SelectedColumn::exists).toList();
  }

  /**
   * Where a rule writes: the column that the path names, or else a new one as deep as it reaches.
   */
  public List<SelectedColumn> target(ColumnPath path) {
    PathReadings readings = new PathReadings(scope.columns(), path, entrances);
    List<SelectedColumn> all = readings.selection();
    List<SelectedColumn> selection =
        all.stream().filter(selected -> selected.columns.isOpen() || selected.exists()).toList();
    return readings.guarded(selection.isEmpty() ? List.of(all.get(all.size() - 1)) : selection);
  }

  BindFault missing(ColumnPath path) {
    List<SelectedColumn> candidates =
        new PathReadings(scope.columns(), path, Entrances.reading(scope)).selection();
    List<String> names = new ArrayList<>();
    for (SelectedColumn selected : candidates) {
      String fate = selected.columns.fate(selected.name);
      String head = selected.name.split("\\.", 2)[0];
      fate = fate == null ? selected.columns.fate(head) : fate;
      if (fate != null
          && (selected.columns.fate(selected.name) != null || !fate.startsWith(FLATTENED))) {
        return new BindFault(
            "column '"
                + path
                + "' is gone: it was "
                + fate
                + ". Read it before that, or by its new name if it has one");
      }
      Column array = head.equals(selected.name) ? null : selected.columns.get(head);
      if (array != null && array.type().kind() == Kind.ARRAY) {
        return new BindFault(
            "there is no column '"
                + path
                + "', because '"
                + selected.sibling(head).path()
                + "' is an array. Its items are '"
                + selected.sibling(head).path()
                + "[*]'");
      }
      selected.columns.names().forEach(name -> names.add(selected.sibling(name).path()));
    }
    return MissingColumn.fault(scope.rule(), path, names);
  }
}
