package io.rowsmith.connect;

import io.rowsmith.bind.Planner;
import io.rowsmith.connect.TombstoneTables.Certainty;
import io.rowsmith.connect.document.DocumentKeys;
import io.rowsmith.connect.document.Documents;
import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.connect.envelope.Envelope;
import io.rowsmith.connect.envelope.RecordKind;
import io.rowsmith.connect.envelope.SourceTable;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.SchemalessStorage;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Provenance;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.TableListener;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a record's plan.
 *
 * @param key the key's schema, or null
 * @param keyNames the names in a key that is a map, and otherwise null
 * @param value the value's schema, or null
 * @param kind what a value without a schema is; null if it has a schema, or is null itself
 * @param noRow why a value without a schema holds no row, if it holds none
 */
record PlanKey(
    String topic,
    boolean hasKey,
    @Nullable Schema key,
    @Nullable List<String> keyNames,
    @Nullable Schema value,
    @Nullable RecordKind kind,
    @Nullable String noRow,
    SourceTable source,
    Certainty certainty,
    Provenance provenance) {

  /** A plan key that compares schemas by identity, since comparing their contents is slow. */
  static final class SameSchemas {
    private final PlanKey planKey;

    SameSchemas(PlanKey planKey) {
      this.planKey = planKey;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof SameSchemas that && planKey.isSame(that.planKey);
    }

    @Override
    public int hashCode() {
      return (planKey.topic.hashCode() * 31 + Objects.hashCode(planKey.source.table())) * 31
          + planKey.provenance.tableNames().hashCode()
          + System.identityHashCode(planKey.value)
          + System.identityHashCode(planKey.key);
    }
  }

  static PlanKey of(ConnectRecord<?> record) {
    String topic = Objects.requireNonNullElse(record.topic(), "");
    Object key = record.key();
    Object value = DocumentForm.outline(record.value());
    Schema keySchema = Schemas.of(key, record.keySchema());
    Schema valueSchema = Schemas.of(value, record.valueSchema());
    if ((value == null || DocumentForm.isText(record.value())) && !Schemas.isStruct(valueSchema)) {
      valueSchema = null;
    }
    RecordKind kind = null;
    String noRow = null;
    try {
      kind = valueSchema == null && value != null ? RecordKind.of(value, key, topic) : null;
    } catch (BindFault fault) {
      noRow = fault.getMessage();
    }
    return new PlanKey(
        topic,
        key != null,
        keySchema,
        keyNames(key),
        valueSchema,
        kind,
        noRow,
        SourceTable.of(valueSchema, value).in(DocumentForm.of(key, valueSchema, record.value())),
        Certainty.SURE,
        TracedRecord.of(record));
  }

  private static @Nullable List<String> keyNames(@Nullable Object key) {
    if (key instanceof Struct || !(key instanceof Map<?, ?> map)) {
      return null;
    }
    List<String> names = new ArrayList<>(map.size());
    map.keySet().forEach(name -> names.add(String.valueOf(name)));
    return names;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isSame(PlanKey other) {
    return value == other.value
        && key == other.key
        && hasKey == other.hasKey
        && kind == other.kind
        && certainty == other.certainty
        && topic.equals(other.topic)
        && source.equals(other.source)
        && provenance.isSame(other.provenance)
        && Objects.equals(noRow, other.noRow)
        && Objects.equals(keyNames, other.keyNames);
  }

  /** That of a tombstone with the same topic and kind of key. */
  PlanKey ofTombstone(SourceTable table, Certainty sure) {
    return new PlanKey(topic, hasKey, key, keyNames, null, null, null, table, sure, provenance);
  }

  /** What a table's events have in common with its tombstones. */
  PlanKey ofKeyAlone() {
    return new PlanKey(
        topic,
        hasKey,
        key,
        keyNames,
        null,
        null,
        null,
        SourceTable.UNKNOWN,
        Certainty.SURE,
        Provenance.NONE.withTableNames(provenance.tableNames()));
  }

  /** That of the records as {@link Documents} opens them for these rules. */
  PlanKey opened(List<Rule> rules) {
    DocumentForm form = source.form().under(rules);
    boolean losesSchema = form == DocumentForm.MONGO && value != null;
    return new PlanKey(
        topic,
        hasKey,
        DocumentKeys.schema(form, key),
        DocumentKeys.names(form, key, keyNames),
        losesSchema ? null : value,
        losesSchema ? resolvedKind() : kind,
        noRow,
        source.in(form),
        certainty,
        provenance);
  }

  /** Whether the records have neither a value nor a schema for one. */
  boolean isTombstone() {
    return value == null && kind == null;
  }

  TableName table() {
    return source.name(topic, key).alsoKnownAs(provenance.tableNames());
  }

  /** Throws a {@link BindFault} if the value holds no row. */
  RecordKind resolvedKind() {
    if (noRow != null) {
      throw new BindFault(noRow);
    }
    return value == null
        ? Objects.requireNonNullElse(kind, RecordKind.ROW)
        : RecordKind.of(value, topic).withSchemas(key, value);
  }

  /** A plan that is only asked what it would do, so no listener hears of it. */
  Plan plan(List<Rule> rules) {
    RecordKind kind = resolvedKind();
    PlanKey opened = opened(rules);
    return Planner.plan(
        rules,
        opened.input(kind, Envelope.of(kind, opened.value)),
        SeenFields.NONE,
        TableListener.UNHEARD);
  }

  TableInput input(RecordKind resolved, Envelope envelope) {
    Schema images = envelope.rowSchema();
    Storage row =
        images != null ? new SchemaStorage(images) : kind == null ? null : SchemalessStorage.FORMAT;
    // A tombstone with no key is bound as one with a plain key, so that it meets the table's fate.
    Storage keys =
        !hasKey && row != null
            ? null
            : key == null ? SchemalessStorage.FORMAT : new SchemaStorage(key);
    return new TableInput(
            table(),
            resolved.wrapping(),
            row,
            keys,
            keyNames,
            source.form().isMongoDb(),
            Provenance.NONE)
        .with(provenance);
  }
}
