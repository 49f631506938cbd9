package io.rowsmith.transforms;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Runs Python through the public transform. */
final class Scripts {
  /** Starting Python takes seconds, so most tests share one script, which runs a row's code. */
  static final String RUN_THE_ROWS_CODE = "exec(record_value.pop('code'))";

  private Scripts() {}

  /** A transform that writes to {@code out}, with further options' names and values in turn. */
  static RunPython<SourceRecord> transform(String script, String... options) {
    Map<String, String> all = new HashMap<>(Map.of("script", script, "target", "out"));
    for (int i = 0; i < options.length; i += 2) {
      all.put(options[i], options[i + 1]);
    }
    RunPython<SourceRecord> transform = new RunPython<>();
    transform.configure(all);
    return transform;
  }

  /** A record of a struct, or of a map without a schema. */
  static SourceRecord record(Object row) {
    return record("things", row);
  }

  static SourceRecord record(String topic, Object row) {
    return new SourceRecord(
        null, null, topic, row instanceof Struct struct ? struct.schema() : null, row);
  }

  static Object result(RowTransform<SourceRecord> transform, Object row) {
    return out(transform.apply(record(row)));
  }

  static Object out(SourceRecord record) {
    Object output = record.value();
    return output instanceof Struct struct ? struct.get("out") : ((Map<?, ?>) output).get("out");
  }

  /** For a transform of {@link #RUN_THE_ROWS_CODE}. */
  static Object run(RunPython<SourceRecord> transform, String code) {
    return result(transform, Map.of("code", code));
  }

  /** This JVM's Python processes, oldest first. */
  static List<ProcessHandle> processes() {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains("+ExitOnOutOfMemoryError"))
        .sorted(Comparator.comparing(child -> child.info().startInstant().orElse(Instant.MIN)))
        .toList();
  }

  static ProcessHandle newestProcess() {
    List<ProcessHandle> all = processes();
    return all.get(all.size() - 1);
  }
}
