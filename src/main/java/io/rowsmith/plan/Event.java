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

  /**
   * Whether {@link #after} holds only what an update changed, so that an absent column is
   * unchanged.
   */
  public boolean showsOnlyChanges;

  public List<DueCheck> dueChecks = List.of();

  /** This change as the task's previous Rowsmith transform left it, if it has a before image. */
  public @Nullable Event earlier;

  @Nullable Plan plan;
  long spent;
  int keySlots;

  private final TableListener listener;
  private String topic;
  private @Nullable Op op;
  private boolean isTombstone;
  private boolean hasMadeBefore;
  private boolean isUnwrapped;
  private boolean isSoftDelete;
  private boolean isDeletedByRule;
  private @Nullable Rule droppedBy;
  private @Nullable Rule rewrittenBy;
  private @Nullable List<Runnable> notices;
  private @Nullable Set<String> unavailable;

  /** The operation is that of an envelope, and null for any other record. */
  protected Event(String topic, @Nullable Op op, boolean isTombstone, TableListener listener) {
    this.isTombstone = isTombstone;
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
    return op == null ? after == null && before != null && !isTombstone : op == Op.DELETE;
  }

  /**
   * Whether the record goes out without a value. It may still have the deleted row as {@code
   * before}.
   */
  public final boolean isTombstone() {
    return isTombstone;
  }

  /** Notes, before the plan runs, that the deleted row was made from the record's key. */
  public final void noteKeyOnlyBefore() {
    hasMadeBefore = true;
  }

  /** Whether the record itself had no {@code before} image, although the event has one. */
  public final boolean hasMadeBefore() {
    return hasMadeBefore;
  }

  /** The row after the change or, for a delete, before it. */
  public final @Nullable Frame newest() {
    return after != null ? after : before;
  }

  /** Gives the record another key, on which later rules work. */
  public final void replaceKey(Object stored) {
    key = new Frame(this, Frame.Image.KEY, stored, keySlots);
  }

  /** Leaves the new row of a change without its envelope, and a tombstone of a delete. */
  public final void unwrap() {
    isTombstone |= op == Op.DELETE;
    isUnwrapped = true;
    op = null;
    before = after == null ? before : null;
  }

  public final boolean isUnwrapped() {
    return isUnwrapped;
  }

  /**
   * Turns a delete, or a tombstone, into an update of its row. A row of stand-ins stays a {@code
   * before} image to later rules, so that none of them fails on it.
   */
  public final void becomeUpdate(Rule rule, Frame deleted, boolean isKeyOnly) {
    deleted.isKeyOnly = isKeyOnly;
    after = isKeyOnly ? deleted : deleted.asAfter();
    before = isKeyOnly || op == null ? null : deleted;
    op = op == null ? null : Op.UPDATE;
    isTombstone = false;
    isSoftDelete = true;
    rewrittenBy = rule;
  }

  public final boolean isSoftDelete() {
    return isSoftDelete;
  }

  /** Whether it is a soft delete that is to carry little but the key. */
  public final boolean isPartial() {
    return isSoftDelete && after != null && after.isKeyOnly;
  }

  /** Whether the row still exists at the source, and only left a filter. */
  public final boolean isDeletedByRule() {
    return isDeletedByRule;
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
    isDeletedByRule = true;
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
