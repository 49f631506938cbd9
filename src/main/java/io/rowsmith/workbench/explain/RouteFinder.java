package io.rowsmith.workbench.explain;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.ColumnTrail;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Effect.Action;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.Lineage.Trail;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.StepDescription;
import io.rowsmith.workbench.explain.ColumnRoute.AppliedRule;
import io.rowsmith.workbench.explain.ColumnRoute.End;
import io.rowsmith.workbench.explain.ColumnRoute.Source;
import io.rowsmith.workbench.run.BoundRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out the routes of one table's columns from its rules' effects. */
final class RouteFinder {
  private final Survey.SurveyedTable table;
  private final Lineage lineage;
  private final boolean sampled;
  private final List<ColumnRoute> routes = new ArrayList<>();

  RouteFinder(Survey.SurveyedTable table) {
    this.table = table;
    this.lineage = BoundRule.lineage(table.steps());
    this.sampled = !table.input().isEmpty();
  }

  List<ColumnRoute> routes() {
    table.output().forEach(this::arrives);
    lineage.written().keySet().stream()
        .filter(
            name ->
                !table.output().containsKey(name) && (!sampled || isInside(name, table.output())))
        .forEach(name -> arrives(name, ""));
    lineage.dropped().forEach(this::dropped);
    Set<String> shown =
        routes.stream()
            .flatMap(route -> route.sources().stream())
            .map(Source::name)
            .collect(Collectors.toSet());
    table.input().keySet().stream()
        .filter(name -> !shown.contains(name))
        .forEach(name -> add(List.of(source(name, true)), List.of(), End.DROPPED));
    if (!sampled) {
      table.steps().forEach(step -> patterns(step.rule()));
    }
    Map<String, Integer> order = new HashMap<>();
    table.input().keySet().forEach(name -> order.put(name, order.size()));
    return routes.stream()
        .distinct()
        .sorted(
            Comparator.comparingInt(
                route ->
                    route.sources().isEmpty()
                        ? order.size()
                        : order.getOrDefault(route.sources().get(0).name(), order.size())))
        .toList();
  }

  private static boolean isInside(String path, Map<String, String> columns) {
    return columns.keySet().stream().anyMatch(column -> ColumnTrail.isWithin(path, column));
  }

  private void arrives(String name, String type) {
    Trail trail = lineage.trail(name);
    // Without a schema, a drop by type spares the values of other types.
    boolean foreign =
        sampled
            && trail.effects().isEmpty()
            && (!table.input().containsKey(name)
                || (lineage.isGone(name) && !isDroppedByType(name)));
    List<Source> sources =
        foreign
            ? List.of()
            : trail.sources().stream()
                .map(source -> source(source, !trail.exposed().contains(source)))
                .toList();
    routes.add(new ColumnRoute(sources, treatments(trail), End.COLUMN, name, type));
  }

  private boolean isDroppedByType(String name) {
    return lineage.dropped().stream()
        .map(RouteFinder::last)
        .anyMatch(drop -> drop.sources().contains(name) && !onlyIf(drop).isEmpty());
  }

  private static Effect last(Trail trail) {
    return trail.effects().get(trail.effects().size() - 1);
  }

  /** A column that is spread over others lives on in them. */
  private void dropped(Trail trail) {
    if (!last(trail).rule().is(RuleTrait.SPREADS)
        && (!sampled
            || trail.sources().stream().anyMatch(source -> isInside(source, table.input())))) {
      add(
          trail.sources().stream().map(name -> source(name, true)).toList(),
          treatments(trail),
          End.DROPPED);
    }
  }

  private void add(List<Source> sources, List<AppliedRule> rules, End end) {
    routes.add(new ColumnRoute(sources, rules, end, "", ""));
  }

  private Source source(String name, boolean hidden) {
    return new Source(name, table.input().getOrDefault(name, ""), hidden);
  }

  private List<AppliedRule> treatments(Trail trail) {
    return trail.effects().stream().map(this::treatment).toList();
  }

  private AppliedRule treatment(Effect effect) {
    Rule rule = effect.rule();
    if (effect.action() == Action.DROP) {
      return new AppliedRule(
          rule, rule.step().entries().isEmpty() ? "Drop" : "Not mapped", "", onlyIf(effect));
    }
    return new AppliedRule(rule, rule.kind(), rule.step().how(effect), onlyIf(effect));
  }

  /** Without a schema, a rule that selects by type meets every column, and judges each value. */
  private List<String> onlyIf(Effect effect) {
    ColumnList selected =
        effect.rule().is(RuleTrait.DROPS_OTHERS)
            ? effect.rule().step().hides()
            : effect.rule().step().reads();
    return table.schemaless()
            && selected.selectsByType()
            && effect.sources().stream().noneMatch(selected::selectsWhole)
        ? selected.items().stream().map(ColumnList::text).toList()
        : List.of();
  }

  /** Without a sample, columns that a pattern selects or a document holds can only be described. */
  private void patterns(Rule rule) {
    StepDescription step = rule.step();
    if (rule.is(RuleTrait.DROPS_OTHERS)) {
      step.reads().items().forEach(item -> kept(rule, item));
      return;
    }
    boolean inferred = rule.is(RuleTrait.INFERS_COLUMNS);
    End end =
        rule.is(RuleTrait.ONLY_DROPS)
            ? End.DROPPED
            : inferred ? End.ONE_FOR_EACH_KEY : End.SAME_NAME;
    boolean inPlace =
        rule.is(RuleTrait.ONLY_DROPS)
            || rule.is(RuleTrait.SPREADS)
            || step.writes().equals(step.reads());
    for (ColumnList item : step.reads().items()) {
      if (inPlace && (inferred || item.single() == null)) {
        Effect effect = new Effect(rule, Action.CHANGE, List.of(item.text()), "");
        add(
            List.of(source(item.text(), end == End.DROPPED || step.conceals(effect))),
            List.of(treatment(effect)),
            end);
      }
    }
  }

  /** A kept column that some rule changes has its route already. */
  private void kept(Rule rule, ColumnList item) {
    ColumnPath path = item.single();
    List<Source> sources = List.of(source(item.text(), false));
    if (path == null) {
      add(
          sources,
          List.of(new AppliedRule(rule, "Keep, with the other rules here", "", List.of())),
          End.SAME_NAME);
    } else if (lineage.trail(path.toString()).effects().isEmpty()
        && !lineage.isGone(path.toString())) {
      routes.add(
          new ColumnRoute(
              sources,
              List.of(new AppliedRule(rule, "Keep", "", List.of())),
              End.COLUMN,
              item.text(),
              ""));
    }
  }
}
