package io.rowsmith.cli;

import io.rowsmith.cli.terminal.RecordPrinter;
import io.rowsmith.cli.terminal.SummaryPrinter;
import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.rule.Outcome;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.preview.Previewed;
import io.rowsmith.workbench.preview.SampleSummary;
import io.rowsmith.workbench.run.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "preview",
    description = "Show each record before and after the transforms.",
    footer = {
      "  rowsmith preview pipeline.yaml customers.csv --key id",
      "  rowsmith preview connector.json - --output jsonl < in.jsonl > out.jsonl",
      "  rowsmith preview connector.json --bootstrap-server localhost:9092 --topic shop.orders --limit 10"
    })
final class PreviewCommand implements Subcommand {
  private enum Output {
    DIFF,
    JSONL,
    SUMMARY
  }

  @Parameters(index = "0", paramLabel = "CONFIG", description = WorkbenchOptions.CONFIG)
  private Path config = Path.of("");

  @Parameters(index = "1..*", paramLabel = "INPUT", description = InputOptions.INPUT)
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description =
          "diff (the default), jsonl for one line per kept record, or summary for the counts alone.")
  private Output output = Output.DIFF;

  @Option(names = "--brief", description = "Leave out the columns that do not change.")
  private boolean brief;

  @Option(names = "--full", description = "Show long values in full.")
  private boolean full;

  @Option(names = "--follow", description = "On a live topic, wait for new records.")
  private boolean follow;

  @Mixin private WorkbenchOptions workbench = new WorkbenchOptions();
  @Mixin private InputOptions inputs = new InputOptions();

  @Override
  public int run(Terminal terminal) {
    RecordPrinter printer = new RecordPrinter(terminal, brief, full);
    SampleSummary summary =
        workbench
            .open(terminal)
            .preview(
                ConfigFile.read(config),
                inputs.sample(paths, follow, terminal),
                record -> show(record, printer, terminal));
    terminal.flush();
    if (!terminal.hasLostReader()) {
      SummaryPrinter.print(summary, output == Output.JSONL ? terminal::message : terminal::report);
    }
    return summary.hasErrors() ? Main.FAILED : Main.SUCCESS;
  }

  private void show(Previewed record, RecordPrinter printer, Terminal terminal) {
    Result result = record.result();
    if (result != null && output == Output.DIFF) {
      printer.print(record.place(), result);
    } else if (result != null && output == Output.JSONL && result.outcome() == Outcome.KEPT) {
      terminal.data(record.json().get());
    } else {
      terminal.errorOf(record);
    }
  }
}
