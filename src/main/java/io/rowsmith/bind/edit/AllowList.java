package io.rowsmith.bind.edit;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.scope.ColumnSelector;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.KeyColumns;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.bind.scope.StoredColumns;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.TableInput;
import io.rowsmith.rule.ColumnHistory;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.RuleTrait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Drops or refuses the source's columns that a pipeline does not list. They are listed by their
 * names in the input, and judged after the rules that may read or rename them.
 *
 * @param required the listed columns that must exist
 */
public record AllowList(RuleScope scope, ColumnList required, ColumnList others, boolean drops) {
  private static final String CURE = "Add it to 'keep', or give it a rule in 'columns'";

  public void bind() {
    if (scope.isKey()) {
      checkKey();
      return;
    }
    List<SelectedColumn> unlisted = new ArrayList<>();
    Dropping dropping = new Dropping(scope);
    List<SelectedColumn> kept = kept();
    dropping.forOthers(keptInside(kept), false, kept, unlisted::add);
    List<String> declared =
        unlisted.stream()
            .filter(selected -> !selected.columns.isOpen())
            .map(this::sourceName)
            .toList();
    if (!drops && !scope.columns().isOpen() && !declared.isEmpty()) {
      throw new BindFault(refusal(String.join("', '", declared)));
    }
    for (SelectedColumn selected : unlisted) {
      if (scope.isKeyColumn(selected) && !scope.commonOptions().valueOnly()) {
        scope.refuse(selected, unlistedKey(sourceName(selected)));
      } else if (!drops) {
        scope.refuse(selected, refusal(sourceName(selected)));
      } else {
        if (!selected.dependsOnRow()) {
          scope.draft().listener().unlisted(scope.rule(), sourceName(selected));
        }
        dropping.drop(selected);
      }
    }
  }

  private static String refusal(String columns) {
    return "the table has '"
        + columns
        + "', which the pipeline does not list, and unlisted.columns is fail. "
        + CURE;
  }

  private static String unlistedKey(String column) {
    return "the key column '"
        + column
        + "' is not listed, and dropping it would leave it in the key or merge rows. "
        + CURE;
  }

  private String sourceName(SelectedColumn selected) {
    return Objects.requireNonNullElse(
        scope.draft().history().sourceOf(selected.path()), selected.path());
  }

  private ColumnList listed() {
    return required.and(others);
  }

  /**
   * A tombstone shows nothing of how its row's columns were renamed, so the input's key is asked.
   */
  private void checkKey() {
    TableInput input = scope.draft().firstInput();
    if (input.key() == null || scope.commonOptions().valueOnly()) {
      return;
    }
    Columns key =
        new KeyColumns(input.key(), input.keyNames(), false)
            .reach(scope.commonOptions().keyColumn());
    if (key != null) {
      RuleScope inKey = scope.over(scope.rule(), key, scope.keyNames());
      List<SelectedColumn> kept = new ColumnSelector(inKey).select(listed(), false);
      for (SelectedColumn selected : inKey.all(key)) {
        if (kept.stream().noneMatch(other -> other.path().equals(selected.name))) {
          throw new BindFault(unlistedKey(selected.name));
        }
      }
    }
  }

  /** The columns as they are now that are new, or that come from listed ones. */
  private List<SelectedColumn> kept() {
    Columns source = requireNonNull(StoredColumns.ofRow(scope.draft().firstInput()));
    ColumnSelector inSource = new ColumnSelector(scope.over(scope.rule(), source, Set.of()));
    Set<String> seen =
        inSource.scope().all(source).stream().map(SelectedColumn::name).collect(Collectors.toSet());
    Map<String, SelectedColumn> listed = new HashMap<>();
    Stream.concat(inSource.select(required, true).stream(), inSource.select(others, false).stream())
        .forEach(
            selected ->
                listed.merge(
                    selected.path(),
                    selected,
                    (first, second) -> first.dependsOnRow() ? second : first));
    ColumnHistory history = scope.draft().history();
    List<SelectedColumn> kept = new ArrayList<>();
    for (SelectedColumn selected : scope.all(scope.columns())) {
      String from = history.sourceOf(selected.name);
      SelectedColumn allowed = listed.get(from);
      if (from == null || (allowed == null && listed().selectsWhole(from))) {
        kept.add(selected);
      } else if (allowed != null) {
        Predicate<Frame> guard = allowed.guard;
        // Without a schema, a row may bring an unlisted column under the name that a rule gives.
        if (source.isOpen()
            && seen.contains(selected.name)
            && !listed.containsKey(selected.name)
            && selected.name.equals(history.outputName(selected.name))) {
          Accessor renamed = allowed.column().accessor();
          guard = frame -> !Frame.isAbsent(renamed.get(frame));
        }
        kept.add(selected.when(guard));
      }
    }

    return kept;
  }

  /**
   * The same for the fields of those columns that are not kept whole, by their paths as they are
   * now.
   */
  private ColumnList keptInside(List<SelectedColumn> kept) {
    ColumnHistory history = scope.draft().history();
    Set<String> whole =
        kept.stream()
            .filter(selected -> !selected.dependsOnRow())
            .map(SelectedColumn::name)
            .collect(Collectors.toSet());
    List<ColumnList.Selector> selectors = new ArrayList<>();
    for (ColumnList.Selector selector : listed().selectors()) {
      if (selector instanceof ColumnList.Named named) {
        renamed(named.path(), whole).map(ColumnList.Named::new).ifPresent(selectors::add);
      } else if (selector instanceof ColumnList.Glob glob) {
        renamed(glob.pattern(), whole).map(ColumnList.Glob::new).ifPresent(selectors::add);
      }
    }
    for (Map.Entry<String, Lineage.Trail> written : history.lineage().written().entrySet()) {
      ColumnPath path = ColumnPath.unquoted(written.getKey());
      String from = history.sourceOf(written.getKey());
      if (path.size() > 1
          && !whole.contains(path.join(0, 1))
          && written.getValue().effects().stream()
              .noneMatch(effect -> effect.rule().is(RuleTrait.SPREADS))
          && (from == null || listed().selectsWhole(from))) {
        selectors.add(new ColumnList.Named(path));
      }
    }
    return new ColumnList(selectors);
  }

  /** A path of the input under its column's present name, unless that is gone or kept whole. */
  private Optional<ColumnPath> renamed(ColumnPath path, Set<String> whole) {
    String name = scope.draft().history().outputName(path.join(0, 1));
    if (name == null || path.size() == 1 || whole.contains(name)) {
      return Optional.empty();
    }
    List<ColumnPath.PathSegment> segments = new ArrayList<>(path.segments());
    segments.set(0, ColumnPath.PathSegment.name(name));
    return Optional.of(new ColumnPath(List.copyOf(segments)));
  }
}
