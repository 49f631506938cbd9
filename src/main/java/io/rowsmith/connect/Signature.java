package io.rowsmith.connect;

import io.rowsmith.connect.TombstoneTables.Certainty;
import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Format;
import io.rowsmith.plan.Layout;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Planner;
import io.rowsmith.plan.Rule;
import io.rowsmith.plan.Sightings;
import io.rowsmith.plan.TableName;
import io.rowsmith.plan.Tally;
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
 * @param form what a value without a schema is; null if it has a schema, or is null itself
 * @param noRow why a value without a schema holds no row, if it holds none
 */
record Signature(
    String topic,
    boolean hasKey,
    @Nullable Schema key,
    @Nullable List<String> keyNames,
    @Nullable Schema value,
    @Nullable Form form,
    @Nullable String noRow,
    SourceTable source,
    Certainty certainty) {

  /** A signature that compares schemas by identity, since comparing their contents is slow. */
  static final class Identity {
    private final Signature signature;

    Identity(Signature signature) {
      this.signature = signature;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Identity that && signature.isSame(that.signature);
    }

    @Override
    public int hashCode() {
      return (signature.topic.hashCode() * 31 + Objects.hashCode(signature.source.table())) * 31
          + System.identityHashCode(signature.value)
          + System.identityHashCode(signature.key);
    }
  }

  static Signature of(ConnectRecord<?> record) {
    String topic = Objects.requireNonNullElse(record.topic(), "");
    Object key = record.key();
    Object value = record.value();
    Schema keySchema = key instanceof Struct struct ? struct.schema() : record.keySchema();
    Schema valueSchema = value instanceof Struct struct ? struct.schema() : record.valueSchema();
    if (value == null && valueSchema != null && valueSchema.type() != Schema.Type.STRUCT) {
      valueSchema = null;
    }
    Form form = null;
    String noRow = null;
    try {
      form = valueSchema == null && value != null ? Form.of(value, key, topic) : null;
    } catch (BindFault fault) {
      noRow = fault.getMessage();
    }
    return new Signature(
        topic,
        key != null,
        keySchema,
        keyNames(key),
        valueSchema,
        form,
        noRow,
        SourceTable.of(valueSchema, value),
        Certainty.SURE);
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
  boolean isSame(Signature other) {
    return value == other.value
        && key == other.key
        && hasKey == other.hasKey
        && form == other.form
        && certainty == other.certainty
        && topic.equals(other.topic)
        && source.equals(other.source)
        && Objects.equals(noRow, other.noRow)
        && Objects.equals(keyNames, other.keyNames);
  }

  /** That of a tombstone with the same topic and kind of key. */
  Signature ofTombstone(SourceTable table, Certainty sure) {
    return new Signature(topic, hasKey, key, keyNames, null, null, null, table, sure);
  }

  TableName table() {
    return source.name(topic, key);
  }

  /** Throws a {@link BindFault} if the value holds no row. */
  Form resolvedForm() {
    if (noRow != null) {
      throw new BindFault(noRow);
    }
    return value == null
        ? Objects.requireNonNullElse(form, Form.ROW)
        : Form.of(value, topic).withSchemas(key, value);
  }

  /** A plan that is only asked what it would do, so no listener hears of it. */
  Plan plan(List<Rule> rules) {
    return Planner.plan(rules, layout(resolvedForm()), Sightings.NONE, Tally.UNHEARD);
  }

  Layout layout(Form resolved) {
    Format row =
        value != null
            ? new SchemaFormat(resolved == Form.ENVELOPE ? StructEnvelope.rowSchema(value) : value)
            : form == null ? null : Schemaless.FORMAT;
    // A tombstone with no key is bound as one with a plain key, so that it meets the table's fate.
    Format keys =
        !hasKey && row != null ? null : key == null ? Schemaless.FORMAT : new SchemaFormat(key);
    return new Layout(table(), resolved.layout(), row, keys, keyNames);
  }
}
