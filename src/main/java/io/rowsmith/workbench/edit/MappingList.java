package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNull;

import io.rowsmith.document.Document;
import io.rowsmith.document.DocumentWriter;
import io.rowsmith.pipeline.editing.Outline;
import io.rowsmith.pipeline.editing.RuleSite;
import io.rowsmith.rule.Effect;
import io.rowsmith.step.Lookups;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table's rules as the list that MapColumns takes. MapColumns drops what its list leaves out, so
 * a column whose rules do not fit into one entry is left out rather than passed on without them.
 *
 * @param notes what the list cannot hold
 */
public record MappingList(String text, List<String> notes) {
  public static MappingList of(EditedTable table) {
    List<RuleSite> sites = table.sites();
    if (sites.size() > 1 && sites.stream().skip(1).allMatch(site -> site.parent() != null)) {
      List<Object> list = Document.below(sites.get(0).path(), Outline.MAPPINGS);
      List<String> others =
          sites.get(0).options().keySet().stream()
              .map(String::valueOf)
              .filter(option -> !option.equals(Outline.TYPE) && !option.equals(Outline.MAPPINGS))
              .map(option -> "the list has no place for '" + option + "'. Set it on the transform")
              .toList();
      return new MappingList(DocumentWriter.json(requireNonNull(written(table, list))), others);
    }
    List<Object> entries = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    Set<String> used = new HashSet<>();
    for (Grid.GridColumn column : new Grid(table, -1).columns()) {
      if (column.dropped() && column.depth() == 0) {
        used.addAll(column.rules());
      }
      for (Grid.GridTarget target :
          column.depth() == 0 ? column.targets() : List.<Grid.GridTarget>of()) {
        Map<String, @Nullable Object> entry = entry(table, column, target);
        if (entry != null) {
          entries.add(entry);
          used.addAll(target.rules());
        } else {
          notes.add(
              "'" + target.name() + "' is left out, because its rules do not fit into one mapping");
        }
      }
    }
    for (RuleSite site : sites) {
      if (!used.contains(site.id()) && !site.options().containsKey(Outline.MAPPINGS)) {
        notes.add(
            "the list does not hold the rule on line " + site.line() + " (" + site.type() + ")");
      }
    }
    return new MappingList(DocumentWriter.json(entries), notes);
  }

  private static @Nullable Object written(EditedTable table, List<?> path) {
    Document value = table.trial().outline().root().find(path);
    return value == null ? null : value.editable();
  }

  /** Null unless the column is renamed, or meets one rule, or both. */
  private static @Nullable Map<String, @Nullable Object> entry(
      EditedTable table, Grid.GridColumn column, Grid.GridTarget target) {
    List<RuleSite> all = target.rules().stream().map(id -> requireNonNull(table.site(id))).toList();
    List<RuleSite> changes = all.stream().filter(site -> !site.onlyRenames()).toList();
    if (changes.size() > 1 || hasRulesInside(table, column)) {
      return null;
    }
    Map<String, @Nullable Object> entry = new LinkedHashMap<>();
    if (!column.name().isEmpty()) {
      entry.put(Outline.SOURCE, column.name());
    }
    entry.put("target", target.name());
    if (changes.isEmpty()) {
      return entry;
    }
    RuleSite site = changes.get(0);
    String type = site.mappingType();
    boolean readsNames = "expression".equals(type) || "python".equals(type);
    if (type == null || (readsNames && !all.get(0).equals(site))) {
      return null;
    }
    entry.put(Outline.TYPE, type);
    Map<Object, @Nullable Object> args = args(table, site, target);
    if (!args.isEmpty()) {
      entry.put("args", args);
    }
    return entry;
  }

  private static boolean hasRulesInside(EditedTable table, Grid.GridColumn column) {
    String path = Outline.pathOf(column.name());
    return path != null
        && table.steps().stream()
            .flatMap(step -> step.effects().stream())
            .filter(effect -> effect.action() != Effect.Action.FILTER)
            .flatMap(effect -> effect.sources().stream())
            .anyMatch(source -> source.startsWith(path + ".") || source.startsWith(path + "["));
  }

  private static Map<Object, @Nullable Object> args(
      EditedTable table, RuleSite site, Grid.GridTarget target) {
    Object value =
        written(table, site.parent() == null ? site.path() : Document.below(site.path(), "args"));
    Map<Object, @Nullable Object> args = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> options) {
      if (options.get(Lookups.KEY) instanceof String name
          && written(table, List.of("lookups", name)) instanceof Map<?, ?> lookup) {
        args.putAll(lookup);
      }
      args.putAll(options);
      if (site.parent() == null) {
        List.of(Outline.TYPE, Outline.COLUMNS, "target", Outline.TABLES, Lookups.KEY)
            .forEach(args::remove);
      }
      if (site.parent() == null && args.remove("casts") != null) {
        args.put(Outline.TYPE, target.type());
      }
    } else if ("expression".equals(site.mappingType())) {
      args.put("expression", value);
    } else if ("cast".equals(site.mappingType())) {
      args.put(Outline.TYPE, value);
      Object narrowing = written(table, Document.below(site.path().subList(0, 4), "narrowing"));
      args.compute("narrowing", (name, none) -> narrowing);
    }
    return args;
  }
}
