package io.rowsmith.dev.manual;

import io.rowsmith.type.Json;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;

/**
 * Runs a grid of events through the transforms that a page's latest properties block configures. An
 * option that names a file gets the latest block in that file's language.
 */
record Example(Map<String, String> blocksByLanguage, Path folder) {
  /** The input, tidied, and below it the output. */
  String run(String text) throws IOException, ReflectiveOperationException {
    Properties config = new Properties();
    config.load(new StringReader(blocksByLanguage.get("properties")));
    List<Transformation<SourceRecord>> chain = new ArrayList<>();
    try {
      for (String alias : config.getProperty("transforms").split(",")) {
        chain.add(transform(config, "transforms." + alias + "."));
      }
      if (text.startsWith("input {")) {
        return runOnMaps(chain, text);
      }
      Grid input = Grid.parse(text);
      ExampleOutput output = new ExampleOutput();
      for (SourceRecord record : ExampleInput.records(input)) {
        try {
          output.add(apply(chain, record));
        } catch (DataException error) {
          output.addError(error);
        }
      }
      return input.format() + "\n" + output.grid().format();
    } finally {
      chain.forEach(Transformation::close);
    }
  }

  /** For lines that each have a value without a schema, as JSON. */
  private static String runOnMaps(List<Transformation<SourceRecord>> chain, String text) {
    StringBuilder page = new StringBuilder(text.strip() + "\n\n");
    for (String line : text.lines().toList()) {
      Object value = Json.parse(line.substring("input ".length()));
      SourceRecord output =
          apply(chain, new SourceRecord(null, null, ExampleInput.TOPIC, null, value));
      page.append(output == null ? "dropped" : "output " + Json.write(output.value())).append('\n');
    }
    return page.toString();
  }

  private static SourceRecord apply(List<Transformation<SourceRecord>> chain, SourceRecord input) {
    SourceRecord record = input;
    for (Transformation<SourceRecord> transform : chain) {
      record = record == null ? null : transform.apply(record);
    }
    return record;
  }

  @SuppressWarnings("unchecked")
  private Transformation<SourceRecord> transform(Properties config, String prefix)
      throws IOException, ReflectiveOperationException {
    Map<String, String> options = new HashMap<>();
    for (String name : config.stringPropertyNames()) {
      if (name.startsWith(prefix)) {
        String value = config.getProperty(name);
        options.put(name.substring(prefix.length()), name.endsWith(".file") ? file(value) : value);
      }
    }
    Transformation<SourceRecord> transform =
        (Transformation<SourceRecord>)
            Class.forName(options.get("type")).getConstructor().newInstance();
    transform.configure(options);
    return transform;
  }

  private String file(String path) throws IOException {
    String extension = path.substring(path.lastIndexOf('.') + 1);
    String content = blocksByLanguage.get(extension.equals("py") ? "python" : extension);
    return Files.writeString(folder.resolve("example." + extension), content).toString();
  }
}
