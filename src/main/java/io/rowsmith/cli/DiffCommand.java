package io.rowsmith.cli;

import static java.util.stream.Collectors.joining;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.diff.ChangeReport;
import io.rowsmith.workbench.diff.Remedy;
import io.rowsmith.workbench.diff.TableChanges;
import io.rowsmith.workbench.preview.Previewed;
import io.rowsmith.workbench.run.Wording;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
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
    List<TableChanges> changed =
        report.tables().stream().filter(table -> !table.changes().isEmpty()).toList();
    changed.forEach(table -> print(table, report.tables().size() == 1, terminal));
    long needy = changed.stream().filter(table -> !table.remedies().isEmpty()).count();
    terminal.report(
        needy == 0 ? Style.GREEN : Style.BOLD,
        changed.isEmpty()
            ? "Nothing changes for the sink."
            : needy == 0
                ? "Nothing must be done."
                : "Something must be done for "
                    + needy
                    + " of "
                    + Wording.count(report.tables().size(), "table")
                    + ".");
    report.notes().forEach(terminal::note);
    return report.needsAction() || hasUnreadableRecords ? Main.FAILED : Main.SUCCESS;
  }

  private void tellIfUnreadable(Previewed record, Terminal terminal) {
    if (record.result() == null) {
      hasUnreadableRecords = true;
      terminal.errorOf(record);
    }
  }

  private static void print(TableChanges table, boolean isAlone, Terminal terminal) {
    terminal.report(
        Style.CYAN,
        !table.table().equals("*") ? table.table() : isAlone ? "Every table" : "Any other table");
    table.changes().forEach(change -> terminal.report("  - " + change.text()));
    terminal.report(
        table.remedies().isEmpty() ? Style.GREEN : Style.YELLOW,
        "  To do: "
            + (table.remedies().isEmpty()
                ? "nothing"
                : table.remedies().stream().map(Remedy::words).collect(joining("; ")))
            + ".");
    terminal.report("");
  }
}
