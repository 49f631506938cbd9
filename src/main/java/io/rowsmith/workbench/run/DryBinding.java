package io.rowsmith.workbench.run;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The way that a table's records would take through a chain, as far as it is known without any. */
public final class DryBinding {
  private DryBinding() {}

  /** Patterns are matched against the columns that other rules name. */
  public static List<Result.Pass> of(Chain chain, String table) {
    return of(chain, table, namedColumns(chain, table));
  }

  /** The input's top-level columns that the table's rules name, or name a part of. */
  public static List<String> namedColumns(Chain chain, String table) {
    List<BoundRule> steps = steps(of(chain, table, List.of()));
    Lineage lineage = BoundRule.lineage(steps);
    Stream<String> read =
        steps.stream()
            .flatMap(step -> step.effects().stream())
            .flatMap(effect -> lineage.readBy(effect).sources().stream());
    Stream<String> kept =
        steps.stream()
            .filter(step -> step.rule().is(RuleTrait.DROPS_OTHERS))
            .flatMap(step -> step.rule().step().reads().named().stream())
            .map(Object::toString)
            .filter(name -> !lineage.written().containsKey(name));
    return Stream.concat(read, kept)
        .map(path -> ColumnPath.unquoted(path).join(0, 1))
        .distinct()
        .toList();
  }

  public static List<BoundRule> steps(List<Result.Pass> passes) {
    return passes.stream().flatMap(pass -> pass.steps().stream()).toList();
  }

  /** The rules that a table which no rule names would meet. */
  public static List<BoundRule> ofOtherTables(Chain chain) {
    return steps(of(chain, "", List.of()));
  }

  /**
   * The way of rows that have these columns. Rules are bound one at a time, so that one that needs
   * a schema does not hide those after it.
   */
  public static List<Result.Pass> of(Chain chain, String table, List<String> inputs) {
    List<Result.Pass> passes = new ArrayList<>();
    Lineage lineage = new Lineage(Set.copyOf(inputs));
    for (RunningTransform transform : chain.transforms()) {
      List<BoundRule> bound = new ArrayList<>();
      for (Rule rule : transform.recorder().ask(program -> program.rulesFor(TableName.of(table)))) {
        List<String> present = columnsAfter(inputs, lineage);
        boolean judgesSources = rule.is(RuleTrait.DROPS_UNLISTED_COLUMNS);
        List<String> columns = judgesSources ? inputs : present;
        BoundRule alone =
            transform
                .recorder()
                .bind(rule, table, rule.step().reads().selectsByType() ? List.of() : columns);
        BoundRule step = judgesSources ? underPresentNames(alone, present, lineage) : alone;
        lineage.follow(step.effects());
        bound.add(step);
      }
      passes.add(new Result.Pass(transform, bound));
    }
    return passes;
  }

  /** The top-level columns that a row with these has after the rules that were followed. */
  public static List<String> columnsAfter(List<String> inputs, Lineage lineage) {
    return Stream.concat(
            inputs.stream().filter(name -> !lineage.isGone(name)),
            lineage.written().keySet().stream().filter(name -> !lineage.isField(name)))
        .distinct()
        .toList();
  }

  /** Unlisted columns go by the source's names, and no column that a rule has added is one. */
  private static BoundRule underPresentNames(
      BoundRule drop, List<String> present, Lineage lineage) {
    List<Effect> effects = new ArrayList<>();
    for (Effect effect : drop.effects()) {
      for (String name : present) {
        Lineage.Trail trail = lineage.trail(name);
        if (trail.sources().equals(Set.copyOf(effect.sources()))
            && trail.effects().stream()
                .noneMatch(earlier -> earlier.action() == Effect.Action.ADD)) {
          effects.add(new Effect(effect.rule(), effect.action(), List.of(name), effect.target()));
        }
      }
    }
    return new BoundRule(drop.rule(), drop.written(), effects);
  }
}
