package io.rowsmith.plan;

import io.rowsmith.rule.Effect;
import io.rowsmith.rule.HiddenInputs;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What to do to each record of one table, bound to its columns. It is immutable. */
public final class Plan {
  private final Operation[] operations;
  private final int rowSlots;
  private final int keySlots;
  private final Storage.@Nullable Stored row;
  private final Storage.@Nullable Stored key;
  private final boolean readsKey;
  private final Delivery delivery;
  private final Summary summary;

  /**
   * What the plan does to its records as a whole.
   *
   * @param provenance what later transforms are to know of them
   * @param isKnownOfDeleted tells the output's columns that a {@linkplain Event#isPartial partial}
   *     row has
   */
  public record Delivery(Provenance provenance, Predicate<String> isKnownOfDeleted) {}

  /** A top-level column of a row that has a schema. */
  public record Heading(String name, Type type, boolean optional) {}

  /**
   * The plan for people to read.
   *
   * @param failure why a rule does not fit the table, if one does not
   */
  public record Summary(
      TableInput tableInput,
      List<Rule> rules,
      List<Heading> input,
      List<Heading> output,
      List<Effect> effects,
      @Nullable RuleFailure failure,
      HiddenInputs hidden) {
    /**
     * Whether it may hide all or part of a top-level column of the input, even one that no row has
     * shown.
     */
    public boolean hides(String name) {
      return hidden.hides(name);
    }

    /** Without a schema this is also true of a formula whose target no row may have. */
    public boolean hidesAnything() {
      return hidden.hidesAnything();
    }

    public boolean filters() {
      return effects.stream().anyMatch(effect -> effect.action() == Effect.Action.FILTER);
    }

    /** What a top-level column of the input is called in the output, or null if it is gone. */
    public @Nullable String outputName(String inputName) {
      return hidden.history().outputName(inputName);
    }
  }

  public Plan(
      List<Operation> operations,
      int rowSlots,
      int keySlots,
      Storage.@Nullable Stored row,
      Storage.@Nullable Stored key,
      Delivery delivery,
      Summary summary) {
    this.delivery = delivery;
    this.operations = operations.toArray(Operation[]::new);
    this.rowSlots = rowSlots;
    this.keySlots = keySlots;
    this.row = row;
    this.key = key;
    this.readsKey = summary.tableInput().key() != null;
    this.summary = summary;
  }

  public Delivery delivery() {
    return delivery;
  }

  public Summary summary() {
    return summary;
  }

  /** The storage of the output's rows, or null if they are the input's. */
  public @Nullable Storage rowStorage() {
    return row == null ? null : row.storage();
  }

  /** The storage of the output's keys, or null if they are the input's. */
  public @Nullable Storage keyStorage() {
    return key == null ? null : key.storage();
  }

  /**
   * Runs the rules on a record's stored key and images. Throws {@link RuleFailure}, or {@code
   * StalePlan} if the record has columns that the plan does not know.
   */
  public void run(
      Event event, @Nullable Object storedKey, @Nullable Object before, @Nullable Object after) {
    event.plan = this;
    event.keySlots = keySlots;
    if (storedKey != null && readsKey) {
      event.key = new Frame(event, Frame.Image.KEY, storedKey, keySlots);
    }
    if (before != null) {
      event.before = new Frame(event, Frame.Image.BEFORE, before, rowSlots);
      event.before.isKeyOnly = event.hasMadeBefore();
    }
    if (after != null) {
      event.after = new Frame(event, Frame.Image.AFTER, after, rowSlots);
    }
    try {
      for (Operation operation : operations) {
        operation.run(event);
        if (event.droppedBy() != null) {
          break;
        }
      }
    } catch (RuleFailure failure) {
      event.reportNotices();
      throw failure;
    }
    event.reportNotices();
  }

  public @Nullable Object before(Event event) {
    return output(row, event.before);
  }

  public @Nullable Object after(Event event) {
    return output(row, event.after);
  }

  public @Nullable Object key(Event event) {
    return output(key, event.key);
  }

  /** Rewrites another key of the same table, such as one in a header. */
  public @Nullable Object otherKey(Event event, Object storedKey) {
    return output(key, runAlone(new Frame(event, Frame.Image.KEY, storedKey, keySlots)));
  }

  /** Rewrites another state of an event's row. No filter or check judges it. */
  public @Nullable Object otherRow(Event event, Object storedRow) {
    return output(row, runAlone(new Frame(event, Frame.Image.AFTER, storedRow, rowSlots)));
  }

  private Frame runAlone(Frame frame) {
    for (Operation operation : operations) {
      operation.runAlone(frame);
    }
    return frame;
  }

  private static @Nullable Object output(Storage.@Nullable Stored output, @Nullable Frame frame) {
    return frame == null ? null : output == null ? frame.row : output.accessor().get(frame);
  }
}
