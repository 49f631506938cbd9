package io.rowsmith.plan;

import io.rowsmith.error.DataFault;
import io.rowsmith.function.Evaluator;
import io.rowsmith.function.Notice;
import org.jspecify.annotations.Nullable;

/** A bound condition, and what it comes to for an image when a value is bad. */
public record Condition(ErrorSite site, Evaluator evaluator) {

  /** Whether it is true. A bad value fails the record, or with {@code on.error=null} is unknown. */
  public boolean holds(Frame frame) {
    try {
      return evaluator.evaluate(frame) instanceof Boolean result && result;
    } catch (DataFault fault) {
      if (!site.nullsOut(fault)) {
        throw site.failure(fault, frame);
      }
      frame.site = site;
      frame.notice(Notice.NULLED);
      return false;
    }
  }

  /** Whether it is true, or null if a bad value leaves that open. */
  @Nullable Boolean tryHolds(Frame frame) {
    try {
      return evaluator.evaluate(frame) instanceof Boolean result && result;
    } catch (DataFault fault) {
      return null;
    }
  }
}
