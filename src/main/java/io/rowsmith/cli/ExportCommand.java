package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.document.DocumentWriter;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.convert.Export;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Turn a chain of Rowsmith transforms into a pipeline file.",
    footer = {
      "  rowsmith export connector.json > pipeline.json",
      "  rowsmith export connector.properties --format yaml > pipeline.yaml"
    })
final class ExportCommand implements Subcommand {
  private enum ExportSyntax {
    JSON,
    YAML
  }

  @Parameters(paramLabel = "CONFIG", description = WorkbenchOptions.CONFIG)
  private Path config = Path.of("");

  @Option(names = "--format", paramLabel = "FORMAT", description = "json (the default) or yaml.")
  private ExportSyntax syntax = ExportSyntax.JSON;

  @Option(
      names = "--force",
      description = "Write the file even if it alone would not do what the chain does.")
  private boolean force;

  @Mixin private WorkbenchOptions workbench = new WorkbenchOptions();

  @Override
  public int run(Terminal terminal) {
    Export export = workbench.open(terminal).export(ConfigFile.read(config));
    if (!force && !export.differences().isEmpty()) {
      throw new ConfigFault(
          "a pipeline file would not give the same results as "
              + config
              + ":\n  "
              + String.join("\n  ", export.differences())
              + "\nTo export the Rowsmith transforms all the same, give --force");
    }
    terminal.data(
        syntax == ExportSyntax.JSON
            ? DocumentWriter.json(export.pipeline())
            : DocumentWriter.yaml(export.pipeline()));
    export.differences().forEach(terminal::warning);

    export.notes().forEach(terminal::note);
    return Main.SUCCESS;
  }
}
