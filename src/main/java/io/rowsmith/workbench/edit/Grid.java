package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNull;

import io.rowsmith.pipeline.editing.RuleSite;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.Lineage.Trail;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.scan.ColumnFinding;
import io.rowsmith.workbench.scan.ScanReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's columns, each with its rules and with what becomes of it. */
public final class Grid {

  private final EditedTable table;
  private final List<BoundRule> steps;
  private final Lineage lineage;
  private final Map<String, @Nullable Object> input;
  private final Map<String, @Nullable Object> output;
  private final ColumnNode outputs = ColumnNode.root();

  /** The next four are by the path of the source's column. */
  private final Map<String, ColumnNode> sources = new LinkedHashMap<>();

  private final Map<String, List<GridTarget>> targets = new HashMap<>();
  private final Map<String, Set<String>> rules = new HashMap<>();

  private final Map<String, List<String>> successors = new HashMap<>();

  private final List<GridTarget> made = new ArrayList<>();

  /**
   * One line of the grid.
   *
   * @param name as a rule spells it; empty for a column that is made of several, or of none
   * @param parent the name of the column that it is a part of
   * @param rules the ids of the {@link RuleSite}s that read or change it, in order
   */
  public record GridColumn(
      String name,
      String label,
      int depth,
      @Nullable String parent,
      String type,
      boolean key,
      @Nullable String sample,
      @Nullable PersonalMark personal,
      List<String> rules,
      List<GridTarget> targets,
      boolean dropped) {}

  /** A column of the output, with the rules that made it. Its label has no backticks. */
  public record GridTarget(
      String name, String label, String type, @Nullable String result, List<String> rules) {}

  /**
   * Why a column looks personal.
   *
   * @param hidden whether the rules keep its values out of the output already
   * @param reviewed whether the file says that it may pass in the clear
   * @param hiding the key of the rule that would hide it
   */
  public record PersonalMark(
      String kind, String reason, boolean hidden, boolean reviewed, String hiding) {}

  /** The values are those of one row, or of none if its index is negative. */
  Grid(EditedTable table, int row) {
    this.table = table;
    this.steps = table.steps();
    this.input = row < 0 ? new HashMap<>() : table.sample().record(row).view().row();
    this.lineage = BoundRule.lineage(steps, input.keySet());
    this.output = row < 0 ? new HashMap<>() : study(table.result(row), true);
    table.sample().columns().parts().forEach(column -> sources.putIfAbsent(column.path, column));
    table.studied().forEach(result -> study(result, false));
    readRules();
    if (outputs.memberKeys().isEmpty()) {
      // No row came through, so only the rules tell what the output would be.
      Stream.concat(
              sources.values().stream()
                  .filter(column -> column.depth == 0 && !lineage.isGone(column.path))
                  .map(column -> column.path),
              lineage.written().keySet().stream())
          .forEach(outputs::member);
    }
    outputs.parts().forEach(this::arrives);
  }

  private Map<String, @Nullable Object> study(Result result, boolean always) {
    if (EditedTable.hasRow(result) && (always || outputs.memberKeys().isEmpty())) {
      outputs.declare(requireNonNull(result.output()));
    }
    Map<String, @Nullable Object> row = EditedTable.rowOf(result);
    outputs.add(row);
    return row;
  }

  /** A column that a rule names has a line even if no row has it, so that the rule is seen. */
  private void readRules() {
    ColumnNode named = ColumnNode.root();
    BiConsumer<String, String> add =
        (path, id) -> rules.computeIfAbsent(path, first -> new HashSet<>()).add(id);
    for (RuleSite site : table.sites()) {
      String path = site.isInColumns() ? table.pathOf(site) : null;
      if (path != null) {
        sources.computeIfAbsent(path, named::member);
        add.accept(path, site.id());
      }
    }
    for (BoundRule step : steps) {
      for (Effect effect : step.effects()) {
        String id = table.idOf(effect, steps, lineage);
        for (String path : id == null ? Set.<String>of() : lineage.readBy(effect).sources()) {
          if (table.results().isEmpty()) {
            sources.computeIfAbsent(path, named::member);
          }
          add.accept(path, requireNonNull(id));
        }
      }
    }
  }

