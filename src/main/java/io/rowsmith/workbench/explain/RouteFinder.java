package io.rowsmith.workbench.explain;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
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
import io.rowsmith.workbench.run.RunningTransform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out the routes of one table's columns from its rules' effects. */
final class RouteFinder {
  private final SurveyedTable table;
  private final Lineage lineage;
  private final boolean sampled;
  private final List<ColumnRoute> routes = new ArrayList<>();

  RouteFinder(SurveyedTable table) {
    this.table = table;
    this.lineage = table.lineage();
    this.sampled = !table.input().columns().isEmpty();
  }

  List<ColumnRoute> routes() {
    table.outputPaths(lineage).forEach(this::arrives);
    lineage.dropped().forEach(this::dropped);
    Set<String> shown =
        routes.stream()
            .flatMap(route -> route.sources().stream())
            .map(Source::name)
            .collect(Collectors.toSet());
    table.input().columns().keySet().stream()
        .filter(name -> !shown.contains(name))
        .forEach(name -> add(List.of(source(name, true)), List.of(), End.DROPPED, ""));
    if (!sampled) {
      table.steps().forEach(step -> patterns(step.rule()));
    }
    Map<String, Integer> order = new HashMap<>();
    table.input().paths().forEach(name -> order.putIfAbsent(name, order.size()));
    // A part follows the column that it lies in, and its own parts follow it.
    Map<ColumnRoute, int[]> places = new LinkedHashMap<>();
    for (ColumnRoute route : routes) {
      int[] place =
          holders(route.sources()).stream()
              .mapToInt(path -> order.getOrDefault(path, order.size()))
              .toArray();
      places.put(route, place.length == 0 ? new int[] {order.size()} : place);
    }
    return places.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Arrays::compare))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The known columns and parts that hold the first source, from the top down, and then itself. */
  private List<String> holders(List<Source> sources) {
    if (sources.isEmpty()) {
      return List.of();
    }
    String path = sources.get(0).name();
    List<String> holders = new ArrayList<>();
    for (int end = 1; end < path.length() && !table.input().columns().containsKey(path); end++) {
      String start = path.substring(0, end);
      if (ColumnPath.isWithin(path, start) && table.input().has(start)) {
        holders.add(start);
      }
    }
    holders.add(path);
    return holders;
  }

  private void add(List<Source> sources, List<AppliedRule> rules, End end, String destination) {
    String type = end == End.COLUMN ? table.output().type(destination) : "";
    int depth = sources.size() == 1 ? holders(sources).size() - 1 : 0;
    routes.add(new ColumnRoute(sources, rules, end, destination, type, depth));
  }

  private void arrives(String name) {
    Trail trail = lineage.trail(name);
    // Without a schema, a drop by type spares the values of other types.
    boolean foreign =
        sampled
            && trail.effects().isEmpty()
            && (!table.input().has(name) || (lineage.isGone(name) && !isDroppedByType(name)));
    List<Source> sources =
        foreign
            ? List.of()
            : trail.sources().stream()
                .map(source -> source(source, !trail.exposed().contains(source)))
                .toList();
    add(sources, treatments(trail), End.COLUMN, name);
  }

  private boolean isDroppedByType(String name) {
    return lineage.dropped().stream()
        .map(Trail::last)
        .anyMatch(drop -> drop.sources().contains(name) && !onlyIf(drop).isEmpty());
  }

  /** A column that is spread over others lives on in them. */
  private void dropped(Trail trail) {
    if (!trail.last().rule().is(RuleTrait.SPREADS)
        && (!sampled || trail.sources().stream().anyMatch(table.input()::holds))) {
      add(
          trail.sources().stream().map(name -> source(name, true)).toList(),
          treatments(trail),
          End.DROPPED,
          "");
    }
  }

  private Source source(String name, boolean hidden) {
    return new Source(name, table.input().type(name), hidden);
  }

  private List<AppliedRule> treatments(Trail trail) {
    return trail.effects().stream().map(this::treatment).toList();
  }

  private AppliedRule treatment(Effect effect) {
    Rule rule = effect.rule();
    boolean drops = effect.action() == Action.DROP;
    return new AppliedRule(
        rule,
        !drops ? rule.kind() : rule.step().entries().isEmpty() ? "Drop" : "Not mapped",
        drops ? "" : rule.step().how(effect),
        onlyIf(effect),
        effect.target(),
        !drops && rule.step().hashes(effect),
        owner(rule));
  }

  private List<AppliedRule> keptBy(Rule rule, String kind) {
    return List.of(new AppliedRule(rule, kind, "", List.of(), "", false, owner(rule)));
  }

  private RunningTransform owner(Rule rule) {
    return table.passes().stream()
        .filter(pass -> pass.steps().stream().anyMatch(step -> step.owns(rule)))
        .findFirst()
        .orElseThrow()
        .transform();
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
            end,
            "");
      }
    }
  }

  /** A kept column that some rule changes has its route already. */
  private void kept(Rule rule, ColumnList item) {
    ColumnPath path = item.single();
    List<Source> sources = List.of(source(item.text(), false));
    if (path == null) {
      add(sources, keptBy(rule, "Keep, with the other rules here"), End.SAME_NAME, "");
    } else if (lineage.trail(path.toString()).effects().isEmpty()
        && !lineage.isGone(path.toString())) {
      add(sources, keptBy(rule, "Keep"), End.COLUMN, item.text());
    }
  }
}
