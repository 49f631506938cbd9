package io.rowsmith.workbench.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.Workbench;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.config.UserFiles;
import io.rowsmith.workbench.edit.access.AllowedFiles;
import io.rowsmith.workbench.edit.access.PipelineSettings;
import io.rowsmith.workbench.preview.Previewed;
import io.rowsmith.workbench.preview.Sample;
import io.rowsmith.workbench.sample.SampleListener;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the command's arguments come to: the pipeline file to edit, and the records to try it on.
 *
 * @param text what to start from while the file does not exist
 */
record Opening(
    Path path, String text, PipelineSettings settings, SampleSet samples, List<String> notes) {
  private static final String EXAMPLE = "example.pipeline.yaml";
  private static final List<String> EXAMPLE_SAMPLES = List.of("customers.jsonl", "orders.csv");

  static Opening of(Workbench workbench, @Nullable Path config, @Nullable Sample sample) {
    Path path = config == null ? Path.of(EXAMPLE) : config;
    if (String.valueOf(path.getFileName()).matches("(?i).*\\.([ct]sv|jsonl|ndjson)")) {
      throw new ConfigFault(
          path
              + " holds records, and the pipeline comes first: rowsmith edit pipeline.yaml "
              + path);
    }
    String text = config == null ? resource(EXAMPLE) : empty(path);
    ConfigFile given = Files.exists(path) ? readOrEmpty(path) : ConfigFile.of(path, text);
    Configuration configuration = workbench.configuration(given);
    List<String> notes = new ArrayList<>();
    if (!configuration.isPipelineFile()) {
      Path own = pipelineFileOf(configuration);
      path = own != null ? own : path.resolveSibling(stem(path) + ".pipeline.yaml");
      if (Files.exists(path)) {
        notes.add("the rules are those of " + path + ". " + config + " itself is not changed");
      } else {
        ConnectorText imported = ConnectorText.imported(workbench.export(given), path);
        text = imported.text();
        notes.add("the rules were imported from " + config + ", which is not changed");
        notes.addAll(imported.notes());
      }
    }
    SampleSet samples = new SampleSet(configuration);
    if (sample != null) {
      read(workbench, given, sample, samples);
    } else if (config == null) {
      EXAMPLE_SAMPLES.forEach(
          name ->
              samples.upload(
                  name,
                  resource(name),
                  "shop.public." + stem(Path.of(name)),
                  List.of("id"),
                  List.of()));
    }
    notes.addAll(samples.takeNotes());
    return new Opening(path, text, PipelineSettings.of(configuration), samples, notes);
  }

  private static String empty(Path path) {
    return ConnectorText.isJson(path) ? "{\n  \"tables\": {}\n}\n" : "tables: {}\n";
  }

  /** A pipeline that does not parse is opened all the same, so that it can be mended. */
  private static ConfigFile readOrEmpty(Path path) {
    String text = UserFiles.parse(path, whole -> whole);
    try {
      return ConfigFile.of(path, text);
    } catch (ConfigFault malformed) {
      if (AllowedFiles.isConnector(path, text)) {
        throw malformed;
      }
      return ConfigFile.of(path, empty(path));
    }
  }

  /** The file of a connector's only Rowsmith transform, if that is a Pipeline with one. */
  private static @Nullable Path pipelineFileOf(Configuration connector) {
    List<TransformConfig> own =
        connector.transforms().stream().filter(config -> config.type() != null).toList();
    String named = own.size() == 1 ? own.get(0).options().getOrDefault("pipeline.file", "") : "";
    return named.isBlank()
        ? null
        : connector.file().locate(connector.placeholders().resolve(named));
  }

  /**
   * The configuration's converters and table names help to read records, but its rules may be
   * wrong.
   */
  private static void read(
      Workbench workbench, ConfigFile config, Sample sample, SampleSet samples) {
    Consumer<Previewed> keep =
        record ->
            samples.add(
                record.place(),
                record.result() == null ? null : record.result().input(),
                record.error());
    try {
      try {
        workbench.preview(config, sample, keep);
      } catch (ConfigFault unusable) {
        if (!samples.tables().isEmpty()) {
          throw unusable;
        }
        workbench.read(sample, keep);
      }
    } catch (SampleListener.Stop expected) {
      // The notes say that the rest was left out.
    }
  }

  static String stem(Path path) {
    return String.valueOf(path.getFileName()).replaceFirst("\\.\\w+$", "");
  }

  private static String resource(String name) {
    try (InputStream stream = requireNonNull(Opening.class.getResourceAsStream(name))) {
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
