package io.rowsmith.pipeline;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.Location;
import io.rowsmith.error.Problems;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.OptionValue.OptionItem;
import io.rowsmith.option.Options;
import io.rowsmith.option.Shared;
import io.rowsmith.rule.Placement;
import io.rowsmith.rule.Rule;
import io.rowsmith.step.Lookups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Makes rules of clauses: one for each {@linkplain Clause#group group}. */
final class ClauseMerger {
  private final Options defaults;
  private final Shared shared;

  /** A step may remember what it has seen, so the same clauses always give the same rule. */
  private final Map<List<Clause>, Rule> built = new ConcurrentHashMap<>();

  ClauseMerger(Options defaults, Shared shared) {
    this.defaults = defaults;
    this.shared = shared;
  }

  /** The rules by their groups, in the order of the stages. Throws a fault with every problem. */
  Map<Clause.RuleGroup, Rule> merge(List<Clause> clauses) {
    Problems problems = new Problems();
    refuseRivals(clauses, problems);
    Map<Clause.RuleGroup, List<Clause>> groups = new LinkedHashMap<>();
    for (Clause clause : clauses.stream().sorted(Clause.ORDER).toList()) {
      groups.computeIfAbsent(clause.group(), group -> new ArrayList<>()).add(clause);
    }
    Map<Clause.RuleGroup, Rule> rules = new LinkedHashMap<>();
    groups.forEach(
        (key, group) ->
            problems.check(() -> rules.put(key, built.computeIfAbsent(group, this::rule))));
    problems.throwIfAny();
    return rules;
  }

  private Rule rule(List<Clause> group) {
    Clause first = group.get(0);
    Map<String, OptionValue> own = new LinkedHashMap<>();
    if (first.item() != null) {
      Map<List<String>, OptionItem> distinct = new LinkedHashMap<>();
      for (Clause clause : group) {
        OptionItem item = requireNonNull(clause.item());
        distinct.putIfAbsent(Arrays.asList(item.left(), item.right()), item);
      }
      own.put(first.stage().option, OptionValue.of(List.copyOf(distinct.values())));
    }
    own.putAll(Lookups.expand(first.type(), first.options(), shared));
    Location place = first.place().location();
    return first
        .type()
        .rule(defaults.inner(first.type(), own, shared, place))
        .at(place, new Placement.InPipeline(group.size() - 1, false, Set.of()));
  }

  /** Clauses with different options become separate rules, which would each change the column. */
  private static void refuseRivals(List<Clause> clauses, Problems problems) {
    Map<List<Object>, Clause> byColumn = new HashMap<>();
    for (Clause clause : clauses) {
      boolean casts = clause.stage() == Stage.CAST;
      Clause rival =
          casts || clause.concealsInPlace()
              ? byColumn.put(List.of(clause.turn(), clause.column()), clause)
              : null;
      if (rival != null && rival.stage() != clause.stage()) {
        problems.add(
            clause
                .place()
                .fault(
                    "'"
                        + clause.column()
                        + "' is both hashed and encrypted, so it could never be read back. Keep one, or give one of them a 'target'"));
      } else if (rival != null
          && !rival.optionTexts().equals(clause.optionTexts())
          && !(casts && Objects.equals(rival.place().text(), clause.place().text()))) {
        problems.add(
            clause
                .place()
                .fault(
                    "'"
                        + clause.column()
                        + (casts
                            ? "' is cast"
                            : clause.stage() == Stage.HASH ? "' is hashed" : "' is encrypted")
                        + " another way on line "
                        + rival.place().line()
                        + ". Keep one"));
      }
    }
  }
}
