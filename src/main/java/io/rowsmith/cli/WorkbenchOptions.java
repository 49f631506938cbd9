package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.workbench.Workbench;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options of every command that configures transforms. */
final class WorkbenchOptions {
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

  Workbench open(Terminal terminal) {
    return new Workbench(overrides, terminal.environment(), pluginPath, terminal);
  }
}
