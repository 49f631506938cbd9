package io.rowsmith.bind.guard;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.NearMisses;
import io.rowsmith.bind.scope.PlanDraft;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.RowFit;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.RuleTrait;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a key that holds what a hiding rule nearly names. A column is normally missing from the
 * key, so only a row can tell whether the rule meant another one.
 *
 * @param row the row as the rule finds it, or null for a tombstone and for a soft delete that holds
 *     only its key
 */
public record KeyMisses(PlanDraft draft, Rule rule, @Nullable Columns row) {
  private static final int SHORTEST_WITH_SLIPS = 3;

  /**
   * Checks the key ahead of the rule.
   *
   * @param key null if it is a single value that the rule has no name for
   */
  public void check(@Nullable Columns key, boolean isValue) {
    ColumnList hidden = rule.step().hides();
    if (hidden.isEmpty()) {
      return;
    }
    if (isValue && row == null) {
      refuseTombstone(
          "the rule did not fit the row before this tombstone, whose key may hold the same value. Mend the error of that row",
          false);
    }
    if (key == null) {
      return;
    }
    Predicate<String> spelt = NearMisses.spellings(hidden);
    boolean overwrites = !rule.is(RuleTrait.MAY_ONLY_ADD) || rule.policy().allowKeyChanges();
    for (String name : key.names()) {
      if (hidden.selectsWhole(name) || ConnectorFields.includes(name)) {
        continue;
      }
      String reason =
          "the key has the column '"
              + name
              + "', which the rule nearly names and would leave as it is."
              + " If it is meant, list it. If not, set apply.to=value";
      if (spelt.test(name)) {
        if (row == null) {
          refuseTombstone(reason, overwrites);
        } else if (overwrites) {
          refuseUnlessInRow(row, name, reason);
        }
      } else if (row == null && !rule.policy().ignoreMissing() && isSlip(name)) {
        // A key column cannot be dropped, so a drop is more likely meant for a column beside it.
        refuseTombstone(
            reason,
            overwrites && !rule.is(RuleTrait.ONLY_DROPS) && name.length() >= SHORTEST_WITH_SLIPS);
      }
    }
  }

  private boolean isSlip(String name) {
    return rule.step().hides().named().stream()
        .anyMatch(path -> Suggestions.isNearMiss(path.toString(), name));
  }

  /** It fails after a row that the rules did not fit and, if the miss is likely, before any row. */
  private void refuseTombstone(String reason, boolean isLikely) {
    RuleFailure failure = new RuleFailure(rule, "", new BindFault(reason));
    draft.add(
        event -> {
          if (event.key != null
              && (event.rowFit == RowFit.MISFITS || (isLikely && event.rowFit == RowFit.UNKNOWN))) {
            throw failure;
          }
        });
  }

  /** Where the row has the column too, the checks on the row decide. */
  private void refuseUnlessInRow(Columns columns, String name, String reason) {
    Column column = columns.get(name);
    if (column == null) {
      throw new BindFault(reason);
    }
    if (columns.isOpen()) {
      RuleFailure failure = new RuleFailure(rule, "", new BindFault(reason));
      draft.add(
          event -> {
            Frame image = event.after != null ? event.after : event.before;
            if (image != null && Frame.isAbsent(column.cell().get(image))) {
              throw failure;
            }
          });
    }
  }
}
