package io.rowsmith.bind.scope;

import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The checks that wait for the last rule of a plan, and what they need to know of the others. */
public final class FinalChecks {
  private final List<Consumer<Columns>> checks = new ArrayList<>();

  /** For each path, the position of the last rule that wrote or dropped it. */
  private final Map<String, Integer> lastEdits = new HashMap<>();

  private final IdentityHashMap<Columns, Map<String, List<String>>> namesByFold =
      new IdentityHashMap<>();
  private int position;

  FinalChecks() {}

  void add(Consumer<Columns> check) {
    checks.add(check);
  }

  /** Takes in what a rule has done to the row, and moves on to the next rule. */
  public void follow(Rule rule, List<Effect> effects) {
    ColumnList reads = rule.step().reads();
    Set<String> named =
        reads.named().stream().map(ColumnPath::toString).collect(Collectors.toSet());
    for (Effect effect : effects) {
      // A convention renames every column, which does not show that anyone has thought of this one.
      if (effect.action() == Effect.Action.RENAME
          && !named.contains(effect.moved())
          && !reads.mayReach(effect.moved().split("\\.", 2)[0])) {
        lastEdits.put(effect.target(), lastEdits.getOrDefault(effect.moved(), -1));
        continue;
      }
      effect.edited().forEach(path -> lastEdits.put(path, position));
    }
    position++;
  }

  /** Tells, once the plan is complete, the paths that the current rule or a later one edits. */
  Predicate<String> edited() {
    int first = position;
    return path -> lastEdits.getOrDefault(path, -1) >= first;
  }

  /** For a check: the columns of a struct that differ from a name only in case or underscores. */
  List<String> spellingsIn(Columns columns, String name) {
    return namesByFold
        .computeIfAbsent(
            columns,
            first -> columns.names().stream().collect(Collectors.groupingBy(Suggestions::fold)))
        .getOrDefault(Suggestions.fold(name), List.of());
  }

  /** Judges the row as the last rule has left it. Throws a {@link RuleFailure}. */
  public void check(Columns row) {
    checks.forEach(check -> check.accept(row));
    checks.clear();
    namesByFold.clear();
  }
}
