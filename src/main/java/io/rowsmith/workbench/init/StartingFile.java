package io.rowsmith.workbench.init;

import static io.rowsmith.document.DocumentWriter.yamlScalar;
import static java.util.Objects.requireNonNull;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.Workbench;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.preview.Previewed;
import io.rowsmith.workbench.preview.RecordSource;
import io.rowsmith.workbench.preview.Sample;
import io.rowsmith.workbench.preview.SampleSummary;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.scan.SampleScan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline file to start from. It lists every table and column of a sample, hides what looks
 * personal, and holds no value.
 *
 * @param hasErrors whether a record could not be read, or fails under the file
 */
public record StartingFile(String text, boolean hasErrors) {
  private static final Path NAME = Path.of("pipeline.yaml");

  /**
   * The top-level keys that the user asks for.
   *
   * @param naming a letter case; null to keep the names
   * @param topic a template; null to keep the topics
   */
  public record Conventions(@Nullable String naming, @Nullable String topic, boolean softDeletes) {
    private List<String> lines() {
      return Stream.of(
              "# Only the tables and columns that are named here pass. To let a hidden column pass, move it to 'keep'.",
              "# A scan proposed the hashes and drops, and a scan can miss, so read every 'keep' list.",
              "unlisted.tables: fail",
              "unlisted.columns: drop",
              naming == null ? "" : "naming: " + yamlScalar(naming),
              topic == null ? "" : "topic: " + yamlScalar(topic),
              softDeletes ? "deletes: soft" : "")
          .filter(line -> !line.isEmpty())
          .toList();
    }
  }

  /** Reads the sample once, and then tries the file on a record of each table. */
  public static StartingFile draft(
      Workbench workbench, Sample sample, Conventions conventions, Consumer<Previewed> each) {
    List<String> lines = new ArrayList<>(conventions.lines());
    // A mistake in an option is told before a long sample is read.
    workbench.check(ConfigFile.of(NAME, String.join("\n", lines)), null, each);

    SampleScan scan = new SampleScan();
    NavigableMap<String, DraftTable> tables = new TreeMap<>();
    Map<String, DraftTable> byTopic = new HashMap<>();
    SampleSummary read =
        workbench.read(
            sample,
            each.andThen(
                previewed -> {
                  Result result = previewed.result();
                  String name = result == null ? null : scan.add(result.input());
                  if (result != null && name != null) {
                    DraftTable table =
                        tables.computeIfAbsent(
                            name,
                            first -> new DraftTable(name, requireNonNull(scan.tables().get(name))));
                    table.add(result.input());
                    byTopic.put(result.input().topic(), table);
                  }
                }));
    if (tables.isEmpty()) {
      throw new ConfigFault("the input has no rows, so it shows no table");
    }
    tables.values().forEach(DraftTable::propose);
    Joins.keep(tables.values(), byTopic, read.foreignKeys());

    List<ConnectRecord<?>> examples =
        tables.values().stream().flatMap(table -> table.examples().stream()).toList();
    lines.addAll(List.of("", "tables:"));
    while (!tables.isEmpty()) {
      lines.addAll(takeEntry(tables));
    }
    String text = String.join("\n", lines);
    Sample trial = new Sample(new RecordSource.FromMemory(examples), Long.MAX_VALUE);
    SampleSummary tried =
        requireNonNull(workbench.check(ConfigFile.of(NAME, text), trial, each).sample());
    return new StartingFile(text, read.hasErrors() || tried.hasErrors());
  }

  /** The first table's entry. Its partitions, which have its name and its columns, share it. */
  private static List<String> takeEntry(NavigableMap<String, DraftTable> tables) {
    DraftTable table = requireNonNull(tables.pollFirstEntry()).getValue();
    String globs = NameText.table(table.name());
    Map<String, DraftTable> parts =
        tables.subMap(table.name() + "_", table.name() + "_" + Character.MAX_VALUE);
    if (parts.size() > 1
        && parts.values().stream()
            .allMatch(part -> part.columnNames().equals(table.columnNames()))) {
      parts.values().forEach(table::cover);
      parts.clear();
      globs += ", " + globs + "_*";
    }
    return EntryText.of(globs, table);
  }
}
