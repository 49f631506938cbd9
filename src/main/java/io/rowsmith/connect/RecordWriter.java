package io.rowsmith.connect;

import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.connect.copies.OutputCopies;
import io.rowsmith.connect.envelope.ChangeEvent;
import io.rowsmith.connect.envelope.Envelope;
import io.rowsmith.connect.envelope.EnvelopeWriter;
import io.rowsmith.connect.envelope.Images;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.SchemaVariants;
import io.rowsmith.connect.schema.TableDefaults;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Provenance;
import io.rowsmith.plan.TableInput;
import io.rowsmith.rule.CommonOptions;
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

/** Builds the output record from an event that one plan has run on. */
final class RecordWriter {
  private final Plan plan;
  private final @Nullable Schema rowSchema;
  private final EnvelopeWriter values;
  private final OutputCopies copies;
  private final List<String> statementFields;

  /**
   * What later transforms are to know of a record that stays on its topic, and of one that moves.
   */
  private final Provenance stayed;

  private final Provenance moved;

  /** For the rows that stand for deleted ones. */
  private final RowWriter partialRows;

  /** Null if rows go out as the plan gives them. */
  private final @Nullable RowWriter rows;

  /** Null if keys have no schema, or go out as they came. */
  private final @Nullable SchemaVariants keys;

  /** Null unless such columns are omitted. */
  private final @Nullable UnavailableColumns unavailable;

  /** For records that come in this envelope, with keys of this schema or of none. */
  RecordWriter(
      Plan plan,
      Plan.Summary onRows,
      Envelope envelope,
      @Nullable Schema inputKey,
      TableDefaults history) {
    List<CommonOptions> options = onRows.rules().stream().map(Rule::commonOptions).toList();
    ColumnDefaults defaults =
        options.stream()
            .map(CommonOptions::columnDefaults)
            .reduce(
                ColumnDefaults.AUTO, (first, next) -> next == ColumnDefaults.AUTO ? first : next);
    Schema row = SchemaStorage.schemaOf(plan.rowStorage(), envelope.rowSchema());
    this.plan = plan;
    this.rowSchema = row;
    this.values = envelope.writer();
    this.copies = new OutputCopies(plan, onRows, inputKey, defaults);
    boolean isEnvelope = onRows.tableInput().kind() == TableInput.Wrapping.ENVELOPE;
    Provenance known = plan.delivery().provenance().withOnlyColumns(null);
    this.moved = known.withTableNames(onRows.tableInput().table().names());
    this.stayed = isEnvelope && known.isUnwrapped() ? moved : known.orNone();
    this.statementFields =
        isEnvelope && known.isUnwrapped() ? List.of() : copies.statementFields(isEnvelope, row);
    this.unavailable =
        options.stream()
            .filter(option -> option.unavailableValues() == UnavailableValues.OMIT)
            .findFirst()
            .map(option -> new UnavailableColumns(option.marker(), onRows, row))
            .orElse(null);
    RowWriter fitted =
        new RowWriter(
            row, defaults, unavailable == null ? Set.of() : unavailable.possible(), history);
    this.partialRows = fitted;
    this.rows = unavailable != null || fitted.mayChange() ? fitted : null;
    Schema key = SchemaStorage.schemaOf(plan.keyStorage(), inputKey);
    SchemaVariants variants = key == null ? null : new SchemaVariants(key, defaults, Set.of());
    this.keys =
        variants != null && plan.keyStorage() == null && variants.changesNothing()
            ? null
            : variants;
  }

  Plan plan() {
    return plan;
  }

  /**
   * The output, which is the input itself if nothing changed.
   *
   * @param read the value that the plan ran on
   * @param given the images of that value
   */
  @SuppressWarnings("ReferenceEquality")
  <R extends ConnectRecord<R>> R write(
      R record, ChangeEvent event, @Nullable Object read, Images given) {
    Images images = images(event);
    Schema schema = record.valueSchema();
    Object value = read;
    if (event.isUnwrapped() || (read == null && event.isSoftDelete())) {
      schema = event.isTombstone() ? null : images.schema();
      value = event.isTombstone() ? null : images.newest();
    } else if (images.schema() != given.schema()
        || images.before() != given.before()
        || images.after() != given.after()
        || event.rewrittenBy() != null
        || read != record.value()
        // A null value has no images to show that its schema changed.
        || (read == null && given.schema() != null)) {
      SchemaAndValue written = values.write(read, event.envelopeLetter(), images);
      schema = written.schema();
      value = written.value();
    }
    if (value != null && !statementFields.isEmpty()) {
      value = OutputCopies.withoutStatements(value, statementFields);
    }
    SchemaAndValue key = key(record, event);
    Headers headers =
        record.headers().isEmpty() ? record.headers() : copies.rewrite(record.headers(), event);
    String topic = record.topic() == null && event.topic().isEmpty() ? null : event.topic();
    if (value == record.value()
        && key.value() == record.key()
        && headers == record.headers()
        && Objects.equals(topic, record.topic())
        && Objects.equals(schema, record.valueSchema())
        && Objects.equals(key.schema(), record.keySchema())) {
      return record;
    }
    Provenance known = Objects.equals(topic, record.topic()) ? stayed : moved;
    if (value != null && (event.isPartial() || plan.summary().tableInput().isPartial())) {
      known = known.withOnlyColumns(Containers.names(images.newest()));
    }
    if (event.isUnwrapped()
        && event.isTombstone()
        && key.value() instanceof String text
        && known.keySources().isEmpty()) {
      // The row goes no further, and only it shows a later rule that the key holds a column to
      // hide.
      Object row = plan.before(event);
      known =
          known.withKeySources(
              Containers.names(row).stream()
                  .filter(name -> text.equals(member(row, name)))
                  .toList());
    }
    return TracedRecord.copy(
        record,
        topic,
        key,
        new SchemaAndValue(schema, value),
        headers == record.headers() ? headers.duplicate() : headers,
        known,
        event.envelopeOp() != null && images.before() != null ? event : null);
  }

  private Images images(ChangeEvent event) {
    Object before = event.isTombstone() || event.hasMadeBefore() ? null : plan.before(event);
    Object after = plan.after(event);
    if (after != null && event.isPartial()) {
      return partialRows.writeOnly(after, plan.delivery().isKnownOfDeleted());
    }
    if (rows == null) {
      return new Images(rowSchema, before, after);
    }
    // The newest image decides, since a marker in an update's before must not cost a new value.
    return rows.write(
        before,
        after,
        unavailable == null ? Set.of() : unavailable.in(after != null ? after : before, event));
  }

  private SchemaAndValue key(ConnectRecord<?> record, ChangeEvent event) {
    if (record.key() == null && event.key == null && record.keySchema() == null) {
      return SchemaAndValue.NULL;
    }
    Object key = plan.keyStorage() == null ? record.key() : plan.key(event);
    return keys == null
        ? new SchemaAndValue(plan.keyStorage() == null ? record.keySchema() : null, key)
        : keys.ofKey(key);
  }
}
