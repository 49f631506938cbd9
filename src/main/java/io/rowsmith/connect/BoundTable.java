package io.rowsmith.connect;

import io.rowsmith.bind.Planner;
import io.rowsmith.connect.envelope.ChangeEvent;
import io.rowsmith.connect.envelope.ColumnCopies;
import io.rowsmith.connect.envelope.KeyHeaders;
import io.rowsmith.connect.envelope.OutputHeaders;
import io.rowsmith.connect.envelope.RecordKind;
import io.rowsmith.connect.envelope.RowWriter;
import io.rowsmith.connect.envelope.RowWriter.Images;
import io.rowsmith.connect.envelope.Statements;
import io.rowsmith.connect.envelope.StructEnvelope;
import io.rowsmith.connect.envelope.UnavailableColumns;
import io.rowsmith.connect.envelope.ValueCodec;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.SchemaVariants;
import io.rowsmith.connect.schema.SchemalessStorage;
import io.rowsmith.connect.schema.TableDefaults;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.TableListener;
import io.rowsmith.plan.TableListener.Outcome;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.plan.schemaless.StalePlan;
import io.rowsmith.rule.CommonOptions.ColumnDefaults;
import io.rowsmith.rule.CommonOptions.UnavailableValues;
import io.rowsmith.rule.Rule;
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
  private final PlanKey signature;
  private final List<Rule> rules;
  private final RecordKind form;
  private final TableListener tally;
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

  BoundTable(
      PlanKey signature,
      RecordKind form,
      List<Rule> rules,
      TableListener tally,
      TableDefaults history) {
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
    this.bound = bind(SeenFields.NONE);
  }

  private Bound bind(SeenFields sightings) {
    TableInput given = signature.layout(form);
    TableInput layout =
        input != null && holdsCopies ? withRow(given, new SchemaStorage(input)) : given;
    Plan plan = Planner.plan(rules, layout, sightings, tally);
    // A tombstone has no row, but its headers may hold the values of one.
    Plan.Summary onRows =
        layout.row() != null
            ? plan.summary()
            : Planner.plan(
                    rules,
                    withRow(layout, SchemalessStorage.FORMAT),
                    sightings,
                    TableListener.UNHEARD)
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

  private static TableInput withRow(TableInput layout, Storage row) {
    return new TableInput(layout.table(), layout.kind(), row, layout.key(), layout.keyNames());
  }

  boolean isEnvelope() {
    return form == RecordKind.ENVELOPE;
  }

  private static @Nullable Schema schemaOf(@Nullable Storage output, @Nullable Schema unchanged) {
    return output == null ? unchanged : output.hasSchema() ? SchemaStorage.schemaOf(output) : null;
  }

  /**
   * The output, which is the input itself if nothing changed, or null. Throws a {@link Failure}.
   */
  <R extends ConnectRecord<R>> @Nullable R apply(R record) {
    Bound current = bound;
    while (true) {
      try {
        return apply(record, current);
      } catch (StalePlan rebind) {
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
                read, images.schema(), event.envelopeLetter(), images.before(), images.after());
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
