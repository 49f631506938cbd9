package io.rowsmith.plan;

/** Drops the creates, updates and deletes that fail a condition. Tombstones and truncates pass. */
public record ChangeFilter(Condition condition, int slotCount) implements Operation {

  @Override
  public void run(Event event) {
    if (!passes(event)) {
      event.drop(condition.site().rule());
    }
  }

  private boolean passes(Event event) {
    if (event.after != null) {
      return condition.holds(event.after);
    }
    if (!event.isDelete()) {
      return true;
    }
    Frame before =
        event.before != null ? event.before : new Frame(event, Frame.Image.BEFORE, null, slotCount);
    return !Boolean.FALSE.equals(condition.tryHolds(before));
  }
}
