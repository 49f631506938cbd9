package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.document.DocumentWriter;
import io.rowsmith.workbench.convert.Import;
import io.rowsmith.workbench.run.Chain;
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
final class ImportCommand implements Action {
  private enum Syntax {
    JSON,
    PROPERTIES
  }

  private final Terminal terminal;

  @Parameters(paramLabel = "FILE", description = "A pipeline file.")
  private Path file = Path.of("");

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "json (the default) or properties.")
  private Syntax syntax = Syntax.JSON;

  @Option(
      names = "--pipeline",
      description = "Write one Pipeline transform even where a chain would do.")
  private boolean asPipeline;

  @Mixin private ChainOptions chains;

  ImportCommand(Terminal terminal) {
    this.terminal = terminal;
    this.chains = new ChainOptions(terminal);
  }

  @Override
  public int run() {
    try (Chain chain = chains.open(file, Chain.Purpose.READ)) {
      Import imported = Import.of(chain, asPipeline);
      terminal.data(
          syntax == Syntax.JSON
              ? DocumentWriter.json(imported.options())
              : imported.asProperties());
      imported.notes().forEach(terminal::note);
      return Main.SUCCESS;
    }
  }
}
