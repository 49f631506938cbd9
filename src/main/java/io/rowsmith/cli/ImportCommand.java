package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.document.DocumentWriter;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.convert.Import;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Turn a pipeline file into connector options.",
    footer = {
      "  rowsmith import pipeline.yaml",
      "  rowsmith import pipeline.yaml --format properties --set 'secret=$${env:HASH_SECRET}'"
    })
final class ImportCommand implements Subcommand {
  private enum ImportSyntax {
    JSON,
    PROPERTIES
  }

  @Parameters(paramLabel = "FILE", description = "A pipeline file.")
  private Path file = Path.of("");

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "json (the default) or properties.")
  private ImportSyntax syntax = ImportSyntax.JSON;

  @Option(
      names = "--pipeline",
      description = "Write one Pipeline transform even where a chain would do.")
  private boolean asPipeline;

  @Mixin private WorkbenchOptions workbench = new WorkbenchOptions();

  @Override
  public int run(Terminal terminal) {
    Import imported = workbench.open(terminal).importPipeline(ConfigFile.read(file), asPipeline);
    terminal.data(
        syntax == ImportSyntax.JSON
            ? DocumentWriter.json(imported.options())
            : imported.asProperties());
    imported.notes().forEach(terminal::note);
    return Main.SUCCESS;
  }
}
