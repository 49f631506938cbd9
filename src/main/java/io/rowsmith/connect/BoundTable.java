package io.rowsmith.connect;

import io.rowsmith.bind.Planner;
import io.rowsmith.connect.copies.RowCopies;
import io.rowsmith.connect.document.Documents;
import io.rowsmith.connect.document.OpenedDocument;
import io.rowsmith.connect.envelope.ChangeEvent;
import io.rowsmith.connect.envelope.ControlRecords;
import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.connect.envelope.Envelope;
import io.rowsmith.connect.envelope.Images;
import io.rowsmith.connect.envelope.RecordKind;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.SchemalessStorage;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.RowFit;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.TableListener;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.plan.schemaless.StalePlan;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.TableName;
import java.util.List;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.jspecify.annotations.Nullable;

/** Applies a table's rules to the records that share one {@link PlanKey}. */
final class BoundTable {
  private final PlanKey planKey;
  private final RecordKind kind;
  private final List<Rule> rules;
  private final TableListener listener;
  private final TopicHistory history;
  private final Envelope envelope;
  private final TableName table;
  private final boolean mayHoldSignals;

  /** Null unless the records must be opened before a plan can read them. */
  private final @Nullable Documents documents;

  /** Null unless deletes are soft. */
  private final @Nullable KeyAsRow keyAsRow;

  /** Whether the records are tombstones that become rows. */
  private final boolean hasKeyForRow;

  /** Null if the rows can hold no copies of their columns. */
  private final @Nullable RowCopies copies;

  /** The writer of the current plan. Rows without a schema get a new one for each new column. */
  private volatile RecordWriter writer;

  BoundTable(PlanKey given, List<Rule> rules, TableListener listener, TopicHistory history) {
    this.planKey = given.opened(rules);
    DocumentForm form = planKey.source().form();
    this.documents = form == DocumentForm.NONE ? null : new Documents(form);
    this.kind = given.resolvedKind();
    this.rules = rules;
    this.listener = listener;
    this.history = history;
    this.keyAsRow = KeyAsRow.of(rules, planKey);
    this.hasKeyForRow = keyAsRow != null && keyAsRow.takesTombstones() && planKey.isTombstone();
    Schema value = keyAsRow != null && hasKeyForRow ? keyAsRow.schema(planKey) : planKey.value();
    this.copies =
        kind != RecordKind.ENVELOPE && RowCopies.mayBeIn(value)
            ? new RowCopies(planKey.table(), rules)
            : null;
    this.envelope =
        Envelope.of(kind, copies == null || value == null ? value : copies.schema(value));
    this.table = given.table();
    this.mayHoldSignals = hasKeyForRow || ControlRecords.mayHoldSignals(envelope.rowSchema());
    this.writer = bind(SeenFields.NONE);
  }

  /** Whether a record is a command to Debezium, which no rule may touch. */
  boolean isSignal(ConnectRecord<?> record) {
    return mayHoldSignals && ControlRecords.isSignal(record, envelope, table);
  }

  private RecordWriter bind(SeenFields seen) {
    TableInput input = planKey.input(kind, envelope);
    if (keyAsRow != null && hasKeyForRow) {
      input =
          input
              .withRow(SchemaStorage.of(envelope.rowSchema()))
              .with(input.provenance().withOnlyColumns(keyAsRow.names(planKey)));
    }
    Plan plan = Planner.plan(rules, input, seen, listener);
    // A tombstone has no row, but its headers may hold the values of one.
    Plan onRows =
        input.row() != null
            ? plan
            : Planner.plan(
                rules, input.withRow(SchemalessStorage.FORMAT), seen, TableListener.UNHEARD);
    return new RecordWriter(plan, onRows.summary(), envelope, planKey.key(), history.defaults);
  }

  /**
   * The output, which is the input itself if nothing changed, or null. Throws a {@link
   * RuleFailure}.
   */
  <R extends ConnectRecord<R>> @Nullable R apply(R record) {
    RecordWriter current = writer;
    while (true) {
      try {
        OpenedDocument opened = documents == null ? null : documents.open(record, current.plan());
        return apply(record, opened, current);
      } catch (StalePlan stale) {
        current = bind(stale.seenFields());
        writer = current;
      } catch (RuleFailure failure) {
        if (record.value() != null
            && !failure.isBadValue()
            && !failure.rule().step().hides().isEmpty()) {
          history.rowFit = RowFit.MISFITS;
        }
        throw failure;
      }
    }
  }

  private <R extends ConnectRecord<R>> @Nullable R apply(
      R given, @Nullable OpenedDocument opened, RecordWriter current) {
    R record = opened == null ? given : with(given, opened.key(), opened.value());
    Object value = record.value();
    ChangeEvent event = new ChangeEvent(record, envelope.letter(value), planKey.source(), listener);
    event.earlier = TracedRecord.eventOf(record);
    if (copies != null && value != null) {
      value = copies.rewrite(value, envelope.rowSchema(), event);
    }
    Images images = envelope.images(value);
    Object before = images.before();
    if (keyAsRow != null
        && before == null
        && (value == null ? keyAsRow.takesTombstones() : event.isDelete())) {
      before = keyAsRow.row(record.key(), images.schema());
      event.noteKeyOnlyBefore();
    }
    boolean showsRow = value != null && planKey.provenance().onlyColumns() == null;
    if (!showsRow) {
      event.rowFit = history.rowFit;
    }
    if (opened != null) {
      opened.describe(event);
    }
    current.plan().run(event, record.key(), before, images.after());
    if (history.rowFit != RowFit.FITS
        && showsRow
        && event.newest() != null
        && current.plan().summary().failure() == null) {
      history.rowFit = RowFit.FITS;
    }
    if (opened != null) {
      opened.checkDecided(event);
    }
    if (event.droppedBy() != null) {
      listener.outcome(Outcome.DROPPED, event.droppedBy());
      return null;
    }
    R output = current.write(record, event, value, images);
    if (opened != null) {
      R closed = with(output, opened.closeKey(output), opened.closeValue(output, event));
      output = closed.equals(given) ? given : closed;
    }
    listener.outcome(
        event.isDeletedByRule() ? Outcome.TURNED_INTO_DELETE : Outcome.KEPT, event.rewrittenBy());
    return output;
  }

  private static <R extends ConnectRecord<R>> R with(
      R record, SchemaAndValue key, SchemaAndValue value) {
    return TracedRecord.copy(
        record,
        record.topic(),
        key,
        value,
        record.headers(),
        TracedRecord.of(record),
        TracedRecord.eventOf(record));
  }
}
