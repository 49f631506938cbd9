package io.rowsmith.plan;

import io.rowsmith.function.EventFacts;
import io.rowsmith.function.Notice;
import io.rowsmith.function.Op;
import io.rowsmith.rule.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One record while a plan runs: its topic, its key, its operation and the images of its row. A rule
 * may drop it, send it to another topic, or turn it into another kind of change.
 */
public abstract class Event implements EventFacts {
  /** Null if the record has no key, or no rule reads it. */
  public @Nullable Frame key;

  public @Nullable Frame before;
  public @Nullable Frame after;

  /** It always fits if the record has a row of its own. */
  public RowFit rowFit = RowFit.FITS;

  long spent;

  private final TableListener listener;
  private String topic;
  private @Nullable Op op;
  private @Nullable Rule droppedBy;
  private @Nullable Rule rewrittenBy;
  private @Nullable List<Runnable> notices;
  private @Nullable Set<String> unavailable;

  /** The operation is that of an envelope, and null for any other record. */
  protected Event(String topic, @Nullable Op op, TableListener listener) {
    this.topic = topic;
    this.op = op;
    this.listener = listener;
  }

  /** The topic that the record is on its way to. */
  @Override
  public final String topic() {
    return topic;
  }

  public final void moveTo(String newTopic) {
    topic = newTopic;
  }

  /** The envelope's operation as it is now, or null if the record is no envelope. */
  public final @Nullable Op envelopeOp() {
    return op;
  }

  /** Whether a row was deleted, in an envelope or unwrapped. */
  public final boolean isDelete() {
    return op == null ? after == null && before != null : op == Op.DELETE;
  }

  public final void drop(Rule rule) {
    droppedBy = rule;
  }

  /** The rule that dropped the record, or null. */
  public final @Nullable Rule droppedBy() {
    return droppedBy;
  }

  /** Turns an update into the create of its new row. */
  public final void becomeCreate(Rule rule) {
    op = Op.CREATE;
    forgetBefore(rule);
  }

  /** Turns an update into a delete. One of its two images becomes the deleted row. */
  public final void becomeDelete(Rule rule, Frame deleted) {
    rewrittenBy = rule;
    op = Op.DELETE;
    before = deleted;
    after = null;
    deleted.image = Frame.Image.BEFORE;
  }

  /** Leaves an update without its old row. */
  public final void forgetBefore(Rule rule) {
    rewrittenBy = rule;
    before = null;
  }

  /** Notes that a rule has taken values out of an image. */
  public final void noteRewrite(Rule rule) {
    rewrittenBy = rule;
  }

  /** The last rule that changed the operation or took away an image's values, or null. */
  public final @Nullable Rule rewrittenBy() {
    return rewrittenBy;
  }

  /** Notes an output column whose result is unavailable, but whose type cannot hold the marker. */
  public final void noteUnavailable(String column) {
    if (unavailable == null) {
      unavailable = new HashSet<>();
    }
    unavailable.add(column);
  }

  /** The columns that were {@linkplain #noteUnavailable noted as unavailable}. */
  public final Set<String> unavailable() {
    return unavailable == null ? Set.of() : unavailable;
  }

  /** Notices wait for the end of the run, because a record that is run again would repeat them. */
  final void note(Notice notice, ErrorSite site) {
    if (notices == null) {
      notices = new ArrayList<>();
    }
    notices.add(() -> listener.notice(notice, site.rule(), site.column()));
  }

  /**
   * Call it once the plan has finished with the record or failed, but not for a {@link StalePlan}.
   */
  final void reportNotices() {
    if (notices != null) {
      notices.forEach(Runnable::run);
    }
  }
}
