package io.rowsmith.plan;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.Op;
import io.rowsmith.rule.RuleFailure;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a record a topic or a key that depends on more than its key. A tombstone cannot follow its
 * row there, and a row that moved would stay behind in its old place.
 *
 * @param part "topic" or "key"
 * @param address null if the records lack the columns, as a tombstone does
 */
public record RowAddress(
    ErrorSite site,
    String part,
    boolean fullBeforeImages,
    @Nullable Accessor address,
    BiConsumer<Event, Object> assign)
    implements Operation {
  public static BindFault needsFullImages(String part) {
    return new BindFault(
        "the "
            + part
            + " depends on more than the table's name and key columns, so a delete or an update could miss its row. If the database logs whole rows (REPLICA IDENTITY FULL), set before.images=full");
  }

  @Override
  public void run(Event event) {
    if (event.isTombstone()) {
      if (!fullBeforeImages) {
        throw failure(
            "a tombstone holds only its key, so the "
                + part
                + " of its row is not known. Use key columns alone, or set before.images=full to drop tombstones");
      }
      event.drop(site.rule());
      return;
    }
    if (event.envelopeOp() == Op.TRUNCATE) {
      return;
    }
    if (event.envelopeOp() != null && !fullBeforeImages) {
      throw new RuleFailure(site.rule(), site.column(), needsFullImages(part));
    }
    Frame row = event.newest();
    boolean isUpdate = event.envelopeOp() == Op.UPDATE;
    if (address == null || row == null || row.isKeyOnly || (isUpdate && event.before == null)) {
      throw failure(
          "the change does not show the whole of the old row, so its "
              + part
              + " is not known. Set REPLICA IDENTITY FULL on the table, and before.images=full on any filter or SoftDelete ahead of this rule");
    }
    Object now = site.evaluate(address, row);
    if (isUpdate
        && event.before != null
        && !site.reads().isEmpty()
        && !Objects.deepEquals(now, site.evaluate(address, event.before))) {
      throw site.failure(
          new DataFault(
              "the update would move the row to another "
                  + part
                  + ", and leave a stale copy under the old one. Use columns that never change, or delete and insert the row at the source"),
          row);
    }
    assign.accept(event, now);
  }

  private RuleFailure failure(String reason) {
    return new RuleFailure(site.rule(), site.column(), new DataFault(reason));
  }
}
