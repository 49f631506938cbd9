package io.rowsmith.plan;

import java.util.function.Predicate;

/**
 * Drops the records whose key fails a condition. A row's key never changes, so such a row was never
 * in the filtered copy.
 *
 * @param isWhole whether no other part of the filter is left to judge the row
 * @param mayMisread tells the keys that look like hashes, if the condition is meant for raw values
 */
public record KeyFilter(Condition condition, boolean isWhole, Predicate<Frame> mayMisread)
    implements Operation {
  @Override
  public void run(Event event) {
    Frame key = event.key;
    // Only a row's schema says that a column is hashed, and a tombstone that passes does no harm.
    if (key != null && event.rowFit != RowFit.FITS && mayMisread.test(key)) {
      return;
    }
    if (key != null
        && ((isWhole && event.after != null)
            ? !condition.holds(key)
            : Boolean.FALSE.equals(condition.tryHolds(key)))) {
      event.drop(condition.site().rule());
    }
  }
}
