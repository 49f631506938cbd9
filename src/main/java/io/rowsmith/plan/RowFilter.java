package io.rowsmith.plan;

import io.rowsmith.error.DataFault;
import io.rowsmith.error.UnavailableFault;
import io.rowsmith.function.Op;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.Order;
import io.rowsmith.type.Zeros;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Judges a change on both of its images, so that rows enter and leave a filtered copy.
 *
 * @param keyOnly null if the table has no key, so that a delete without values would mean nothing
 */
public record RowFilter(
    Rule rule,
    Condition condition,
    boolean fullBeforeImages,
    Set<String> keyNames,
    @Nullable KeyOnlyImage keyOnly,
    MarkerSearch markers)
    implements Operation {

  @Override
  public void run(Event event) {
    Frame after = event.after;
    Frame before = event.before;
    if (after == null) {
      if (before != null) {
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
    Boolean matched =
        (before != null && (fullBeforeImages || !hasStandIn(before, after)))
            ? condition.tryHolds(before)
            : null;
    if (matched == null && !matches) {
      if (keepsOnlyKey(event, after)) {
        event.becomeDelete(rule, after);
      }
    } else if (matched == null) {
      if (rule.policy().unavailableValues() == CommonOptions.UnavailableValues.OMIT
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

  private void delete(Event event, Frame before) {
    Boolean matched = condition.tryHolds(before);
    if (Boolean.FALSE.equals(matched) && fullBeforeImages) {
      event.drop(rule);
    } else if (!Boolean.TRUE.equals(matched) && keepsOnlyKey(event, before)) {
      event.noteRewrite(rule);
    }
  }

  /** Leaves only the key in an image. Without a key, it drops the record and gives false. */
  private boolean keepsOnlyKey(Event event, Frame image) {
    if (keyOnly == null) {
      event.drop(rule);
      return false;
    }
    keyOnly.apply(image);
    return true;
  }

  /**
   * For a column that the database did not log, Debezium sends NULL or, if the column is required,
   * its default or a zero.
   */
  private boolean hasStandIn(Frame before, Frame after) {
    for (ColumnReader read : condition.site().reads()) {
      if (mayBeStandIn(read, before, after)) {
        return true;
      }
    }
    return false;
  }

  private boolean mayBeStandIn(ColumnReader read, Frame before, Frame after) {
    if (read.isAbsent(before) && read.isAbsent(after)) {
      return false;
    }
    try {
      Object value = read.evaluate(before);
      // An update never changes the key, so its after image shows what the key was.
      return keyNames.contains(read.name())
          ? !same(value, read.evaluate(after))
          : value == null || Zeros.isZero(value) || same(value, read.defaultValue());
    } catch (DataFault unreadable) {
      return true;
    }
  }

  private static boolean same(@Nullable Object a, @Nullable Object b) {
    return Order.compareAny(a, b) == 0;
  }
}
