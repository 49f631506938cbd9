package io.rowsmith.plan;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.UnavailableFault;
import io.rowsmith.function.Op;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import org.jspecify.annotations.Nullable;

/**
 * Judges a change on both of its images, so that rows enter and leave a filtered copy.
 *
 * @param standIns null if {@code before} images are known to be complete
 * @param keyOnly null if the table has no key, so that a delete without values would mean nothing
 */
public record RowFilter(
    Rule rule,
    Condition condition,
    @Nullable StandIns standIns,
    @Nullable KeyOnlyImage keyOnly,
    MarkerSearch markers)
    implements Operation {

  @Override
  public void run(Event event) {
    Frame after = event.after;
    Frame before = event.before;
    if (after == null) {
      if (before != null && !event.isTombstone()) {
        delete(event, before);
      }
    } else if (event.envelopeOp() == Op.UPDATE) {
      update(event, before, after);
    } else if (!condition.holds(after)) {
      event.drop(rule);
    }
  }

  private void update(Event event, @Nullable Frame before, Frame after) {
    boolean matches = condition.holds(after);
    Boolean matched = before == null ? null : judge(before, after);
    if (matched == null && !matches) {
      keepOnlyKey(after);
      event.becomeDelete(rule, after);
    } else if (matched == null) {
      if (rule.commonOptions().unavailableValues() == CommonOptions.UnavailableValues.OMIT
          || (before != null && Boolean.FALSE.equals(condition.tryHolds(before)))) {
        requireWhole(after, "may enter the filter, and then the sink never had that value");
      }
      if (before != null) {
        event.forgetBefore(rule);
      }
    } else if (matches && !matched) {
      requireWhole(after, "enters the filter, so the sink never had that value");
      event.becomeCreate(rule);
    } else if (!matches && matched && before != null) {
      event.becomeDelete(rule, before);
    } else if (!matches) {
      event.drop(rule);
    }
  }

  private void requireWhole(Frame row, String reason) {
    String column = markers.find(row);
    if (column != null) {
      throw new RuleFailure(
          rule,
          column,
          new UnavailableFault(
              column,
              ". The row "
                  + reason
                  + ". If the sink does not need the column, drop it before the filter"));
    }
  }

  /** Whether the row matched before an update, or null if the image cannot tell. */
  private @Nullable Boolean judge(Frame before, Frame after) {
    if (keyOnly == null) {
      return judgeWithoutKey(before, after);
    }
    return (standIns != null && standIns.mayBeIn(before, after))
        ? null
        : condition.tryHolds(before);
  }

  /**
   * Without a key, only this image identifies the row, so there is no safe guess. One that matches
   * is passed on as it would be with no filter. A row with a bad value has never passed.
   */
  private boolean judgeWithoutKey(Frame before, @Nullable Frame after) {
    boolean matched = Boolean.TRUE.equals(condition.tryHolds(before));
    if (!matched && standIns != null && standIns.mayBeIn(before, after)) {
      throw unidentified();
    }
    return matched;
  }

  private void delete(Event event, Frame before) {
    Boolean matched =
        keyOnly == null
            ? Boolean.valueOf(judgeWithoutKey(before, null))
            : condition.tryHolds(before);
    if (Boolean.FALSE.equals(matched) && (standIns == null || keyOnly == null)) {
      event.drop(rule);
    } else if (!Boolean.TRUE.equals(matched)) {
      keepOnlyKey(before);
      event.noteRewrite(rule);
    }
  }

  private void keepOnlyKey(Frame image) {
    if (keyOnly == null) {
      throw unidentified();
    }
    keyOnly.apply(image);
  }

  private RuleFailure unidentified() {
    return new RuleFailure(
        rule,
        "",
        new BindFault(
            "the record has no key, and its 'before' is missing or may hold stand-ins, so it is not known whether the sink has this row."
                + " Have the database log whole rows, as with REPLICA IDENTITY FULL, and set before.images=full"));
  }
}
