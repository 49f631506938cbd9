package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Wording;
import io.rowsmith.workbench.suite.Coverage;
import io.rowsmith.workbench.suite.JUnitReport;
import io.rowsmith.workbench.suite.TestFile;
import io.rowsmith.workbench.suite.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "test",
    description =
        "Run test files: a configuration, and cases with an input and the expected result.",
    footer = {
      "  rowsmith test rules/",
      "  rowsmith test customers.test.yaml --junit build/rowsmith.xml",
      "",
      "A test file:",
      "  config: pipeline.yaml",
      "  cases:",
      "    - name: a status code is spelled out",
      "      category: happy path",
      "      input: {id: 1, status: A}",
      "      expect: {row: {id: 1, status: Active}}",
      "    - {name: a test account is left out, input: {id: 2, status: X}, expect: drop}"
    })
final class TestCommand implements Action {
  private final Terminal terminal;
  private final JUnitReport report = new JUnitReport();
  private final Map<Path, Coverage> coverage = new LinkedHashMap<>();
  private long passed;
  private long failed;
  private long broken;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Test files, or folders to search for *.test.yaml and *.test.json.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = {"--junit", "--junit-xml"},
      paramLabel = "FILE",
      description = "Also write the results as JUnit XML.")
  private @Nullable Path junit;

  @Option(
      names = {"-v", "--verbose"},
      description = "List the cases that pass too.")
  private boolean verbose;

  @Mixin private ChainOptions chains;

  TestCommand(Terminal terminal) {
    this.terminal = terminal;
    this.chains = new ChainOptions(terminal);
  }

  @Override
  public int run() {
    for (Path path : TestFile.find(paths)) {
      attempt(
          path.toString(),
          () -> {
            TestFile file = TestFile.read(path);
            for (Path config : file.configs()) {
              String suite =
                  path + (file.configs().size() == 1 ? "" : " with " + config.getFileName());
              attempt(suite, () -> runCases(suite, file, config));
            }
          });
    }
    coverage.forEach(
        (config, covered) -> {
          if (!covered.gaps().isEmpty()) {
            terminal.report(Style.YELLOW, "\nRules of " + config + " that lack a category of case");
            covered
                .gaps()
                .forEach((rule, missing) -> terminal.report("  " + rule + ": " + missing));
          }
        });
    terminal.report(
        failed + broken == 0 ? Style.GREEN : Style.RED,
        "\n"
            + Wording.count(passed + failed, "case")
            + ": "
            + passed
            + " passed, "
            + failed
            + " failed"
            + (broken == 0 ? "" : "; " + Wording.count(broken, "file") + " could not be run"));
    if (junit != null) {
      report.write(junit);
    }
    return broken > 0 ? Main.BAD_USAGE : failed > 0 ? Main.FAILED : Main.SUCCESS;
  }

  /** One bad file does not keep the others from running. */
  private void attempt(String suite, Runnable work) {
    try {
      work.run();
    } catch (ConfigFault fault) {
      broken++;
      terminal.error(fault.getMessage());
      report.addError(suite, fault.getMessage());
    }
  }

  private void runCases(String suite, TestFile file, Path config) {
    try (Chain chain = chains.open(config, file)) {
      List<Verdict> verdicts = Verdict.run(file, chain, terminal);
      coverage.computeIfAbsent(config, path -> new Coverage()).add(chain, verdicts);
      long good = verdicts.stream().filter(Verdict::passed).count();
      passed += good;
      failed += verdicts.size() - good;
      terminal.report(Style.BOLD, suite + ": " + good + " of " + verdicts.size() + " passed");
      for (Verdict verdict : verdicts) {
        report.add(suite, verdict);
        if (!verdict.passed()) {
          terminal.report(
              Style.RED,
              "FAIL "
                  + verdict.testCase().name()
                  + " (line "
                  + verdict.testCase().line()
                  + "; - expected, + actual)");
          verdict.differences().forEach(terminal::report);
        } else if (verbose) {
          terminal.report("ok   " + verdict.testCase().name());
        }
      }
    }
  }
}
