package io.rowsmith.workbench.explain;

import static java.util.stream.Collectors.joining;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.DryBinding;
import io.rowsmith.workbench.run.Lineage;
import io.rowsmith.workbench.run.Lineage.Trail;
import io.rowsmith.workbench.run.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes one table's section: each source column, its rule, and where it goes. */
final class ColumnMap {
  private static final String NOWHERE = "(dropped)";

  private final Markdown out;
  private final Survey.Table table;
  private final Lineage lineage;
  private final boolean sampled;
  private final List<Line> lines = new ArrayList<>();

  /** A row of the map. The rule and the destination are Markdown. */
  private record Line(List<String> sources, String rule, String destination, String type) {}

  ColumnMap(Markdown out, Survey.Table table) {
    this.out = out;
    this.table = table;
    this.lineage = new Lineage(table.steps());
    this.sampled = !table.input().isEmpty();
  }

  void write() {
    out.heading(3, table.name().equals("*") ? "Every table" : out.text(table.name()));
    List<String> facts = new ArrayList<>();
    if (!table.destination().equals(table.name())) {
      facts.add("Goes to " + out.code(table.destination()) + ".");
    }
    if (!table.key().isEmpty() && !table.key().contains("")) {
      facts.add("The key is " + out.codes(table.key()) + ".");
    }
    table.steps().forEach(step -> rowRules(step.rule(), facts));
    out.list(facts);
    collect();
    List<String> order = List.copyOf(table.input().keySet());
    lines.sort(
        Comparator.comparingInt(
            line ->
                line.sources().isEmpty() || !order.contains(line.sources().get(0))
                    ? order.size()
                    : order.indexOf(line.sources().get(0))));
    if (!lines.isEmpty()) {
      out.table(
          List.of("Source column", "Source type", "Rule", "Destination column", "Destination type"),
          lines.stream().distinct().map(this::cells).toList());
    }
    if (!sampled) {
      boolean dropsOthers =
          table.steps().stream()
              .map(BoundRule::rule)
              .anyMatch(
                  rule ->
                      rule.options().containsKey("keep")
                          || (rule.transform().equals("MapColumns")
                              && !"keep".equals(rule.options().get("unmapped"))));
      out.paragraph(
          (dropsOthers ? "Other columns are dropped." : "Other columns pass unchanged.")
              + " No sample row of this table was kept, so types are not known.");
    }
  }

  private List<String> cells(Line line) {
    String types =
        line.sources().stream()
            .map(source -> table.input().getOrDefault(source, ""))
            .filter(type -> !type.isEmpty())
            .collect(joining(", "));
    return List.of(
        out.codes(line.sources()),
        out.text(types),
        line.rule(),
        line.destination(),
        out.text(line.type()));
  }

  private void rowRules(Rule rule, List<String> facts) {
    Map<String, String> options = rule.options();
    if (rule.transform().equals("FilterRows")) {
      facts.add("Only rows where " + out.code(Wording.condition(rule)) + " are kept.");
    }
    if (rule.transform().equals("ValidateRows")) {
      Stream.ofNullable(options.get("required"))
          .forEach(columns -> facts.add("These must not be null: " + out.code(columns) + "."));
      Stream.ofNullable(options.get("check"))
          .forEach(check -> facts.add("Every row must satisfy " + out.code(check) + "."));
    }
  }

  private void collect() {
    table.output().forEach((name, type) -> add(name, type));
    lineage.written().keySet().stream()
        .filter(
            name ->
                !table.output().containsKey(name) && (!sampled || isInside(name, table.output())))
        .forEach(name -> add(name, ""));
    lineage
        .dropped()
        .forEach(
            (name, trail) -> {
              boolean flattened =
                  trail
                      .effects()
                      .get(trail.effects().size() - 1)
                      .rule()
                      .transform()
                      .equals("FlattenJson");
              if (!flattened
                  && (!sampled
                      || trail.sources().stream()
                          .anyMatch(source -> isInside(source, table.input())))) {
                lines.add(new Line(List.copyOf(trail.sources()), rule(trail), NOWHERE, ""));
              }
            });
    Set<String> shown =
        lines.stream().flatMap(line -> line.sources().stream()).collect(Collectors.toSet());
    table.input().keySet().stream()
        .filter(name -> !shown.contains(name))
        .forEach(name -> lines.add(new Line(List.of(name), "Replaced or removed", NOWHERE, "")));
    if (!sampled) {
      table.steps().forEach(step -> patterns(step.rule()));
    }
  }

