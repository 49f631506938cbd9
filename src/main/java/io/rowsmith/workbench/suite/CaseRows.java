package io.rowsmith.workbench.suite;

import io.rowsmith.connect.schema.LogicalTypes;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.document.Document;
import io.rowsmith.error.Suggestions;
import io.rowsmith.type.DeclaredType;
import io.rowsmith.workbench.sample.ConverterReading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Builds a case's rows: Structs if it declares a schema, and otherwise maps. */
final class CaseRows {
  private final Map<String, DeclaredType> types = new LinkedHashMap<>();
  private final @Nullable Schema schema;

  /** Every column outside the key is optional. */
  CaseRows(Map<String, Document> declared, List<String> keyColumns, String topic) {
    SchemaBuilder struct = SchemaBuilder.struct().name(topic + ".Value").optional();
    declared.forEach(
        (name, given) -> {
          String text = given.text();
          DeclaredType type = given.locate(() -> DeclaredType.parse(text));
          SchemaBuilder column = LogicalTypes.builder(type.type());
          types.put(name, type);
          struct.field(name, (keyColumns.contains(name) ? column : column.optional()).build());
        });
    this.schema = declared.isEmpty() ? null : struct.build();
  }

  @Nullable Schema schema() {
    return schema;
  }

  Object row(Map<String, Document> values, Document place) {
    if (schema == null) {
      Map<String, @Nullable Object> row = new LinkedHashMap<>();
      values.forEach(
          (name, value) -> row.put(name, ConverterReading.EXACT.plain(value.data(), name)));
      return row;
    }
    Struct row = new Struct(schema);
    values.forEach(
        (name, value) -> {
          DeclaredType type = types.get(name);
          if (type == null) {
            throw value.fault(
                "'schema' has no column '"
                    + name
                    + "'."
                    + Suggestions.didYouMean(name, types.keySet()));
          }
          if (!value.isNull()) {
            Object given =
                value.isObject() || value.isList()
                    ? value.toJson()
                    : type.type().isTemporal() ? value.value() : value.text();
            Schema column = row.schema().field(name).schema();
            // A json column stays as it is written, so that a case can hold malformed JSON.
            row.put(
                name,
                type.type().isText()
                    ? given
                    : value.locate(
                        () -> SchemaStorage.of(column).encode(type.reader().apply(given))));
          }
        });
    for (Field field : schema.fields()) {
      if (!field.schema().isOptional() && row.get(field) == null) {
        throw place.fault("key column '" + field.name() + "' needs a value");
      }
    }
    return row;
  }
}
