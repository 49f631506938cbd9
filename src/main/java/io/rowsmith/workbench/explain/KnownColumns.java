package io.rowsmith.workbench.explain;

import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Types;
import io.rowsmith.workbench.run.RecordView;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** The columns that a table's rows have on one side of the chain, with their types where known. */
final class KnownColumns {
  private static final int MAX_COLUMNS = 5_000;

  private final Map<String, String> columns = new LinkedHashMap<>();

  /** The fields of structs. Keys of maps and of JSON may be data, so only rules can name them. */
  private final Map<String, String> parts = new LinkedHashMap<>();

  KnownColumns(Collection<String> assumed) {
    assumed.forEach(name -> columns.put(name, ""));
  }

  void add(ConnectRecord<?> record, RecordView view) {
    Schema schema = RecordView.rowSchema(record);
    if (schema != null) {
      columns.putAll(RecordView.types(schema));
      schema.fields().forEach(column -> addParts(column.name(), column.schema()));
    } else if (columns.size() < MAX_COLUMNS) {
      view.row()
          .forEach((name, value) -> columns.merge(name, jsonType(value), KnownColumns::either));
    }
  }

  private void addParts(String path, Schema schema) {
    if (schema.type() == Schema.Type.ARRAY) {
      addParts(path + "[*]", schema.valueSchema());
    } else if (SchemaStorage.of(schema).type().kind() == Kind.STRUCT
        && !SchemaStorage.of(schema).isLogicalStruct()) {
      RecordView.types(schema)
          .forEach(
              (name, type) -> {
                parts.put(path + "." + name, type);
                addParts(path + "." + name, schema.field(name).schema());
              });
    }
  }

  private static String jsonType(@Nullable Object value) {
    return value == null
        ? ""
        : value instanceof Map
            ? "map"
            : value instanceof List ? "array" : Types.of(value).toString();
  }

  private static String either(String known, String type) {
    return known.contains(type) ? known : known.isEmpty() ? type : known + " or " + type;
  }

  /** The type of each top-level column. */
  Map<String, String> columns() {
    return columns;
  }

  /** The columns, and then their parts. */
  Stream<String> paths() {
    return Stream.concat(columns.keySet().stream(), parts.keySet().stream());
  }

  boolean has(String path) {
    return columns.containsKey(path) || parts.containsKey(path);
  }

  /** Empty if it is not known. */
  String type(String path) {
    return columns.getOrDefault(path, parts.getOrDefault(path, ""));
  }

  /** Whether the path is one of the columns or leads into one. */
  boolean holds(String path) {
    return columns.keySet().stream().anyMatch(column -> ColumnPath.isWithin(path, column));
  }

  boolean hasPartsOf(String path) {
    return parts.keySet().stream()
        .anyMatch(part -> !part.equals(path) && ColumnPath.isWithin(part, path));
  }
}
