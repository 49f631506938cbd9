package io.rowsmith.cli;

import static java.util.Objects.requireNonNull;

import io.rowsmith.cli.preview.RecordPrinter;
import io.rowsmith.cli.preview.Summary;
import io.rowsmith.cli.preview.TypedCells;
import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.sample.Input;
import io.rowsmith.workbench.sample.Item;
import io.rowsmith.workbench.sample.JsonRecords;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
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
final class PreviewCommand implements Action {
  private enum Output {
    DIFF,
    JSONL,
    SUMMARY
  }

  private final Terminal terminal;
  private final TypedCells cells = new TypedCells();

  @Parameters(index = "0", paramLabel = "CONFIG", description = ChainOptions.CONFIG)
  private Path config = Path.of("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "INPUT",
      description = "JSON or CSV, or - for standard input.")
  private @Nullable Path file;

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

  @Mixin private ChainOptions chains;
  @Mixin private InputOptions inputs = new InputOptions();

  PreviewCommand(Terminal terminal) {
    this.terminal = terminal;
    this.chains = new ChainOptions(terminal);
  }

  @Override
  public int run() {
    try (Chain chain = chains.open(config, Chain.Purpose.RUN)) {
      chain.caveats().forEach(terminal::note);
      JsonRecords json = new JsonRecords(chain.configuration(), terminal::warning);
      RecordPrinter printer = new RecordPrinter(terminal, brief, full);
      Summary summary;
      try (Input input = inputs.open(file, follow, chain, chains.plugins(), json, terminal)) {
        summary =
            inputs.feed(
                input, chain, terminal, (item, result) -> show(item, result, printer, json));
      }
      terminal.flush();
      if (!terminal.hasLostReader()) {
        summary.lines().forEach(output == Output.JSONL ? terminal::message : terminal::report);
      }
      return summary.hasErrors() ? Main.FAILED : Main.SUCCESS;
    }
  }

  private void show(Item item, Result result, RecordPrinter printer, JsonRecords json) {
    if (output == Output.DIFF) {
      printer.print(item.place(), result);
      return;
    }
    InputOptions.report(item, result, terminal);
    if (output == Output.JSONL && result.fate() == Result.Fate.KEPT) {
      terminal.data(
          item.form() == Item.Form.CSV
              ? cells.write(result)
              : json.write(requireNonNull(result.output()), item.form()));
    }
  }
}
