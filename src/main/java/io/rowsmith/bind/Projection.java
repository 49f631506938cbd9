package io.rowsmith.bind;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Storage;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds a new row from entries that each read the row as it was. */
public final class Projection {
  private final RuleScope binding;
  private final ColumnResolver lookup;
  private final List<Result> results = new ArrayList<>();
  private final List<SelectedColumn> sources = new ArrayList<>();
  private final Set<String> mapped = new HashSet<>();

  private record Result(String name, Column column, String source) {}

  Projection(RuleScope binding) {
    this.binding = binding;
    this.lookup = new ColumnResolver(binding);
  }

  /**
   * Adds a column that is a source column changed in place by a rule. A key column follows the
   * first such entry.
   */
  public void map(ColumnPath source, String target, Rule rule) {
    List<SelectedColumn> places = lookup.required(source);
    boolean first = mapped.add(source.toString());
    if (places.isEmpty() || (binding.isKey() && !first)) {
      return;
    }
    sources.addAll(places);
    Column column =
        run(rule, source, source.toString(), target, first ? binding.keyNames() : Set.of());
    if (column != null) {
      Storage format =
          target.equals(source.toString()) ? column.format() : column.format().renamed();
      boolean nested = !places.get(0).shape.prefix().isEmpty();
      results.add(
          new Result(target, column.in(nested ? format.optional() : format), source.toString()));
    }
  }

  /** Adds the column that a rule writes under the target's name. */
  public void compute(String target, Rule rule) {
    Column column =
        binding.isKey() ? null : run(rule, ColumnPath.exactly(target), "", target, Set.of());
    if (column != null) {
      results.add(new Result(target, column.in(column.format().renamed().optional()), target));
    }
  }

  private @Nullable Column run(
      Rule rule, ColumnPath result, String source, String target, Set<String> keyNames) {
    RuleScope scratch =
        new RuleScope(binding.planner(), rule, binding.shape().copy(), binding.isKey(), keyNames);
    List<String> read =
        binding.planner().sourcesOf(() -> Step.of(rule).bind(new TableEditor(scratch)));
    List<SelectedColumn> places = new ColumnResolver(scratch).find(result);
    if (places.isEmpty()) {
      return null;
    }
    if (!binding.isKey()) {
      binding
          .planner()
          .note(
              new Effect(
                  rule,
                  Effect.Action.MAP,
                  read == null ? List.of(result.toString()) : read,
                  target,
                  source));
    }
    Column column = binding.oneOf(places);
    return places.get(0).shape.prefix().isEmpty() && places.size() == 1
        ? column
        : binding.inSlot(column);
  }

  /** Replaces the row's columns. Those that no entry has as its source are dropped, unless kept. */
  public void finish(boolean keepUnmapped) {
    Columns shape = binding.shape();
    Set<String> used =
        sources.stream()
            .filter(place -> place.shape.equals(shape))
            .map(SelectedColumn::name)
            .collect(Collectors.toSet());
    if (keepUnmapped) {
      sources.forEach(place -> binding.remove(place, "mapped"));
    } else {
      for (SelectedColumn place : lookup.all(shape)) {
        if (!used.contains(place.name)) {
          if (binding.isKey()) {
            throw new BindFault(
                "key column '"
                    + place.name
                    + "' is the source of no entry. Map it, or set unmapped=keep");
          }
          binding.effect(Effect.Action.DROP, List.of(binding.reader(place)), "");
        }
        binding.remove(place, used.contains(place.name) ? "mapped" : "dropped");
      }
      used.stream()
          .filter(binding::belongsToConnector)
          .forEach(name -> binding.remove(new SelectedColumn(shape, name, null), "mapped"));
    }
    for (Result result : results) {
      binding.insert(shape, result.name(), result.column().at(shape.end()), result.source());
    }
  }
}
