package io.rowsmith.workbench.scan;

import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.connect.envelope.SourceTable;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.type.Type;
import io.rowsmith.workbench.run.RecordView;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** Scans the records of any number of tables. */
public final class SampleScan {
  private final Map<String, TableScan> tables = new LinkedHashMap<>();
  private final Map<String, Set<String>> topics = new LinkedHashMap<>();

  /**
   * Returns the name of the record's table, or null if it has no columns, as a heartbeat has not.
   */
  public @Nullable String add(ConnectRecord<?> record) {
    if (record.value() == null || RecordParts.of(record).isControl()) {
      return null;
    }
    RecordView view = RecordView.of(record);
    Map<String, Type> types = new LinkedHashMap<>();
    Schema row = RecordView.rowSchema(record);
    if (row != null) {
      row.fields()
          .forEach(field -> types.put(field.name(), SchemaStorage.of(field.schema()).type()));
    }
    view.row().keySet().forEach(column -> types.putIfAbsent(column, Type.ANY));
    // A value that is no row has one column, without a name.
    types.remove("");
    if (types.isEmpty()) {
      return null;
    }
    String name = entryName(record);
    TableScan table = tables.computeIfAbsent(name, TableScan::new);
    topics
        .computeIfAbsent(name, first -> new LinkedHashSet<>())
        .add(String.valueOf(record.topic()));
    Map<String, String> keyTypes = RecordView.types(record.keySchema());
    types.forEach(
        (column, type) -> {
          boolean isKey = keyTypes.containsKey(column) || view.key().containsKey(column);
          table.add(column, type, isKey, view.row().get(column));
          if (view.before() != null && view.after() != null) {
            table.add(column, type, isKey, view.before().get(column));
          }
        });
    return name;
  }

  /** By the names that a pipeline's entries would have, in the order in which they came. */
  public Map<String, TableScan> tables() {
    return Collections.unmodifiableMap(tables);
  }

  /** The topics on which the records of one of the {@link #tables} came. */
  Set<String> topics(String table) {
    return topics.getOrDefault(table, Set.of());
  }

  private static String entryName(ConnectRecord<?> record) {
    return SourceTable.of(record.valueSchema(), record.value())
        .name(String.valueOf(record.topic()), record.keySchema())
        .entryName();
  }
}
