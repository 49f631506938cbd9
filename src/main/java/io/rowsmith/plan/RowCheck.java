package io.rowsmith.plan;

import io.rowsmith.error.DataFault;
import java.util.function.Predicate;

/**
 * Makes a row that breaks a rule a data error. Only {@code after} images and plain rows are judged.
 */
public record RowCheck(ErrorSite site, Predicate<Frame> test, String complaint)
    implements Operation {

  @Override
  public void run(Event event) {
    Frame after = event.after;
    if (after == null || !DueCheck.isDue(site, after)) {
      return;
    }
    try {
      if (!test.test(after)) {
        throw new DataFault(complaint);
      }
    } catch (DataFault fault) {
      throw site.failure(fault, after);
    }
  }
}
