package io.rowsmith.connect;

import static java.util.stream.Collectors.toSet;

import io.rowsmith.connect.envelope.ChangeEvent;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Plan;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.UnavailableValue;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Finds the top-level columns of a row that hold Debezium's marker for an unchanged value. */
final class UnavailableColumns {
  private final UnavailableValue marker;
  private final List<Field> candidates;

  /** For a plan's output, whose rows have this schema or none. */
  UnavailableColumns(UnavailableValue marker, Plan.Summary plan, @Nullable Schema row) {
    this.marker = marker;
    Set<String> computed = plan.effects().stream().map(Effect::target).collect(toSet());
    this.candidates =
        Schemas.fields(row).stream()
            .filter(
                field ->
                    computed.contains(field.name())
                        || UnavailableValue.fits(new SchemaStorage(field.schema()).type()))
            .map(Schemas::withoutDefault)
            .toList();
  }

  /** The columns of the schema that a record may lack. */
  Set<String> possible() {
    return candidates.stream().map(Field::name).collect(toSet());
  }

  /** Those that an output image of the event has no value for. */
  Set<String> in(@Nullable Object row, ChangeEvent event) {
    Set<String> names = new HashSet<>(event.unavailable());
    if (row instanceof Struct struct) {
      for (Field field : candidates) {
        if (marker.matches(struct.get(field))) {
          names.add(field.name());
        }
      }
    } else if (row instanceof Map<?, ?> map) {
      map.forEach(
          (name, value) -> {
            if (marker.matches(value)) {
              names.add(String.valueOf(name));
            }
          });
    }
    if (!names.isEmpty() && event.isUnderNewKey()) {
      throw new DataFault(
          "the row's key changed, so the sink has no old value to keep for the unavailable column '"
              + Collections.min(names)
              + "'. Set REPLICA IDENTITY FULL on the table, or use Debezium's post-processor that reselects columns");
    }
    return names;
  }
}
