package io.rowsmith.cli;

import io.rowsmith.cli.preview.Summary;
import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.check.Finding;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
final class CheckCommand implements Action {
  private final Terminal terminal;

  @Parameters(paramLabel = "CONFIG", description = ChainOptions.CONFIG)
  private Path config = Path.of("");

  @Option(
      names = "--sample",
      paramLabel = "INPUT",
      description = "Also run these records, to check columns and types.")
  private @Nullable Path sample;

  @Option(names = "--strict", description = "Exit with 1 if there is any warning.")
  private boolean strict;

  @Option(
      names = "--ignore",
      paramLabel = "ID",
      split = ",",
      description = "Leave out the findings of this kind.")
  private List<String> ignored = new ArrayList<>();

  @Mixin private ChainOptions chains;
  @Mixin private InputOptions inputs = new InputOptions();

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
    this.chains = new ChainOptions(terminal);
  }

  @Override
  public int run() {
    boolean sampled = sample != null || inputs.isLive();
    try (Chain chain = chains.open(config, sampled ? Chain.Purpose.RUN : Chain.Purpose.READ)) {
      if (!chain.refusals().isEmpty()) {
        throw new ConfigFault(String.join("\n", chain.refusals()));
      }
      List<Finding> findings = new ArrayList<>(Finding.in(chain));
      Summary summary =
          sampled ? inputs.sample(sample, chain, chains.plugins(), terminal, result -> {}) : null;
      if (summary != null) {
        summary
            .unmatched()
            .forEach(
                sentence ->
                    findings.add(
                        new Finding(
                            "never-matched",
                            true,
                            "In the sample, this rule never matched. " + sentence)));
        chain
            .inferredKeys()
            .forEach(
                (what, option) ->
                    findings.add(
                        new Finding(
                            "inferred-keys", false, what + ". To pin them, set " + option)));
      }
      findings.removeIf(finding -> ignored.contains(finding.id()));
      for (Finding finding : findings) {
        terminal.report(
            finding.warning() ? Style.YELLOW : Style.PLAIN,
            (finding.warning() ? "warning" : "note")
                + " ["
                + finding.id()
                + "]: "
                + finding.text());
      }
      long warnings = findings.stream().filter(Finding::warning).count();
      terminal.report(
          Style.BOLD,
          config
              + " is valid: "
              + Wording.count(chain.stages().size(), "transform")
              + ", "
              + Wording.count(chain.rules().size(), "Rowsmith rule")
              + ", "
              + Wording.count(warnings, "warning"));
      if (summary != null) {
        terminal.report(
            summary.hasErrors() ? Style.RED : Style.BOLD, "The sample has " + summary.totals());
      }
      return (summary != null && summary.hasErrors()) || (strict && warnings > 0)
          ? Main.FAILED
          : Main.SUCCESS;
    }
  }
}
