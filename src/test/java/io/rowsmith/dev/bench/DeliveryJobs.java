package io.rowsmith.dev.bench;

import io.rowsmith.dev.stack.Jars;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.ExtractField;
import org.apache.kafka.connect.transforms.RegexRouter;
import org.apache.kafka.connect.transforms.ReplaceField;
import org.apache.kafka.connect.transforms.Transformation;
import org.apache.kafka.connect.transforms.ValueToKey;

/** Names, topics, keys and deletes, each beside the transform that is usually chosen for it. */
final class DeliveryJobs {
  private DeliveryJobs() {}

  static List<Job> all() {
    return List.of(
        Job.of(
            "RenameColumns by `case` (ReplaceField)",
            Input.ROWS,
            DeliveryJobs::upperCase,
            "RenameColumns",
            "case",
            "upper"),
        Job.of(
            "SetTopic (RegexRouter)",
            Input.UPDATES,
            (input, output) ->
                Workloads.of(new RegexRouter<>(), "regex", ".*\\.([^.]*)", "replacement", "dw_$1"),
            "SetTopic",
            "topic",
            "dw_{table()}"),
        Job.of(
            "SetKey (ValueToKey, ExtractField)",
            Input.ROWS,
            (input, output) ->
                Workloads.chain(
                    List.of(
                        Workloads.of(new ValueToKey<>(), "fields", "c0"),
                        Workloads.of(new ExtractField.Key<>(), "field", "c0"))),
            "SetKey",
            "columns",
            "c0",
            "format",
            "value"),
        Job.of(
            "UnwrapRows (ExtractNewRecordState)",
            Input.UPDATES,
            (input, output) -> extractNewRecordState(),
            "UnwrapRows"),
        Job.of("SoftDelete", Input.UPDATES, DeliveryJobs::flagged, "SoftDelete"));
  }

  private static UnaryOperator<SourceRecord> upperCase(SourceRecord input, SourceRecord output) {
    return Workloads.of(
        new ReplaceField.Value<>(),
        "renames",
        input.valueSchema().fields().stream()
            .map(field -> field.name() + ":" + field.name().toUpperCase(Locale.ROOT))
            .collect(Collectors.joining(",")));
  }

  /** Adds a flag that is false to both images of an update. */
  private static UnaryOperator<SourceRecord> flagged(SourceRecord input, SourceRecord output) {
    Schema row = output.valueSchema().field("after").schema();
    Field flag = row.fields().get(row.fields().size() - 1);
    UnaryOperator<Struct> copy =
        TransformJobs.copier(input.valueSchema().field("after").schema(), row);
    return record -> {
      Struct envelope = new Struct(output.valueSchema());
      for (Field field : output.valueSchema().fields()) {
        Object part = ((Struct) record.value()).get(field);
        envelope.put(field, field.index() < 2 ? copy.apply((Struct) part).put(flag, false) : part);
      }
      return Job.withValue(record, envelope);
    };
  }

  /** From the connector's own jars, since nothing here is compiled against Debezium. */
  @SuppressWarnings("unchecked")
  private static UnaryOperator<SourceRecord> extractNewRecordState() {
    try (Stream<Path> files = Files.walk(Jars.debeziumSource())) {
      List<URL> jars = new ArrayList<>();
      for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).toList()) {
        jars.add(jar.toUri().toURL());
      }
      Object transform =
          new URLClassLoader(jars.toArray(URL[]::new), Workloads.class.getClassLoader())
              .loadClass("io.debezium.transforms.ExtractNewRecordState")
              .getConstructor()
              .newInstance();
      return Workloads.of((Transformation<SourceRecord>) transform);
    } catch (IOException | ReflectiveOperationException unavailable) {
      throw new IllegalStateException(unavailable);
    }
  }
}
