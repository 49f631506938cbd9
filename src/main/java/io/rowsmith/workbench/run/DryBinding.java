package io.rowsmith.workbench.run;

import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The way that a table's records would take through a chain, as far as it is known without any. */
public final class DryBinding {
  private DryBinding() {}

  /** Patterns are matched against the columns that other rules name. */
  public static List<Result.Pass> of(Chain chain, String table) {
    List<BoundRule> steps = steps(passes(chain, table, List.of()));
    Lineage lineage = new Lineage(steps);
    Stream<String> read =
        steps.stream()
            .flatMap(step -> step.effects().stream())
            .flatMap(effect -> lineage.readBy(effect).sources().stream());
    Stream<String> kept =
        steps.stream()
            .flatMap(step -> Stream.ofNullable(step.rule().options().get("keep")))
            .flatMap(keep -> ColumnList.parse(keep).named().stream())
            .map(Object::toString)
            .filter(name -> !lineage.written().containsKey(name));
    return passes(chain, table, Stream.concat(read, kept).distinct().toList());
  }

  public static List<BoundRule> steps(List<Result.Pass> passes) {
    return passes.stream().flatMap(pass -> pass.steps().stream()).toList();
  }

  /** The rules that a table which no rule names would meet. */
  public static List<BoundRule> ofOtherTables(Chain chain) {
    return steps(passes(chain, "", List.of()));
  }

  /**
   * Rules are bound one at a time, so that one that needs a schema does not hide those after it.
   */
  private static List<Result.Pass> passes(Chain chain, String table, List<String> inputs) {
    List<Result.Pass> passes = new ArrayList<>();
    List<BoundRule> earlier = new ArrayList<>();
    for (RunningTransform stage : chain.stages()) {
      int start = earlier.size();
      for (Rule rule : stage.watch().rulesFor(table)) {
        Lineage lineage = new Lineage(earlier);
        List<String> present =
            Stream.concat(
                    inputs.stream().filter(name -> !lineage.isGone(name)),
                    lineage.written().keySet().stream())
                .distinct()
                .toList();
        earlier.add(stage.watch().bind(rule, table, selectsByType(rule) ? List.of() : present));
      }
      passes.add(new Result.Pass(stage, List.copyOf(earlier.subList(start, earlier.size()))));
    }
    return passes;
  }

  /** Whether only a schema or a record can tell which columns the rule takes. */
  public static boolean selectsByType(Rule rule) {
    Map<String, String> options = rule.options();
    return (rule.transform().equals("CleanseText") && !options.containsKey("columns"))
        || Stream.of("columns", "casts", "keep")
            .anyMatch(
                option ->
                    options.getOrDefault(option, "").toLowerCase(Locale.ROOT).contains("type("));
  }
}
