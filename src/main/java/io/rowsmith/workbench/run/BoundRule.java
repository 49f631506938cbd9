package io.rowsmith.workbench.run;

import io.rowsmith.rule.Effect;
import io.rowsmith.rule.MappedColumn;
import io.rowsmith.rule.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule as it is bound to one table.
 *
 * @param written the rules of the configuration that it carries out; several if they were merged
 */
public record BoundRule(Rule rule, List<WrittenRule> written, List<Effect> effects) {

  /** Whether the other is this rule or, in a MapColumns, one of its entries. */
  @SuppressWarnings("ReferenceEquality")
  public boolean owns(@Nullable Rule other) {
    return rule == other || entries(rule).stream().anyMatch(entry -> entry.rule() == other);
  }

  /** The entries of a MapColumns rule; none for any other. */
  public static List<MappedColumn> entries(Rule rule) {
    return rule.step().entries();
  }
}