  private void arrives(ColumnNode column) {
    Trail trail = lineage.trail(column.path);
    ColumnNode outer = column.outer();
    if (outer != null && !trail.isUnchanged() && trail.equals(lineage.trail(outer.path))) {
      return;
    }
    GridTarget target =
        new GridTarget(
            column.name,
            column.path,
            column.type(),
            NamedText.briefly(column.valueIn(output)),
            trail.effects().stream()
                .flatMap(effect -> Stream.ofNullable(table.idOf(effect, steps, lineage)))
                .distinct()
                .toList());

    String source = trail.sources().size() == 1 ? spreadFrom(trail) : null;
    if (source != null && sources.containsKey(source)) {
      targets.computeIfAbsent(source, first -> new ArrayList<>()).add(target);
      if (outer == null) {
        successors
            .computeIfAbsent(
                top(requireNonNull(sources.get(source))).path, first -> new ArrayList<>())
            .add(column.path);
      }

    } else if (outer == null || !trail.effects().isEmpty()) {
      made.add(target);
    }
  }

  private static ColumnNode top(ColumnNode column) {
    ColumnNode outer = column.outer();
    return outer == null ? column : top(outer);
  }

  /** The trail's one source or, if that was flattened, the part of it that the column holds. */
  private String spreadFrom(Trail trail) {
    String source = trail.sources().iterator().next();
    ColumnNode whole = sources.get(source);
    for (Effect effect : trail.effects()) {
      if (whole != null
          && effect.rule().is(RuleTrait.SPREADS)
          && effect.target().startsWith(effect.sources().get(0))) {
        String wanted = words(source + effect.target().substring(effect.sources().get(0).length()));
        return whole.parts().stream()
            .map(part -> part.path)
            .filter(path -> words(path).equals(wanted))
            .findFirst()
            .orElse(source);
      }
    }
    return source;
  }

  private static String words(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}]", "_");
  }

  /** The input's own columns, each followed by those of the output that are made of it. */
  List<String> columnOrder() {
    Set<String> inputs = table.sample().columns().memberKeys();
    Set<String> order = new LinkedHashSet<>();
    for (String column : inputs) {
      order.add(column);
      successors.getOrDefault(column, List.of()).stream()
          .filter(name -> !inputs.contains(name))
          .forEach(order::add);
    }
    order.addAll(outputs.memberKeys());
    return List.copyOf(order);
  }

  List<GridColumn> columns() {
    Map<String, ScanReport.PersonalColumn> personal = new HashMap<>();
    table.personal().forEach(found -> personal.put(found.finding().path(), found));
    Map<String, Integer> order = new HashMap<>();
    table.sites().forEach(site -> order.put(site.id(), order.size()));
    List<GridColumn> columns = new ArrayList<>();
    for (ColumnNode column : sources.values()) {
      ColumnNode outer = column.outer();
      ScanReport.PersonalColumn finding = personal.get(column.path);
      columns.add(
          new GridColumn(
              column.name,
              column.label(),
              column.depth,
              outer == null ? null : outer.name,
              column.type(),
              table.sample().key().contains(column.path),
              NamedText.briefly(column.valueIn(input)),
              finding == null ? null : mark(finding),
              rules.getOrDefault(column.path, Set.of()).stream()
                  .sorted(Comparator.comparing(id -> order.getOrDefault(id, 0)))
                  .toList(),
              targets.getOrDefault(column.path, List.of()),
              isDropped(column)));
    }
    for (GridTarget target : made) {
      columns.add(
          new GridColumn(
              "", "", 0, null, "", false, null, null, target.rules(), List.of(target), false));
    }
    return columns;
  }

  private boolean isDropped(ColumnNode column) {
    ColumnNode outer = column.outer();
    boolean arrives =
        Stream.concat(Stream.of(column), column.parts().stream())
            .anyMatch(part -> targets.containsKey(part.path));
    return !arrives
        && (lineage.isGone(column.path)
            || (outer != null && (lineage.isGone(outer.path) || isDropped(outer))));
  }

  private static PersonalMark mark(ScanReport.PersonalColumn found) {
    ColumnFinding finding = found.finding();
    return new PersonalMark(
        finding.kind().label(),
        finding.reason(),
        found.protection() == ScanReport.Protection.HIDDEN,
        found.protection() == ScanReport.Protection.REVIEWED,
        finding.treatment().name().toLowerCase(Locale.ROOT));
  }
}
