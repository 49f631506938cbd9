package io.rowsmith.cli;

import io.rowsmith.cli.terminal.RecordErrors;
import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.explain.Explanation;
import io.rowsmith.workbench.suite.CaseResult;
import io.rowsmith.workbench.suite.SuiteResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description = "Write the migration specification as Markdown, for review and sign-off.",
    footer =
        "  rowsmith explain connector.json --sample records.jsonl --tests rules/ > specification.md")
final class ExplainCommand implements Subcommand {

  @Parameters(paramLabel = "CONFIG", description = WorkbenchOptions.CONFIG)
  private Path config = Path.of("");

  @Mixin private SampleOption sample = new SampleOption();

  @Option(
      names = "--tests",
      paramLabel = "PATH",
      description = "Test files or folders, whose cases are run and listed.")
  private List<Path> tests = new ArrayList<>();

  @Mixin private WorkbenchOptions workbench = new WorkbenchOptions();
  @Mixin private InputOptions inputs = new InputOptions();

  @Override
  public int run(Terminal terminal) {
    Explanation explanation =
        workbench
            .open(terminal)
            .explain(
                ConfigFile.read(config),
                inputs.optionalSample(sample.paths(), terminal),
                tests,
                new RecordErrors(terminal));
    boolean failed = explanation.sample() != null && explanation.sample().hasErrors();
    for (SuiteResult suite : explanation.tests()) {
      for (CaseResult verdict : suite.failures()) {
        terminal.error(suite.name() + ": the case '" + verdict.testCase().name() + "' fails");
        failed = true;
      }
    }
    terminal.data(explanation.markdown());
    return failed ? Main.FAILED : Main.SUCCESS;
  }
}
