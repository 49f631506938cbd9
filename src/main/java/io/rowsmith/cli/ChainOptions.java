package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.suite.TestFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that configures transforms. */
final class ChainOptions {
  static final String CONFIG = "A connector's JSON or .properties file, or a pipeline file.";

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description =
          "Override a connector property, or set an option such as secret on every Rowsmith transform that has it.")
  private Map<String, String> overrides = new LinkedHashMap<>();

  @Option(
      names = "--plugin-path",
      paramLabel = "PATH",
      split = ",",
      description =
          "Jars or folders with other transforms, predicates, converters and client classes.")
  private List<Path> pluginPath = new ArrayList<>();

  private final Terminal terminal;
  private @Nullable Plugins plugins;

  ChainOptions(Terminal terminal) {
    this.terminal = terminal;
  }

  Plugins plugins() {
    if (plugins == null) {
      plugins = new Plugins(pluginPath);
      Thread.currentThread().setContextClassLoader(plugins.contextLoader());
    }
    return plugins;
  }

  Configuration read(Path config) {
    return Configuration.read(config, overrides, terminal.environment());
  }

  Chain open(Path config, Chain.Purpose purpose) {
    return new Chain(read(config), plugins(), purpose);
  }

  /** The chain as a test file sets it up. The command line has the last word. */
  Chain open(Path config, TestFile file) {
    Map<String, String> all = new LinkedHashMap<>(file.overrides());
    all.putAll(overrides);
    Map<String, String> environment = new HashMap<>(terminal.environment());
    // A secret in the user's shell must not change what the tests see.
    environment.remove(Configuration.SECRET_VARIABLE);
    environment.putAll(file.environment());
    return new Chain(Configuration.read(config, all, environment), plugins(), Chain.Purpose.RUN);
  }
}
