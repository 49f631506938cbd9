package io.rowsmith.connect;

import io.rowsmith.connect.RowWriter.Images;
import io.rowsmith.plan.Format;
import io.rowsmith.plan.Layout;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Planner;
import io.rowsmith.plan.Policy.ColumnDefaults;
import io.rowsmith.plan.Policy.UnavailableValues;
import io.rowsmith.plan.Rebind;
import io.rowsmith.plan.Rule;
import io.rowsmith.plan.Sightings;
import io.rowsmith.plan.Tally;
import io.rowsmith.plan.Tally.Outcome;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;

/** Applies a table's rules to the records of one signature. */
final class BoundTable {
  private final Signature signature;
  private final List<Rule> rules;
  private final Form form;
  private final Tally tally;
  private final TableDefaults history;
  private final ColumnDefaults defaults;
  private final ColumnCopies copies;

  /** The row's schema as the rules find it, or null. */
  private final @Nullable Schema input;

  private final boolean holdsCopies;
  private final ValueCodec codec;
  private volatile Bound bound;

  /**
   * A plan with the writers of its output.
   *
   * @param rows null if they go out as the plan gives them
   * @param keys null if keys have no schema, or go out as they came
   * @param unavailable null unless such columns are omitted
   * @param statements null if they may stay, or the value has no place for one
   */
  private record Bound(
      Plan plan,
      @Nullable Schema rowSchema,
      @Nullable RowWriter rows,
      @Nullable SchemaVariants keys,
      @Nullable UnavailableColumns unavailable,
      @Nullable Statements statements,
      OutputHeaders headers) {}

  BoundTable(Signature signature, Form form, List<Rule> rules, Tally tally, TableDefaults history) {
    this.signature = signature;
    this.form = form;
    this.rules = rules;
    this.tally = tally;
    this.history = history;
    this.defaults =
        rules.stream()
            .map(rule -> rule.policy().columnDefaults())
            .reduce(
                ColumnDefaults.AUTO, (first, next) -> next == ColumnDefaults.AUTO ? first : next);
    this.copies = new ColumnCopies(signature.table(), rules);
    Schema value = signature.value();
    this.input =
        value == null ? null : isEnvelope() ? StructEnvelope.rowSchema(value) : copies.inRow(value);
    this.holdsCopies = !isEnvelope() && (value == null || ColumnCopies.mayBeIn(value));
    this.codec = ValueCodec.of(form, value);
    this.bound = bind(Sightings.NONE);
  }

  private Bound bind(Sightings sightings) {
    Layout given = signature.layout(form);
    Layout layout = input != null && holdsCopies ? withRow(given, new SchemaFormat(input)) : given;
    Plan plan = Planner.plan(rules, layout, sightings, tally);
    // A tombstone has no row, but its headers may hold the values of one.
    Plan.Summary onRows =
        layout.row() != null
            ? plan.summary()
            : Planner.plan(rules, withRow(layout, Schemaless.FORMAT), sightings, Tally.UNHEARD)
                .summary();
    boolean noStatements = onRows.hidesAnything() || onRows.filters();
    Schema rowSchema = schemaOf(plan.rowFormat(), input);
    Schema keySchema = schemaOf(plan.keyFormat(), signature.key());
    SchemaVariants keys =
        keySchema == null ? null : new SchemaVariants(keySchema, defaults, Set.of());
    UnavailableColumns unavailable =
        rules.stream()
            .map(Rule::policy)
            .filter(policy -> policy.unavailableValues() == UnavailableValues.OMIT)
            .findFirst()
            .map(policy -> new UnavailableColumns(policy.marker(), onRows, rowSchema))
            .orElse(null);
    RowWriter rows =
        new RowWriter(
            rowSchema, defaults, unavailable == null ? Set.of() : unavailable.possible(), history);
    return new Bound(
        plan,
        rowSchema,
        unavailable != null || rows.mayChange() ? rows : null,
        keys != null && plan.keyFormat() == null && keys.changesNothing() ? null : keys,
        unavailable,
        noStatements ? Statements.in(onRows, isEnvelope(), rowSchema) : null,
        new OutputHeaders(
            new KeyHeaders(plan, signature.key(), defaults), copies, onRows, noStatements));
  }

