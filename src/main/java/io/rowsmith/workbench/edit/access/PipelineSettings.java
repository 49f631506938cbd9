package io.rowsmith.workbench.edit.access;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.option.Option;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.Placeholders;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.convert.Import;
import io.rowsmith.workbench.run.Chain;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The options that a pipeline's transform has besides the file, such as its secret. They are
 * resolved once, so that no text that is edited later ever meets the environment.
 *
 * @param values as the transform takes them
 * @param shown the same, with a placeholder for each secret
 * @param vaults the paths of the files that the configuration's placeholders read
 */
public record PipelineSettings(
    Map<String, String> values, Map<String, String> shown, List<String> vaults) {
  /** From a pipeline, or from the Rowsmith transforms of a connector. */
  public static PipelineSettings of(Configuration configuration) {
    Map<String, String> values = new LinkedHashMap<>();
    Map<String, String> shown = new LinkedHashMap<>();
    for (TransformConfig config : configuration.transforms()) {
      config
          .options()
          .forEach(
              (name, written) -> {
                if (config.form(name) == Option.Form.PASSWORD) {
                  shown.put(
                      name,
                      written.strip().matches("\\$\\{[^}]*}")
                          ? written
                          : Credential.named(name).placeholder());
                  try {
                    values.put(name, configuration.placeholders().resolvePassword(written));
                  } catch (ConfigFault expected) {
                    // The rules then run with a stand-in, and a finding says so.
                  }
                } else if (config.isPipeline() && !name.matches("pipeline(\\.file)?")) {
                  String value = configuration.placeholders().resolve(written);
                  values.put(name, value);
                  shown.put(name, value);
                }
              });
    }
    List<String> vaults =
        Stream.concat(
                configuration.properties().values().stream(),
                configuration.transforms().stream()
                    .flatMap(config -> config.options().values().stream()))
            .flatMap(Placeholders::filesIn)
            .toList();
    return new PipelineSettings(values, shown, vaults);
  }

  /** Throws a {@link ConfigFault} with every problem of the text. */
  public Chain configure(Path path, String text) {
    return configure(path, text, values, Map.of());
  }

  public static Chain configure(
      Path path, String text, Map<String, String> options, Map<String, String> environment) {
    ConfigFile file = ConfigFile.of(path, text);
    if (file.form() != ConfigFile.ConfigForm.PIPELINE) {
      throw new ConfigFault(
          "this is a connector's configuration, not a pipeline. Import it instead");
    }
    return new Chain(
        Configuration.of(file, options, environment), new Plugins(List.of()), Chain.Purpose.RUN);
  }

  /** The text as a connector's options, made without the secrets so that they cannot hold one. */
  public Import connector(Path path, String text) {
    try (Chain chain = configure(path, text, shown, Map.of())) {
      return Import.of(chain, false);
    }
  }
}
