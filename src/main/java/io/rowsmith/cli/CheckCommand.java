package io.rowsmith.cli;

import io.rowsmith.cli.terminal.RecordErrors;
import io.rowsmith.cli.terminal.SummaryPrinter;
import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.workbench.check.CheckReport;
import io.rowsmith.workbench.check.Finding;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.preview.SampleSummary;
import io.rowsmith.workbench.run.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description =
        "Validate a configuration, and report settings that will lose, change or leak data.",
    footer = {
      "  rowsmith check connector.json",
      "  rowsmith check connector.json --sample records.jsonl --strict --ignore no-heartbeats"
    })
final class CheckCommand implements Subcommand {

  @Parameters(paramLabel = "CONFIG", description = WorkbenchOptions.CONFIG)
  private Path config = Path.of("");

  @Mixin private SampleOption sample = new SampleOption();

  @Option(names = "--strict", description = "Exit with 1 if there is any warning.")
  private boolean strict;

  @Option(
      names = "--ignore",
      paramLabel = "ID",
      split = ",",
      description = "Leave out the findings of this kind.")
  private List<String> ignored = new ArrayList<>();

  @Mixin private WorkbenchOptions workbench = new WorkbenchOptions();
  @Mixin private InputOptions inputs = new InputOptions();

  @Override
  public int run(Terminal terminal) {
    CheckReport report =
        workbench
            .open(terminal)
            .check(
                ConfigFile.read(config),
                inputs.optionalSample(sample.paths(), terminal),
                new RecordErrors(terminal));
    List<Finding> findings =
        report.findings().stream().filter(finding -> !ignored.contains(finding.id())).toList();
    for (Finding finding : findings) {
      terminal.report(
          finding.warning() ? Style.YELLOW : Style.PLAIN,
          (finding.warning() ? "warning [" : "note [") + finding.id() + "]: " + finding.text());
    }
    long warnings = findings.stream().filter(Finding::warning).count();
    terminal.report(
        Style.BOLD,
        config
            + " is valid: "
            + String.join(
                ", ",
                Wording.count(report.transforms(), "transform"),
                Wording.count(report.rules(), "Rowsmith rule"),
                Wording.count(warnings, "warning")));
    SampleSummary summary = report.sample();
    boolean failed = summary != null && summary.hasErrors();
    if (summary != null) {
      terminal.report(
          failed ? Style.RED : Style.BOLD, "The sample has " + SummaryPrinter.totals(summary));
    }
    return failed || (strict && warnings > 0) ? Main.FAILED : Main.SUCCESS;
  }
}
