package io.rowsmith.workbench.run;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.option.Option;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.TransformConfig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives options the values that they have on this machine, and notes where a worker's would differ.
 */
final class LocalOptions {
  private final Configuration configuration;
  final List<String> caveats = new ArrayList<>();

  /** The credentials that are not at hand, each with the reason. */
  final Map<Credential, String> standIns = new EnumMap<>(Credential.class);

  LocalOptions(Configuration configuration) {
    this.configuration = configuration;
  }

  /** The kind is {@code transforms} or {@code predicates}. */
  Map<String, String> resolve(TransformConfig owner, String kind) {
    Map<String, String> options = new LinkedHashMap<>(owner.options());
    String prefix = configuration.isPipelineFile() ? "" : kind + "." + owner.alias() + ".";
    options.replaceAll(
        (name, written) -> {
          if (owner.form(name) == Option.Form.PASSWORD) {
            return password(name, written);
          }
          String value = value(prefix + name, written);
          return owner.form(name) == Option.Form.FILE && !value.isBlank()
              ? file(owner, written, value)
              : value;
        });
    return options;
  }

  private String password(String name, String written) {
    try {
      return configuration.placeholders().resolvePassword(written);
    } catch (ConfigFault unresolved) {
      Credential credential = Credential.named(name);
      standIns.put(credential, unresolved.getMessage());
      return credential.standIn();
    }
  }

  private String value(String property, String written) {
    try {
      return configuration.placeholders().resolve(written);
    } catch (ConfigFault unresolved) {
      throw new ConfigFault(
          unresolved.getMessage()
              + ". Provide it, or override it with --set "
              + property
              + "=VALUE");
    }
  }

  private String file(TransformConfig owner, String written, String path) {
    Path located = configuration.file().locate(path);
    if (!located.equals(Path.of(path.trim()))) {
      caveats.add(
          owner.title()
              + ": "
              + written
              + " was not found, so "
              + located
              + " was read in its place");
    }
    return located.toString();
  }
}
