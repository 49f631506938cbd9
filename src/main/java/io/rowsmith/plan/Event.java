package io.rowsmith.plan;

import io.rowsmith.function.EventFacts;
import io.rowsmith.function.Notice;
import io.rowsmith.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One record while a plan runs. A filter may drop it, or turn it into a create or a delete. */
public abstract class Event implements EventFacts {
  private final TableListener tally;
  @Nullable Frame key;
  public @Nullable Frame before;
  public @Nullable Frame after;
  long spent;

  private @Nullable String op;
  private @Nullable Rule stoppedBy;
  private @Nullable Rule rewrittenBy;
  private @Nullable List<Runnable> notices;

  /** The operation is that of an envelope, and null for any other record. */
  protected Event(@Nullable String op, TableListener tally) {
    this.op = op;
    this.tally = tally;
  }

  /** The envelope's operation as it is now, or null if the record is no envelope. */
  public final @Nullable String envelopeOp() {
    return op;
  }

  /** The rule that dropped the record, or null. */
  public final @Nullable Rule droppedBy() {
    return stoppedBy;
  }

  /** The last rule that changed the operation or took away an image's values, or null. */
  public final @Nullable Rule rewrittenBy() {
    return rewrittenBy;
  }

  /** Whether a row was deleted, in an envelope or unwrapped. */
  public final boolean isDelete() {
    return op == null ? after == null && before != null : op.equals("d");
  }

  /** Notices wait for the end of the run, because a record that is run again would repeat them. */
  final void note(Notice notice, ErrorSite site) {
    if (notices == null) {
      notices = new ArrayList<>();
    }
    notices.add(() -> tally.notice(notice, site.rule(), site.column()));
  }

  /**
   * Call it once the plan has finished with the record or failed, but not for a {@link StalePlan}.
   */
  final void reportNotices() {
    if (notices != null) {
      notices.forEach(Runnable::run);
    }
  }

  public final void drop(Rule rule) {
    stoppedBy = rule;
  }

  final void rewrite(
      Rule rule, @Nullable String newOp, @Nullable Frame newBefore, @Nullable Frame newAfter) {
    rewrittenBy = rule;
    op = newOp;
    before = newBefore;
    after = newAfter;
    if (newBefore != null) {
      newBefore.image = Frame.Image.BEFORE;
    }
  }
}
