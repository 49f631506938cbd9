package io.rowsmith.workbench.run;

import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.Rule;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rule as it is bound to one table.
 *
 * @param written the rules of the configuration that it carries out; several if they were merged
 */
public record BoundRule(Rule rule, List<WrittenRule> written, List<Effect> effects) {

  /** Whether the other is this rule or one of its entries. */
  @SuppressWarnings("ReferenceEquality")
  public boolean owns(@Nullable Rule other) {
    return rule == other || rule.step().entries().stream().anyMatch(entry -> entry.rule() == other);
  }

  /** Its name in the configuration, or the given one if the program has made it up itself. */
  public String nameOr(String otherwise) {
    return written.isEmpty() ? otherwise : written.get(0).name();
  }

  /** What these rules, one after another, do to each column. */
  public static Lineage lineage(List<BoundRule> steps) {
    return lineage(steps, Set.of());
  }

  /** The same for an input whose top-level columns are known. */
  public static Lineage lineage(List<BoundRule> steps, Set<String> inputs) {
    Lineage lineage = new Lineage(inputs);
    steps.forEach(step -> lineage.follow(step.effects()));
    return lineage;
  }
}
