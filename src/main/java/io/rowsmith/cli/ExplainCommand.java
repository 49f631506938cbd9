package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.workbench.explain.Specification;
import io.rowsmith.workbench.explain.Survey;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.suite.Coverage;
import io.rowsmith.workbench.suite.TestFile;
import io.rowsmith.workbench.suite.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description = "Write the migration specification as Markdown, for review and sign-off.",
    footer =
        "  rowsmith explain connector.json --sample records.jsonl --tests rules/ > specification.md")
final class ExplainCommand implements Action {
  private final Terminal terminal;

  @Parameters(paramLabel = "CONFIG", description = ChainOptions.CONFIG)
  private Path config = Path.of("");

  @Option(
      names = "--sample",
      paramLabel = "INPUT",
      description =
          "Records that show the tables' columns and types. Their values are not written.")
  private @Nullable Path sample;

  @Option(
      names = "--tests",
      paramLabel = "PATH",
      description = "Test files or folders, whose cases are run and listed.")
  private List<Path> tests = new ArrayList<>();

  @Mixin private ChainOptions chains;
  @Mixin private InputOptions inputs = new InputOptions();

  ExplainCommand(Terminal terminal) {
    this.terminal = terminal;
    this.chains = new ChainOptions(terminal);
  }

  @Override
  public int run() {
    boolean sampled = sample != null || inputs.isLive();
    try (Chain chain = chains.open(config, sampled ? Chain.Purpose.RUN : Chain.Purpose.READ)) {
      chain.caveats().forEach(terminal::note);
      Survey survey = new Survey();
      boolean failed =
          sampled
              && inputs.sample(sample, chain, chains.plugins(), terminal, survey::add).hasErrors();
      List<Verdict> verdicts = new ArrayList<>();
      Coverage coverage = new Coverage();
      for (TestFile file : testFiles()) {
        try (Chain tested = chains.open(config, file)) {
          List<Verdict> own = Verdict.run(file, tested, terminal);
          coverage.add(tested, own);
          verdicts.addAll(own);
          own.stream()
              .filter(verdict -> !verdict.passed())
              .forEach(
                  verdict ->
                      terminal.error(
                          file.path() + ": the case '" + verdict.testCase().name() + "' fails"));
        }
      }
      if (!sampled) {
        // The cases' inputs show the tables, and those with a schema show them best.
        boolean typed =
            verdicts.stream().anyMatch(verdict -> verdict.result().input().valueSchema() != null);
        verdicts.stream()
            .map(verdict -> verdict.result().input())
            .filter(input -> !typed || input.valueSchema() != null)
            .forEach(input -> survey.add(chain.apply(input)));
      }
      terminal.data(Specification.write(chain, survey, verdicts, coverage));
      return failed || !verdicts.stream().allMatch(Verdict::passed) ? Main.FAILED : Main.SUCCESS;
    }
  }

  /** The files that name this configuration or, if none does, all of them. */
  private List<TestFile> testFiles() {
    List<TestFile> all = TestFile.find(tests).stream().map(TestFile::read).toList();
    Path wanted = config.toAbsolutePath().normalize();
    List<TestFile> own =
        all.stream()
            .filter(
                file ->
                    file.configs().stream()
                        .anyMatch(named -> named.toAbsolutePath().normalize().equals(wanted)))
            .toList();
    return own.isEmpty() ? all : own;
  }
}
