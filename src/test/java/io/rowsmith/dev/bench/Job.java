package io.rowsmith.dev.bench;

import io.rowsmith.type.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;

/**
 * One transform's work on an input, with the plain Java or the peer that does the same.
 *
 * @param options names and values in turn
 * @param repeatable false if the results are random, or the rival does only part of the work
 */
record Job(
    String name, Input input, String type, List<String> options, Rival rival, boolean repeatable) {

  /** Makes the other side for the schemas of one input record and of the output that it gives. */
  interface Rival {
    UnaryOperator<SourceRecord> prepare(SourceRecord input, SourceRecord output);
  }

  interface Code<T> {
    Object apply(T value) throws Exception;
  }

  static Job of(String name, Input input, Rival rival, String type, String... options) {
    return new Job(name, input, type, List.of(options), rival, true);
  }

  Job unrepeatable() {
    return new Job(name, input, type, options, rival, false);
  }

  /** Fills one Struct by position, with a result in place of {@code v}. */
  @SuppressWarnings("unchecked")
  static <T> Rival changing(Code<T> code) {
    return (input, output) -> {
      Field[] from = input.valueSchema().fields().toArray(Field[]::new);
      Field[] to = output.valueSchema().fields().toArray(Field[]::new);
      return record -> {
        Struct row = new Struct(output.valueSchema());
        for (int i = 0; i < to.length; i++) {
          Object value = ((Struct) record.value()).get(from[i]);
          row.put(to[i], i == 1 ? call(code, (T) value) : value);
        }
        return withValue(record, row);
      };
    };
  }

  static <T> Object call(Code<T> code, T value) {
    try {
      return code.apply(value);
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static SourceRecord withValue(SourceRecord record, Struct value) {
    return record.newRecord(
        record.topic(),
        null,
        record.keySchema(),
        record.key(),
        value.schema(),
        value,
        record.timestamp());
  }

  @SuppressWarnings("unchecked")
  static UnaryOperator<SourceRecord> transform(String type, String... options) {
    Code<String> create = name -> Class.forName(name).getConstructor().newInstance();
    return Workloads.of(
        (Transformation<SourceRecord>) call(create, "io.rowsmith.transforms." + type), options);
  }

  UnaryOperator<SourceRecord> transform() {
    return transform(type, options.toArray(String[]::new));
  }

  /** The options of a Pipeline with this one step. Secrets must stay outside its text. */
  Map<String, String> asPipeline() {
    Map<String, String> outer = new HashMap<>();
    Map<String, String> step = new HashMap<>(Map.of("type", type));
    for (int i = 0; i < options.size(); i += 2) {
      boolean isSecret = List.of("secret", "keyset").contains(options.get(i));
      (isSecret ? outer : step).put(options.get(i), options.get(i + 1));
    }
    outer.put(
        "pipeline", Json.write(Map.of("tables", Map.of("*", Map.of("steps", List.of(step))))));
    return outer;
  }
}
