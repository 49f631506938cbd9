package io.rowsmith.plan;

/**
 * Drops the records whose key fails a condition. A row's key never changes, so such a row was never
 * in the filtered copy.
 *
 * @param isWhole whether no other part of the filter is left to judge the row
 */
public record KeyFilter(Condition condition, boolean isWhole) implements Operation {
  @Override
  public void run(Event event) {
    Frame key = event.key;
    if (key != null
        && ((isWhole && event.after != null)
            ? !condition.holds(key)
            : Boolean.FALSE.equals(condition.tryHolds(key)))) {
      event.drop(condition.site().rule());
    }
  }
}
