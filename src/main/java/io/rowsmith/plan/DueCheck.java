package io.rowsmith.plan;

import io.rowsmith.rule.Rule;
import java.util.List;

/**
 * A check whose values are shown by an update that {@linkplain Event#showsOnlyChanges shows only
 * its changes}. No other check can be judged: the array items that such an update leaves out are
 * there as nulls.
 *
 * @param columns what the check reads, as its {@link ErrorSite} names it
 * @param indexes the changed item, by a subscript for each array on the check's path
 */
public record DueCheck(Rule rule, String columns, List<Integer> indexes) {
  /** Whether a check is to judge the frame of a row, or of an item in it. */
  public static boolean isDue(ErrorSite site, Frame frame) {
    return !frame.event.showsOnlyChanges
        || frame.event.dueChecks.stream()
            .anyMatch(
                due ->
                    due.rule.equals(site.rule())
                        && due.columns.equals(site.column())
                        && frame.isAt(due.indexes));
  }
}
