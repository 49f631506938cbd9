package io.rowsmith.workbench.sample;

import static java.util.stream.Collectors.joining;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.rule.TableName;
import io.rowsmith.text.Wildcards;
import io.rowsmith.workbench.run.RecordView;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.jspecify.annotations.Nullable;

/**
 * Finds the topic of a value that came without one. The table's name is never taken from the rules,
 * because a misspelt one would then match here and miss on the worker.
 */
public final class SampleTopic implements Function<SchemaAndValue, String> {
  private final String fileStem;
  private final boolean alone;
  private final List<String> globs;
  private final Consumer<String> notes;
  private @Nullable String ofFile;
  private String latest;

  /**
   * @param fileStem the file's name without its extension
   * @param alone whether it is the only file. One of many may well be of a table without rules
   * @param globs the tables that the rules single out
   */
  public SampleTopic(String fileStem, boolean alone, List<String> globs, Consumer<String> notes) {
    this.fileStem = fileStem;
    this.alone = alone;
    this.globs = globs;
    this.notes = notes;
    this.latest = fileStem;
  }

  /** A tombstone belongs to the record before it. */
  @Override
  public String apply(SchemaAndValue value) {
    if (value.value() != null) {
      String own = namedBy(value);
      if (own == null && ofFile == null) {
        ofFile = fromFileName();
      }
      latest = own != null ? own : String.valueOf(ofFile);
    }
    return latest;
  }

  /** Debezium names the table in the value's schema, and in a change event's source. */
  private static @Nullable String namedBy(SchemaAndValue value) {
    String schemaName = value.schema() == null ? null : value.schema().name();
    if (schemaName != null && schemaName.matches(".+\\.(Envelope|Value)")) {
      return schemaName.substring(0, schemaName.lastIndexOf('.'));
    }
    Object event =
        value.schema() == null ? value.value() : RecordView.decode(value.schema(), value.value());
    if (event instanceof Map<?, ?> fields
        && fields.containsKey("op")
        && fields.get("source") instanceof Map<?, ?> source
        && source.get("table") instanceof String) {
      return Stream.of("name", source.get("schema") == null ? "db" : "schema", "table")
          .flatMap(part -> Stream.ofNullable(source.get(part)))
          .map(String::valueOf)
          .collect(joining("."));
    }
    return null;
  }

  private String fromFileName() {
    TableName own = TableName.of(fileStem);
    if (globs.isEmpty() || globs.stream().map(Wildcards::glob).anyMatch(own::matches)) {
      return fileStem;
    }
    List<String> longer = globs.stream().filter(glob -> glob.endsWith("." + fileStem)).toList();
    if (longer.isEmpty() && !alone) {
      notes.accept("no rule names the table '" + fileStem + "', which its file's name gives");
      return fileStem;
    }
    if (longer.size() != 1) {
      throw new ConfigFault(
          "the rows do not say which table they are of, and the input's name does not settle it. The rules are for "
              + String.join(", ", globs)
              + ". Give --topic with the name that the rows' topic has in Kafka");
    }
    notes.accept(
        "the rows are taken to be of "
            + longer.get(0)
            + ", which ends in the file's name. To check the whole name, give their topic with --topic");
    return longer.get(0);
  }
}
