package io.rowsmith.workbench.suite;

import static java.util.stream.Collectors.joining;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.Rule;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.run.WrittenRule;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which categories of case each rule of one configuration has. A case counts for the rule that
 * drops or fails its record or, if the record is kept, for each rule that reads a column that its
 * input names or leads to one that its expectation names.
 */
public final class Coverage {
  private final Map<String, Set<CaseCategory>> byRule = new LinkedHashMap<>();
  private final Set<String> tested = new HashSet<>();

  /** The verdicts are those of this chain. */
  public void add(Chain chain, List<CaseResult> verdicts) {
    for (WrittenRule rule : chain.rules()) {
      for (Rule part : rule.parts()) {
        byRule.putIfAbsent(rule.name(part), EnumSet.noneOf(CaseCategory.class));
      }
    }
    for (CaseResult verdict : verdicts) {
      for (String rule : rulesOf(verdict)) {
        tested.add(rule);
        CaseCategory category = verdict.testCase().category();
        if (category != null && byRule.containsKey(rule)) {
          byRule.get(rule).add(category);
        }
      }
    }
  }

  /** The names of the rules that a case counts for. */
  private static Set<String> rulesOf(CaseResult verdict) {
    Result result = verdict.result();
    Set<Rule> rules = Collections.newSetFromMap(new IdentityHashMap<>());
    if (result.decider() != null) {
      rules.add(result.decider());
    } else {
      Set<String> inputs = verdict.testCase().input().namedColumns(result.input());
      Set<String> outputs = verdict.testCase().expectation().namedColumns();
      Lineage lineage = BoundRule.lineage(result.steps());
      for (BoundRule step : result.steps()) {
        step.effects().stream()
            .filter(
                effect ->
                    touches(lineage.readBy(effect).sources(), inputs)
                        || (effect.action() == Effect.Action.DROP
                            && touches(effect.sources(), outputs)))
            .forEach(effect -> rules.add(effect.rule()));
      }
      for (String column : lineage.written().keySet()) {
        if (touches(List.of(column), outputs)) {
          lineage.trail(column).effects().forEach(effect -> rules.add(effect.rule()));
        }
      }
    }
    Set<String> names = new LinkedHashSet<>();
    for (BoundRule step : result.steps()) {
      for (WrittenRule written : step.written()) {
        boolean whole = written.rule().step().entries().isEmpty();
        written.parts().stream()
            .filter(part -> rules.contains(whole ? step.rule() : part))
            .forEach(part -> names.add(written.name(part)));
      }
    }
    return names;
  }

  private static boolean touches(Collection<String> paths, Set<String> columns) {
    return paths.stream()
        .anyMatch(path -> columns.stream().anyMatch(column -> ColumnPath.isWithin(path, column)));
  }

  /** For each rule that lacks any category, what it lacks. */
  public Map<String, String> gaps() {
    Map<String, String> gaps = new LinkedHashMap<>();
    byRule.forEach(
        (rule, categories) -> {
          String missing =
              Arrays.stream(CaseCategory.values())
                  .filter(category -> !categories.contains(category))
                  .map(CaseCategory::words)
                  .collect(joining(", "));
          if (!missing.isEmpty()) {
            gaps.put(rule, missing + (tested.contains(rule) ? "" : " (it has no case at all)"));
          }
        });
    return gaps;
  }

  /** How many rules have no case at all. */
  public long untested() {
    return byRule.keySet().stream().filter(rule -> !tested.contains(rule)).count();
  }
}