  private static Layout withRow(Layout layout, Format row) {
    return new Layout(layout.table(), layout.kind(), row, layout.key(), layout.keyNames());
  }

  boolean isEnvelope() {
    return form == Form.ENVELOPE;
  }

  private static @Nullable Schema schemaOf(@Nullable Format output, @Nullable Schema unchanged) {
    return output == null ? unchanged : output.hasSchema() ? SchemaFormat.schemaOf(output) : null;
  }

  /**
   * The output, which is the input itself if nothing changed, or null. Throws a {@link Failure}.
   */
  <R extends ConnectRecord<R>> @Nullable R apply(R record) {
    Bound current = bound;
    while (true) {
      try {
        return apply(record, current);
      } catch (Rebind rebind) {
        current = bind(rebind.sightings());
        bound = current;
      }
    }
  }

  private <R extends ConnectRecord<R>> @Nullable R apply(R record, Bound current) {
    Object value = record.value();
    String op = codec.op(value);
    ChangeEvent event = new ChangeEvent(record, op, tally);
    if (holdsCopies && value != null) {
      value = copies.inRow(value, input, event);
    }
    Object after = codec.after(value);
    // A plain row is one image or the other.
    Object before = after != null && !isEnvelope() ? null : codec.before(value);
    current.plan().run(event, record.key(), before, after);
    if (event.droppedBy() != null) {
      tally.outcome(Outcome.FILTERED, event.droppedBy());
      return null;
    }
    R output = write(record, current, event, value, new Images(input, before, after));
    Rule filter = event.rewrittenBy();
    boolean turned = filter != null && "u".equals(op) && event.isDelete();
    tally.outcome(turned ? Outcome.TURNED_INTO_DELETE : Outcome.KEPT, filter);
    return output;
  }

  private static Images images(Bound current, ChangeEvent event) {
    Plan plan = current.plan();
    UnavailableColumns unavailable = current.unavailable();
    Object after = plan.after(event);
    RowWriter rows = current.rows();
    if (rows == null) {
      return new Images(current.rowSchema(), plan.before(event), after);
    }
    // The newest image decides, since a marker in an update's before must not cost a new value.
    Object newest = after != null ? after : plan.before(event);
    Set<String> omitted = unavailable == null ? Set.of() : unavailable.in(newest, event);
    return rows.write(after != null ? plan.before(event) : newest, after, omitted);
  }

  @SuppressWarnings("ReferenceEquality")
  private <R extends ConnectRecord<R>> R write(
      R record, Bound current, ChangeEvent event, @Nullable Object read, Images given) {
    Images images = images(current, event);
    boolean sameImages =
        images.schema() == given.schema()
            && images.before() == given.before()
            && images.after() == given.after()
            && event.rewrittenBy() == null
            && (input == null || !holdsCopies);
    Schema valueSchema = sameImages ? record.valueSchema() : codec.schema(images.schema());
    Object value =
        sameImages || read == null
            ? read
            : codec.write(
                read, images.schema(), event.envelopeOp(), images.before(), images.after());
    if (value != null && current.statements() != null) {
      value = current.statements().removeFrom(value);
    }
    Schema keySchema = record.keySchema();
    Object key = record.key();
    // A truncate borrows its table's key to be bound alike, and still has none.
    if (key != null || keySchema != null) {
      key = current.plan().keyFormat() == null ? key : current.plan().key(event);
      if (current.keys() != null) {
        SchemaAndValue written = current.keys().ofKey(key);
        keySchema = written.schema();
        key = written.value();
      }
    }
    Headers headers = current.headers().rewrite(record.headers(), event);
    if (value == record.value()
        && key == record.key()
        && headers == record.headers()
        && Objects.equals(valueSchema, record.valueSchema())
        && Objects.equals(keySchema, record.keySchema())) {
      return record;
    }
    return record.newRecord(
        record.topic(),
        record.kafkaPartition(),
        keySchema,
        key,
        valueSchema,
        value,
        record.timestamp(),
        headers == record.headers() ? headers.duplicate() : headers);
  }
}
