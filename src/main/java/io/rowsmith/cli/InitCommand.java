package io.rowsmith.cli;

import io.rowsmith.cli.terminal.RecordErrors;
import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.workbench.init.StartingFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description =
        "Print a pipeline file that lists a sample's tables and hides their personal data.",
    footer = {
      "  rowsmith init exports/ > pipeline.yaml",
      "  rowsmith init --jdbc-url jdbc:postgresql://localhost/shop --jdbc-user analyst \\",
      "    --naming snake --to-topic 'dw_{snake_case(table())}' --soft-deletes"
    })
final class InitCommand implements Subcommand {
  @Parameters(paramLabel = "INPUT", description = InputOptions.INPUT)
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--naming",
      paramLabel = "CASE",
      description = "Rename the columns: snake, upper_snake, camel, pascal, lower or upper.")
  private @Nullable String naming;

  @Option(
      names = "--to-topic",
      paramLabel = "TEMPLATE",
      description = "The topic of each table's output, with expressions in braces.")
  private @Nullable String topic;

  @Option(names = "--soft-deletes", description = "Flag deleted rows instead of removing them.")
  private boolean softDeletes;

  @Mixin private WorkbenchOptions workbench = new WorkbenchOptions();
  @Mixin private InputOptions inputs = new InputOptions();

  @Override
  public int run(Terminal terminal) {
    StartingFile file =
        StartingFile.draft(
            workbench.open(terminal),
            inputs.sample(paths, false, terminal),
            new StartingFile.Conventions(naming, topic, softDeletes),
            new RecordErrors(terminal));
    terminal.data(file.text());
    return file.hasErrors() ? Main.FAILED : Main.SUCCESS;
  }
}