  private static boolean isInside(String path, Map<String, String> columns) {
    return columns.keySet().stream().anyMatch(column -> Lineage.isWithin(path, column));
  }

  private void add(String name, String type) {
    Trail trail = lineage.trail(name);
    boolean foreign =
        sampled
            && trail.effects().isEmpty()
            && (!table.input().containsKey(name) || lineage.isGone(name));
    lines.add(
        foreign
            ? new Line(List.of(), "Added by " + others(), out.code(name), type)
            : new Line(
                List.copyOf(trail.sources()),
                trail.effects().isEmpty() ? untouched() : rule(trail),
                out.code(name),
                type));
  }

  private String untouched() {
    return others().isEmpty() ? "One to one" : "One to one, unless " + others() + " changes it";
  }

  /** The transforms on the way that are not Rowsmith's, and whose effects are not known. */
  private String others() {
    return out.text(
        table.passes().stream()
            .map(pass -> pass.stage().link())
            .filter(link -> link.type() == null && !link.simpleName().matches("Filter|\\w*Router"))
            .map(TransformConfig::title)
            .collect(joining(" or ")));
  }

  private String rule(Trail trail) {
    return trail.effects().stream().map(this::rule).collect(joining(", then "));
  }

  private String rule(Effect effect) {
    Rule rule = effect.rule();
    if (effect.action() == Effect.Action.DROP) {
      return rule.transform().equals("MapColumns") ? "Not mapped" : "Drop";
    }
    if (rule.transform().equals("RenameColumns") && effect.action() == Effect.Action.MAP) {
      return "One to one";
    }
    String how = Wording.how(effect);
    return Kinds.of(rule.transform()) + (how.isEmpty() ? "" : " " + out.code(how)) + onlyIf(effect);
  }

  /** Without a schema, a rule that selects by type meets every column, and judges each value. */
  private String onlyIf(Effect effect) {
    if (!table.schemaless() || !DryBinding.selectsByType(effect.rule())) {
      return "";
    }
    List<String> selectors =
        selectors(effect.rule()).stream().map(item -> ColumnList.split(item, ':').get(0)).toList();
    return selectors.isEmpty() || selectors.stream().anyMatch(effect.sources()::contains)
        ? ""
        : " if it matches " + selectors.stream().map(out::code).collect(joining(" or "));
  }

  /** The items of the rule's list of columns or casts. */
  private static List<String> selectors(Rule rule) {
    Map<String, String> options = rule.options();
    String unnamed = rule.transform().equals("CleanseText") ? "type(string)" : "";
    return ColumnList.split(
            options.getOrDefault("columns", options.getOrDefault("casts", unnamed)), ',')
        .stream()
        .filter(item -> !item.isEmpty())
        .toList();
  }

  /** Without a sample, columns that a pattern selects or a document holds can only be described. */
  private void patterns(Rule rule) {
    Map<String, String> options = rule.options();
    String described = rule(new Effect(rule, Effect.Action.CHANGE, List.of(), ""));
    for (String item : selectors(rule)) {
      String selector = ColumnList.split(item, ':').get(0);
      boolean inferred =
          rule.transform().equals("FlattenJson")
              && options.getOrDefault("keys", "infer").equals("infer");
      if (!selector.isEmpty() && (inferred || ColumnList.parse(selector).single() == null)) {
        String destination =
            rule.transform().equals("DropColumns")
                ? NOWHERE
                : inferred ? "(one for each key)" : "(the same)";
        lines.add(
            new Line(
                List.of(options.containsKey("casts") ? item : selector),
                described,
                destination,
                ""));
      }
    }
    Stream.ofNullable(options.get("keep"))
        .flatMap(keep -> ColumnList.split(keep, ',').stream())
        .filter(item -> !item.isEmpty())
        .forEach(this::kept);
  }

  /** A kept column that some rule changes has its line already. */
  private void kept(String item) {
    ColumnPath path = ColumnList.parse(item).single();
    if (path == null) {
      lines.add(new Line(List.of(item), "Keep, with the other rules here", "(the same)", ""));
    } else if (lineage.trail(path.toString()).effects().isEmpty()
        && !lineage.isGone(path.toString())) {
      lines.add(new Line(List.of(item), "Keep", out.code(item), ""));
    }
  }
}
