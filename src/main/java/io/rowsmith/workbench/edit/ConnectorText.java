package io.rowsmith.workbench.edit;

import io.rowsmith.document.DocumentWriter;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.convert.Export;
import io.rowsmith.workbench.run.Chain;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The text that came of converting a connector to a pipeline or back, with what the user must know.
 */
public record ConnectorText(String text, List<String> notes) {
  /** A connector's transforms as a pipeline's text. None of its placeholders is resolved. */
  public static ConnectorText imported(String content, Path pipeline) {
    ConfigFile given = ConfigFile.of(pipeline.resolveSibling("connector"), content);
    if (given.form() == ConfigFile.ConfigForm.PIPELINE) {
      throw new ConfigFault(
          "this is not a connector's configuration. Paste a pipeline into the text");
    }
    Map<String, String> properties = new LinkedHashMap<>(given.properties());
    properties.replaceAll((name, value) -> value.replaceAll("\\$\\{[^}]*}", "\\${env:UNRESOLVED}"));
    Configuration connector =
        Configuration.of(
            new ConfigFile(given.path(), given.text(), given.form(), properties),
            Map.of(),
            Map.of());
    try (Chain chain = new Chain(connector, new Plugins(List.of()), Chain.Purpose.READ)) {
      return imported(Export.of(chain), pipeline);
    }
  }

  static ConnectorText imported(Export export, Path pipeline) {
    Object rules = export.pipeline();
    return new ConnectorText(
        (isJson(pipeline) ? DocumentWriter.json(rules) : DocumentWriter.yaml(rules)) + "\n",
        Stream.concat(export.differences().stream(), export.notes().stream()).toList());
  }

  static boolean isJson(Path path) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(".json");
  }
}
