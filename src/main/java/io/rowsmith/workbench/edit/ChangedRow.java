package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNull;

import io.rowsmith.connect.envelope.Debezium;
import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.connect.envelope.Images;
import io.rowsmith.connect.envelope.MadeEvents;
import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.Op;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.DeclaredType;
import io.rowsmith.type.Json;
import io.rowsmith.type.json.JsonText;
import io.rowsmith.workbench.sample.ConverterReading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Makes the records that Debezium would send if a sample's row were created, changed or deleted.
 */
final class ChangedRow {
  private final ConnectRecord<?> sample;
  private final RecordParts parts;
  private final DocumentForm form;
  private final Object row;

  ChangedRow(ConnectRecord<?> sample) {
    this.sample = sample;
    this.parts = RecordParts.of(sample);
    this.form = DocumentForm.of(sample.key(), sample.valueSchema(), sample.value());
    Object newest = parts.images().newest();
    if (!(newest instanceof Struct || newest instanceof Map)) {
      throw new ConfigFault("this record holds no row to change. Choose another");
    }
    this.row = newest instanceof Struct struct ? optional(struct) : newest;
  }

  /** An event lacks one of its images, so their schema must allow that. */
  private static Struct optional(Struct row) {
    if (row.schema().isOptional()) {
      return row;
    }
    SchemaBuilder schema = SchemaBuilder.struct().name(row.schema().name()).optional();
    row.schema().fields().forEach(field -> schema.field(field.name(), field.schema()));
    Struct copy = new Struct(schema.build());
    for (Field field : row.schema().fields()) {
      Optional.ofNullable(Containers.member(row, field.name()))
          .ifPresent(value -> copy.put(field, value));
    }
    return copy;
  }

  /** An update of the key is a delete, a tombstone and a create. */
  List<ConnectRecord<?>> events(Op op, Map<String, @Nullable String> changes) {
    Map<String, @Nullable Object> stored = new LinkedHashMap<>();
    changes.forEach((column, text) -> stored.put(column, stored(column, text)));
    Object changed = requireNonNull(with(row, stored));
    Object key = with(sample.key(), stored);
    List<ConnectRecord<?>> events = new ArrayList<>();
    if (op == Op.DELETE) {
      delete(key, changed, events);
    } else if (op == Op.UPDATE && Objects.equals(key, sample.key())) {
      events.add(event(op, key, row, changed));
    } else {
      if (op == Op.UPDATE) {
        delete(sample.key(), row, events);
      }
      events.add(event(Op.CREATE, key, null, changed));
    }
    return events;
  }

  private void delete(@Nullable Object key, Object image, List<ConnectRecord<?>> events) {
    events.add(event(Op.DELETE, key, image, null));
    if (key != null) {
      events.add(record(key, SchemaAndValue.NULL));
    }
  }

  private ConnectRecord<?> event(
      Op op, @Nullable Object key, @Nullable Object before, @Nullable Object after) {
    if (!parts.isEnvelope()) {
      Schema schema = row instanceof Struct struct ? struct.schema() : null;
      return record(key, MadeEvents.of(sample.topic(), op, new Images(schema, before, after)));
    }
    Object given = requireNonNull(sample.value());
    Object envelope = requireNonNull(form.parsed(given));
    envelope = Containers.with(envelope, Debezium.BEFORE, image(before));
    envelope = Containers.with(envelope, Debezium.AFTER, image(after));
    envelope = Containers.with(envelope, Debezium.OP, op.letter());
    if (Containers.member(envelope, Debezium.UPDATE_DESCRIPTION) != null) {
      // It describes the sample's own change. Without it, the event replaces the whole document.
      envelope = Containers.with(envelope, Debezium.UPDATE_DESCRIPTION, null);
    }
    return record(
        key,
        new SchemaAndValue(
            sample.valueSchema(), given instanceof String ? Json.compact(envelope) : envelope));
  }

  /** MongoDB's connector writes an image as text. */
  private @Nullable Object image(@Nullable Object row) {
    return row != null && form == DocumentForm.MONGO ? JsonText.write(row, form.leaves()) : row;
  }

  private ConnectRecord<?> record(@Nullable Object key, SchemaAndValue value) {
    return sample.newRecord(
        sample.topic(),
        sample.kafkaPartition(),
        sample.keySchema(),
        key,
        value.schema(),
        value.value(),
        sample.timestamp(),
        List.of());
  }

  /** A copy with other values in those of the columns that it has. */
  private static @Nullable Object with(
      @Nullable Object image, Map<String, @Nullable Object> values) {
    Object copy = image;
    for (String name : Containers.names(image).stream().filter(values::containsKey).toList()) {
      if (values.get(name) == null
          && image instanceof Struct struct
          && !struct.schema().field(name).schema().isOptional()) {
        throw new ConfigFault("'" + name + "' cannot be NULL. Give it a value");
      }
      copy = Containers.with(requireNonNull(copy), name, values.get(name));
    }
    return copy;
  }

  /** Typed text as the column stores it. Without a schema, it is JSON unless it replaces text. */
  private @Nullable Object stored(String column, @Nullable String text) {
    Field field = row instanceof Struct struct ? struct.schema().field(column) : null;
    if (field == null && !(row instanceof Map<?, ?> entries && entries.containsKey(column))) {
      throw new ConfigFault("the row has no column '" + column + "'");
    }
    try {
      if (text == null) {
        return null;
      }
      if (field == null) {
        return ((Map<?, ?>) row).get(column) instanceof String || !Json.isValid(text)
            ? text
            : ConverterReading.EXACT.plain(Json.parseInput(text), column);
      }
      Storage storage = SchemaStorage.of(field.schema());
      return storage.encode(
          storage.type().isText() ? text : DeclaredType.of(storage.type()).reader().apply(text));
    } catch (DataFault misfit) {
      throw new ConfigFault("'" + column + "' cannot take that value: " + misfit.getMessage());
    }
  }
}
