package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.workbench.run.Wording;
import io.rowsmith.workbench.suite.CaseResult;
import io.rowsmith.workbench.suite.Coverage;
import io.rowsmith.workbench.suite.JUnitReport;
import io.rowsmith.workbench.suite.SuiteResult;
import io.rowsmith.workbench.suite.TestCase;
import io.rowsmith.workbench.suite.TestReport;
import java.nio.file.Path;
import java.util.ArrayList;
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
final class TestCommand implements Subcommand {
  private static final int MOST_GAPS = 5;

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
      description = "List the cases that pass too, and every rule that lacks a category of case.")
  private boolean verbose;

  @Mixin private WorkbenchOptions workbench = new WorkbenchOptions();

  @Override
  public int run(Terminal terminal) {
    TestReport report = workbench.open(terminal).test(paths, suite -> show(suite, terminal));
    report.coverage().forEach((config, covered) -> show(config, covered, terminal));
    long failed = report.failed();
    long broken = report.broken();
    String totals =
        Wording.count(report.cases(), "case") + ": " + (report.cases() - failed) + " passed, ";
    String unrun = broken == 0 ? "" : "; " + Wording.count(broken, "file") + " could not be run";
    terminal.report(
        failed + broken == 0 ? Style.GREEN : Style.RED, "\n" + totals + failed + " failed" + unrun);
    if (junit != null) {
      new JUnitReport(report).write(junit);
    }
    return broken > 0 ? Main.BAD_USAGE : failed > 0 ? Main.FAILED : Main.SUCCESS;
  }

  private void show(Path config, Coverage covered, Terminal terminal) {
    Map<String, String> gaps = covered.gaps();
    if (gaps.size() > MOST_GAPS && !verbose) {
      terminal.report(
          Style.YELLOW,
          "\n%s rules of %s lack a category of case (%s with no case at all). --verbose lists them"
              .formatted(gaps.size(), config, covered.untested()));
    } else if (!gaps.isEmpty()) {
      terminal.report(Style.YELLOW, "\nRules of " + config + " that lack a category of case");
      gaps.forEach((rule, missing) -> terminal.report("  " + rule + ": " + missing));
    }
  }

  private void show(SuiteResult suite, Terminal terminal) {
    if (suite.fault() != null) {
      terminal.error(suite.fault().getMessage());
      return;
    }
    int cases = suite.verdicts().size();
    terminal.report(
        Style.BOLD,
        suite.name() + ": " + (cases - suite.failures().size()) + " of " + cases + " passed");
    for (CaseResult verdict : suite.verdicts()) {
      TestCase tested = verdict.testCase();
      if (!verdict.passed()) {
        terminal.report(
            Style.RED,
            "FAIL " + tested.name() + " (line " + tested.line() + "; - expected, + actual)");
        verdict.differences().forEach(terminal::report);
      } else if (verbose) {
        terminal.report("ok   " + tested.name());
      }
    }
  }
}
