package io.rowsmith.bind.delivery;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnEdits;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.PlanDraft;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.TableInput;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Binds a flag for deleted rows, and turns each delete into an update that sets it. */
public record SoftDeleting(RuleScope scope, boolean fullBeforeImages) {
  public void bind(String flag, @Nullable String time) {
    Rule rule = scope.rule();
    boolean softensTombstones = rule.is(RuleTrait.SOFTENS_TOMBSTONES);
    boolean isPlain =
        scope.isKey() ? scope.input().provenance().isUnwrapped() : !scope.draft().isEnvelope();
    if (isPlain && !softensTombstones) {
      throw new BindFault(
          "these records are plain rows, whose deletes are tombstones and would be lost. Set tombstones=row, or put this rule ahead of whatever unwraps the change events");
    }
    if (scope.isKey()) {
      scope.add(event -> event.drop(rule));
      return;
    }
    boolean hasKey = scope.draft().key() != null;
    scope.add(
        event -> {
          if (event.isTombstone() && !softensTombstones) {
            event.drop(rule);
          } else if ((event.isDelete() || event.isTombstone()) && !event.isDeletedByRule()) {
            soften(event, hasKey);
          }
        });
    if (!fullBeforeImages || softensTombstones) {
      makeOmissible();
    }
    add(flag, Type.BOOLEAN, SoftDeleting::isDeleted);
    if (time != null) {
      add(time, Type.TIMESTAMP, frame -> isDeleted(frame) ? time(frame.event) : null);
    }
  }

  private void soften(Event event, boolean hasKey) {
    boolean isKeyOnly = !fullBeforeImages || event.isTombstone();
    Frame deleted = event.before;
    if (deleted == null || (isKeyOnly ? !hasKey : event.hasMadeBefore())) {
      throw new RuleFailure(
          scope.rule(),
          "",
          new DataFault(
              "the delete does not show "
                  + (isKeyOnly
                      ? "the key of its row, so the row cannot be flagged. Give the table a key, or set REPLICA IDENTITY FULL on it and before.images=full here"
                      : "the old row, although before.images is full. Set REPLICA IDENTITY FULL on the table, or leave before.images out")));
    }
    // A filter has emptied the image of a row that was never let through, so there is none to flag.
    if (isKeyOnly || !deleted.isKeyOnly) {
      event.becomeUpdate(scope.rule(), deleted, isKeyOnly);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static Boolean isDeleted(Frame frame) {
    return frame.event.isSoftDelete() && frame == frame.event.after;
  }

  private static @Nullable Object time(Event event) {
    Long millis = event.sourceTime();
    millis = millis == null ? event.timestamp() : millis;
    return millis == null ? null : Epochs.instant(millis, 3);
  }

  private void makeOmissible() {
    scope.draft().softenDeletes();
    Columns columns = scope.columns();
    List<String> keySources = scope.input().provenance().keySources();
    for (String name :
        scope.hasSchema() && columns.storage().entry() == null
            ? columns.names()
            : List.<String>of()) {
      Column column = columns.existing(name).closed();
      if (!column.storage().isOptional()
          && !scope.keyNames().contains(name)
          && !keySources.contains(name)) {
        columns.put(name, column.in(column.storage().omissible()));
      }
    }
  }

  private void add(String name, Type type, Accessor value) {
    Columns columns = scope.columns();
    if (columns.get(name) != null) {
      scope.refuse(
          new SelectedColumn(columns, name),
          "the table already has a column '"
              + name
              + "'. Rename it first, or choose another name in 'column' or 'time.column'");
    }
    columns.put(name, new ColumnEdits(scope).added(columns, name, List.of(), type, value));
    scope.effect(Effect.Action.ADD, List.of(), name);
  }

  /** Tells the columns, as they are now, that come from nothing but the key and the event. */
  public static Predicate<String> knownColumns(PlanDraft draft) {
    if (!draft.softensDeletes()) {
      return name -> true;
    }
    Lineage lineage = draft.history().lineage();
    Set<String> keyInputs = Set.copyOf(draft.keyInputs());
    boolean hasAddedFields = draft.firstInput().kind() != TableInput.Wrapping.ENVELOPE;
    return name ->
        lineage.trail(name).sources().stream()
            .allMatch(
                source ->
                    keyInputs.contains(source)
                        || (hasAddedFields && ConnectorFields.describesEvent(source)));
  }

  /**
   * Has a rule that judges whole records skip those whose columns it would find to be stand-ins.
   */
  public static void spareStandIns(PlanDraft draft, int firstOperation, List<Effect> effects) {
    if (draft.softensDeletes()
        && !effects.stream()
            .flatMap(effect -> effect.sources().stream())
            .allMatch(knownColumns(draft))) {
      for (Operation operation : draft.takeOperations(firstOperation)) {
        draft.add(
            operation instanceof Operation.PerImage
                ? operation
                : event -> {
                  if (!event.isPartial()) {
                    operation.run(event);
                  }
                });
      }
    }
  }
}
