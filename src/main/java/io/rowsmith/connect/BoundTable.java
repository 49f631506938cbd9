package io.rowsmith.connect;

import io.rowsmith.plan.Format;
import io.rowsmith.plan.Layout;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Planner;
import io.rowsmith.plan.QuickFilter;
import io.rowsmith.plan.Rebind;
import io.rowsmith.plan.Rule;
import io.rowsmith.plan.Sightings;
import io.rowsmith.plan.Tally;
import io.rowsmith.plan.Tally.Outcome;
import java.util.List;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;

/** Applies a table's rules to the records of one signature. */
final class BoundTable {
  private final Signature signature;
  private final List<Rule> rules;
  private final Form form;
  private final Tally tally;
  private volatile Bound bound;

  /** A plan with the schemas of its output. */
  private record Bound(
      Plan plan,
      ValueCodec codec,
      boolean changesRow,
      boolean changesKey,
      @Nullable Schema keySchema,
      @Nullable QuickFilter quickFilter) {}

  BoundTable(Signature signature, Form form, List<Rule> rules, Tally tally) {
    this.signature = signature;
    this.form = form;
    this.rules = rules;
    this.tally = tally;
    this.bound = bind(signature, form, rules, tally, Sightings.NONE);
  }

  private static Bound bind(
      Signature signature, Form form, List<Rule> rules, Tally tally, Sightings sightings) {
    Schema value = signature.value();
    Format row =
        value != null
            ? new SchemaFormat(form == Form.ENVELOPE ? StructEnvelope.rowSchema(value) : value)
            : signature.form() == null ? null : Schemaless.FORMAT;
    // A tombstone with no key is bound as one with a plain key, so that it meets the table's fate.
    Format key =
        !signature.hasKey() && row != null
            ? null
            : signature.key() == null ? Schemaless.FORMAT : new SchemaFormat(signature.key());
    Plan plan =
        Planner.plan(
            rules,
            new Layout(signature.table(), form.layout(), row, key, signature.keyNames()),
            sightings,
            tally);
    ValueCodec codec = ValueCodec.of(form, value, schemaOf(plan.rowFormat()));
    return new Bound(
        plan,
        codec,
        plan.rowFormat() != null,
        plan.keyFormat() != null,
        schemaOf(plan.keyFormat()),
        plan.quickFilter());
  }

  boolean isEnvelope() {
    return form == Form.ENVELOPE;
  }

  private static @Nullable Schema schemaOf(@Nullable Format format) {
    return format == null || !format.hasSchema() ? null : SchemaFormat.schemaOf(format);
  }

  /**
   * The output, which is the input itself if nothing changed, or null. Throws a {@link Failure}.
   */
  <R extends ConnectRecord<R>> @Nullable R apply(R record) {
    Bound current = bound;
    QuickFilter quick = current.quickFilter();
    Object row = quick == null ? null : current.codec().created(record.value());
    Boolean matches = (quick == null || row == null) ? null : quick.matches(row);
    if (quick == null || matches == null) {
      return run(record, current);
    }
    if (matches) {
      tally.outcome(Outcome.KEPT, null);
      return record;
    }
    tally.outcome(Outcome.FILTERED, quick.rule());
    return null;
  }

  private <R extends ConnectRecord<R>> @Nullable R run(R record, Bound first) {
    Bound current = first;

    while (true) {
      try {
        return apply(record, current);
      } catch (Rebind rebind) {

        current = bind(signature, form, rules, tally, rebind.sightings());
        bound = current;
      }
    }
  }

  private <R extends ConnectRecord<R>> @Nullable R apply(R record, Bound current) {
    Plan plan = current.plan();
    ValueCodec codec = current.codec();
    Object value = record.value();
    String op = codec.op(value);
    ChangeEvent event = new ChangeEvent(record, op, tally);
    Object after = codec.after(value);
    // A plain row is one image or the other.
    plan.run(
        event,
        record.key(),
        after != null && form != Form.ENVELOPE ? null : codec.before(value),
        after);
    if (event.droppedBy() != null) {
      tally.outcome(Outcome.FILTERED, event.droppedBy());
      return null;
    }
    Rule filter = event.rewrittenBy();
    boolean changesValue = current.changesRow() || filter != null;
    R output =
        changesValue || current.changesKey() ? write(record, current, event, changesValue) : record;
    boolean turned = filter != null && "u".equals(op) && event.isDelete();
    tally.outcome(turned ? Outcome.TURNED_INTO_DELETE : Outcome.KEPT, filter);
    return output;
  }

  private <R extends ConnectRecord<R>> R write(
      R record, Bound current, ChangeEvent event, boolean changesValue) {
    Plan plan = current.plan();
    Object value = record.value();
    Schema valueSchema = record.valueSchema();
    if (changesValue) {
      valueSchema = current.codec().schema();
      value =
          value == null
              ? null
              : current
                  .codec()
                  .write(value, event.envelopeOp(), plan.before(event), plan.after(event));
    }
    // A truncate borrows its table's key to be bound alike, and still has none.
    boolean changesKey =
        current.changesKey() && (record.key() != null || record.keySchema() != null);
    Headers headers =
        KeyHeaders.anyIn(record.headers())
            ? new KeyHeaders(plan, signature.key(), tally).rewrite(record.headers(), event)
            : record.headers().duplicate();
    return record.newRecord(
        record.topic(),
        record.kafkaPartition(),
        changesKey ? current.keySchema() : record.keySchema(),
        changesKey ? plan.key(event) : record.key(),
        valueSchema,
        value,
        record.timestamp(),
        headers);
  }
}
