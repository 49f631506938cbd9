package io.rowsmith.workbench.preview;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowsmith.error.DataFault;
import io.rowsmith.rule.Lineage;
import io.rowsmith.type.DeclaredType;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.run.Result;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Writes the row that came of a CSV row. Rules read a cell as {@code column.types} declares it, so
 * one that no rule has changed is written as that type too.
 */
final class TypedCells {
  private final Cache<Schema, Map<String, DeclaredType>> bySchema =
      Caffeine.newBuilder().weakKeys().maximumSize(100).executor(Runnable::run).build();

  /** The JSON line for a record that was kept. */
  String write(Result result) {
    ConnectRecord<?> output = requireNonNull(result.output());
    Object decoded = RecordView.decode(output.valueSchema(), output.value());
    Map<String, DeclaredType> types =
        output.value() instanceof Struct struct
            ? bySchema.get(struct.schema(), schema -> declared(schema, result))
            : Map.of();
    if (types.isEmpty() || !(decoded instanceof Map<?, ?> columns)) {
      return RecordView.json(decoded);
    }
    Map<Object, @Nullable Object> row = new LinkedHashMap<>(columns);
    types.forEach((name, type) -> row.computeIfPresent(name, (column, cell) -> read(cell, type)));
    return RecordView.json(row);
  }

  /** A cell that is not of its type stays text: no rule read it, so nothing has failed. */
  private static Object read(Object cell, DeclaredType type) {
    try {
      return cell instanceof String ? type.reader().apply(cell) : cell;
    } catch (DataFault misfit) {
      return cell;
    }
  }

  private static Map<String, DeclaredType> declared(Schema schema, Result result) {
    Map<String, DeclaredType> given = new HashMap<>();
    result
        .steps()
        .forEach(step -> step.rule().commonOptions().columnTypes().forEach(given::putIfAbsent));
    Lineage lineage = BoundRule.lineage(result.steps());
    Map<String, DeclaredType> types = new HashMap<>();
    for (Field field : schema.fields()) {
      Lineage.Trail trail = lineage.trail(field.name());
      if (trail.isUnchanged()) {
        Stream.concat(trail.sources().stream(), Stream.of(field.name()))
            .flatMap(name -> Stream.ofNullable(given.get(name)))
            .findFirst()
            .ifPresent(type -> types.put(field.name(), type));
      }
    }
    return types;
  }
}
