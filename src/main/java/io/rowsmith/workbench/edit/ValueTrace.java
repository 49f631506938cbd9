package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.pipeline.editing.Outline;
import io.rowsmith.pipeline.editing.RuleSite;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Lineage;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one value of the output came to be: what was read, and the value after each rule. */
public record ValueTrace(List<NamedText> sources, List<TraceStep> steps, @Nullable String result) {
  /**
   * One rule on the way.
   *
   * @param rule the id of its {@link RuleSite}
   * @param column what the value is called after it
   * @param known false if the record did not get past it
   */
  public record TraceStep(
      @Nullable String rule,
      String name,
      String how,
      int line,
      String column,
      @Nullable String value,
      boolean known) {}

  /** The column is one of the output's or, if that has none of the name, one that was dropped. */
  public static ValueTrace of(EditedTable table, int row, String column) {
    Result result = table.result(row);
    List<BoundRule> bound = result.steps();
    Map<String, @Nullable Object> input = table.sample().record(row).view().row();
    Lineage lineage = BoundRule.lineage(bound, input.keySet());
    Map<String, @Nullable Object> output = EditedTable.rowOf(result);
    String path =
        output.containsKey(column) ? column : requireNonNullElse(Outline.pathOf(column), column);
    Lineage.Trail trail =
        Stream.concat(lineage.dropped().stream(), lineage.written().values().stream())
            .filter(other -> lineage.isGone(path) && other.sources().contains(path))
            .findFirst()
            .orElseGet(() -> lineage.trail(path));
    List<TraceStep> steps = new ArrayList<>();
    for (Effect effect : withParts(trail, path, lineage, bound)) {
      int reached = 0;
      while (!bound.get(reached).owns(effect.rule())) {
        reached++;
      }
      Optional<Map<String, @Nullable Object>> after =
          new FirstRules(bound.subList(0, reached + 1)).rowOf(result.input());
      // A rename or a change of the column around a part moves that part with it.
      String name = ColumnPath.isWithin(path, effect.target()) ? path : effect.target();
      String id = table.idOf(effect, bound, lineage);
      RuleSite site = table.site(id);
      steps.add(
          new TraceStep(
              id,
              effect.rule().kind(),
              effect.rule().step().how(effect),
              site == null ? effect.rule().location().line() : site.line(),
              name,
              after.isPresent() ? textAt(after.get(), name) : null,
              after.isPresent()));
    }
    return new ValueTrace(
        trail.sources().stream().map(name -> new NamedText(name, textAt(input, name))).toList(),
        steps.stream().distinct().toList(),
        textAt(output, path));
  }

  /** The effects on a column and on its parts, in the order in which they ran. */
  private static List<Effect> withParts(
      Lineage.Trail trail, String path, Lineage lineage, List<BoundRule> bound) {
    Set<Effect> own = Collections.newSetFromMap(new IdentityHashMap<>());
    own.addAll(trail.effects());
    lineage
        .written()
        .forEach(
            (part, made) ->
                own.addAll(ColumnPath.isWithin(part, path) ? made.effects() : List.of()));
    lineage.dropped().stream()
        .filter(
            gone ->
                trail.isUnchanged()
                    && gone.sources().stream()
                        .anyMatch(
                            part ->
                                trail.sources().stream()
                                    .anyMatch(
                                        source ->
                                            !part.equals(source)
                                                && ColumnPath.isWithin(part, source))))
        .forEach(gone -> own.addAll(gone.effects()));
    return bound.stream().flatMap(step -> step.effects().stream()).filter(own::contains).toList();
  }

  private static @Nullable String textAt(Map<String, @Nullable Object> row, String path) {
    ColumnNode columns = ColumnNode.root();
    columns.add(row);
    return NamedText.textOf(columns.find(path).map(column -> column.valueIn(row)).orElse(null));
  }
}
