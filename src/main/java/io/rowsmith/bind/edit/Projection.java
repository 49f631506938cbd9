package io.rowsmith.bind.edit;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnEdits;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.ColumnSelector;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.Entrances;
import io.rowsmith.bind.scope.PathValues;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Frame;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds a new row from entries that each read the row as it was. */
public final class Projection {
  private final RuleScope scope;
  private final Consumer<RuleScope> bindStep;
  private final ColumnResolver resolver;
  private final ColumnEdits edits;
  private final PathValues values;
  private final List<ProjectedColumn> results = new ArrayList<>();
  private final List<SelectedColumn> sources = new ArrayList<>();
  private final List<ColumnPath> paths = new ArrayList<>();
  private final Set<String> mapped = new HashSet<>();

  private record ProjectedColumn(String name, Column column, String source) {}

  /** {@code bindStep} applies the step of an entry to a scope. */
  public Projection(RuleScope scope, Consumer<RuleScope> bindStep) {
    this.bindStep = bindStep;
    this.edits = new ColumnEdits(scope);
    this.values = new PathValues(scope);
    this.scope = scope;
    this.resolver = new ColumnResolver(scope);
  }

  /**
   * Adds a column that is a source column changed in place by a rule. A key column follows the
   * first such entry.
   *
   * @param targetStays whether the NULL for a missing source gives way to a column that already has
   *     the target's name
   */
  public void map(ColumnPath source, String target, Rule rule, boolean targetStays) {
    Column rival = targetStays ? scope.columns().get(target) : null;
    List<SelectedColumn> selection = resolver.required(source);
    boolean first = mapped.add(source.toString());
    if ((selection.isEmpty() && (!scope.fillsMissing() || rival != null))
        || (scope.isKey() && !first)) {
      return;
    }
    sources.addAll(selection);
    paths.add(source);
    Column column =
        run(rule, source, source.toString(), target, rival, first ? scope.keyNames() : Set.of());
    if (column != null) {
      Column named = target.equals(source.toString()) ? column : column.renamed();
      boolean nested = selection.isEmpty() || !selection.get(0).columns.isTop();
      results.add(
          new ProjectedColumn(target, nested ? named.optional() : named, source.toString()));
    }
  }

  /** Adds the column that a rule writes under the target's name. */
  public void compute(String target, Rule rule) {
    Column column =
        scope.isKey() ? null : run(rule, ColumnPath.exactly(target), "", target, null, Set.of());
    if (column != null) {
      results.add(new ProjectedColumn(target, column.renamed().optional(), target));
    }
  }

  private @Nullable Column run(
      Rule rule,
      ColumnPath result,
      String source,
      String target,
      @Nullable Column rival,
      Set<String> keyNames) {
    RuleScope scratch = scope.over(rule, scope.columns().copy(), keyNames);
    boolean isLifted = !source.isEmpty() && lift(result, scratch.columns(), rival);
    Runnable bind = () -> bindStep.accept(scratch);
    List<Effect> effects = scope.draft().effectsOf(bind);
    if (scope.fillsMissing() && new ColumnResolver(scratch).find(result).isEmpty()) {
      // The rule changes a column in place, so it needs one even where the schema has none.
      scratch.columns().put(result.toString(), values.nulls());
      isLifted = true;
      effects = scope.draft().effectsOf(bind);
    }
    List<SelectedColumn> selection = new ColumnResolver(scratch).find(result);
    if (selection.isEmpty()) {
      return null;
    }
    if (!scope.isKey()) {
      List<String> read =
          effects.isEmpty()
              ? List.of(result.toString())
              : effects.stream().flatMap(effect -> effect.sources().stream()).distinct().toList();
      scope.draft().note(new Effect(rule, Effect.Action.MAP, read, target, source));
    }
    Column column = values.one(selection);
    return !isLifted && selection.get(0).columns.isTop() && selection.size() == 1
        ? column
        : values.detached(column, result.toString(), target);
  }

  /**
   * With a schema, makes a value in an array or in JSON text a column of the row, named by its
   * path. Only there can a rule give it any type. A value that a row lacks becomes NULL here, if
   * {@code missing.column} says so.
   */
  private boolean lift(ColumnPath source, Columns row, @Nullable Column rival) {
    String name = source.toString();
    List<SelectedColumn> selection = resolver.find(source);
    Column column = selection.isEmpty() ? values.nulls() : values.one(selection);
    if (row.isOpen()) {
      Column own = row.get(name);
      if (scope.fillsMissing()) {
        row.put(name, nullWhereAbsent(column, own == null ? column : own.closed(), rival));
      }
      return false;
    }
    if (selection.stream()
            .allMatch(selected -> selected.depth() == 0 && selected.columns.storage().hasSchema())
        || selection.get(0).columns.isTop()) {
      return false;
    }
    Column lifted = scope.fillsMissing() ? nullWhereAbsent(column, column, rival) : column;
    row.put(name, lifted.optional());
    return true;
  }

  /** What an update leaves out because it did not change is not missing. */
  private static Column nullWhereAbsent(Column source, Column otherwise, @Nullable Column rival) {
    return otherwise.from(
        frame ->
            Frame.isAbsent(source.accessor().get(frame))
                    && !frame.event.showsOnlyChanges
                    && (rival == null || Frame.isAbsent(rival.accessor().get(frame)))
                ? null
                : otherwise.accessor().get(frame));
  }

  /** Replaces the row's columns. Those that no entry has as its source are dropped, unless kept. */
  public void finish(boolean keepUnmapped) {
    Columns columns = scope.columns();
    Set<String> used =
        sources.stream()
            .filter(selected -> selected.columns.equals(columns))
            .map(SelectedColumn::name)
            .collect(Collectors.toSet());
    if (keepUnmapped) {
      // A nested source is taken out of its parent, which must then be one that can be entered.
      new ColumnSelector(scope, new Entrances(scope, Entrances.Intent.EDIT, ColumnList.of(paths)))
          .select(ColumnList.of(paths), false)
          .forEach(selected -> edits.remove(selected, "mapped"));
    } else {
      for (SelectedColumn selected : scope.all(columns)) {
        if (!used.contains(selected.name)) {
          if (scope.isKey()) {
            throw new BindFault(
                "key column '"
                    + selected.name
                    + "' is the source of no entry. Map it, or set unmapped=keep");
          }
          scope.effect(Effect.Action.DROP, List.of(scope.reader(selected)), "");
        }
        edits.remove(selected, used.contains(selected.name) ? "mapped" : "dropped");
      }
      used.stream()
          .filter(scope::belongsToConnector)
          .forEach(name -> edits.remove(new SelectedColumn(columns, name), "mapped"));
    }
    for (ProjectedColumn result : results) {
      edits.insert(columns, result.name(), result.column().at(columns.end()), result.source());
    }
  }
}
