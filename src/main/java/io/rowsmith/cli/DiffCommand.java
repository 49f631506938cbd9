package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.diff.ChangeReport;
import io.rowsmith.workbench.diff.TableChanges;
import io.rowsmith.workbench.preview.Previewed;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Say what a change of configuration means for the sink, and what must be done.",
    footer = {
      "  rowsmith diff deployed.yaml pipeline.yaml --sample records.jsonl",
      "",
      "Exit status: 1 if something must be done besides deploying."
    })
final class DiffCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "OLD", description = "The configuration that is deployed.")
  private Path older = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW", description = "The one that is to replace it.")
  private Path newer = Path.of("");

  @Option(
      names = "--set-new",
      paramLabel = "NAME=VALUE",
      description = "As --set, for NEW alone, such as its secret or keyset.")
  private Map<String, String> newOverrides = new LinkedHashMap<>();

  @Mixin private SampleOption sample = new SampleOption();
  @Mixin private WorkbenchOptions workbench = new WorkbenchOptions();
  @Mixin private InputOptions inputs = new InputOptions();

  private boolean hasUnreadableRecords;

  @Override
  public int run(Terminal terminal) {
    ChangeReport report =
        workbench
            .open(terminal)
            .diff(
                ConfigFile.read(older),
                ConfigFile.read(newer),
                newOverrides,
                inputs.optionalSample(sample.paths(), terminal),
                record -> tellIfUnreadable(record, terminal));
    report.changed().forEach(table -> print(report.heading(table), table, terminal));
    terminal.report(report.needsAction() ? Style.BOLD : Style.GREEN, report.verdict());
    report.notes().forEach(terminal::note);
    return report.needsAction() || hasUnreadableRecords ? Main.FAILED : Main.SUCCESS;
  }

  private void tellIfUnreadable(Previewed record, Terminal terminal) {
    if (record.result() == null) {
      hasUnreadableRecords = true;
      terminal.errorOf(record);
    }
  }

  private static void print(String heading, TableChanges table, Terminal terminal) {
    terminal.report(Style.CYAN, heading);
    table.changes().forEach(change -> terminal.report("  - " + change.text()));
    terminal.report(table.remedies().isEmpty() ? Style.GREEN : Style.YELLOW, "  " + table.toDo());
    terminal.report("");
  }
}
