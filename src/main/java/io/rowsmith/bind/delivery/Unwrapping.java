package io.rowsmith.bind.delivery;

import io.rowsmith.bind.scope.PlanDraft;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.Op;
import io.rowsmith.plan.Event;
import io.rowsmith.rule.RuleFailure;

/** Takes rows out of their change events. Any other record passes as it is. */
public record Unwrapping(RuleScope scope, boolean dropsTruncates) {
  public void bind() {
    PlanDraft draft = scope.draft();
    if (draft.isEnvelope()) {
      draft.add(this::unwrap);
      draft.continueWith(draft.input().with(draft.input().provenance().unwrapped()));
    }
  }

  private void unwrap(Event event) {
    Op op = event.envelopeOp();
    if (op == Op.TRUNCATE && dropsTruncates) {
      event.drop(scope.rule());
      return;
    }
    if (op == Op.TRUNCATE) {
      throw failure(
          "a plain row cannot stand for a truncate, so the table's old rows would stay in the sink. Set truncates=drop if you empty the sink's table yourself");
    }
    if (op == Op.DELETE && event.key == null) {
      throw failure(
          "the table has no key, so a tombstone could not say which row was deleted. Give it one with SetKey, or use SoftDelete");
    }
    if (op != Op.DELETE && event.after == null && !event.isTombstone()) {
      throw failure(
          "the change has no 'after' image, so there is no row to send. For MongoDB, set capture.mode=change_streams_update_full");
    }
    event.unwrap();
  }

  private RuleFailure failure(String reason) {
    return new RuleFailure(scope.rule(), "", new DataFault(reason));
  }
}
