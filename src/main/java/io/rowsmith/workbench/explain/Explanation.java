package io.rowsmith.workbench.explain;

import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.preview.SampleSummary;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.suite.CaseResult;
import io.rowsmith.workbench.suite.Coverage;
import io.rowsmith.workbench.suite.SuiteResult;
import io.rowsmith.workbench.suite.TestFile;
import io.rowsmith.workbench.suite.TestRunner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The migration specification.
 *
 * @param tests how the test files that it lists fared
 * @param sample null if none was given
 */
public record Explanation(
    String markdown, List<SuiteResult> tests, @Nullable SampleSummary sample) {
  /** Runs the tests in these files or folders. Without a sample, their inputs join the survey. */
  public static Explanation of(
      Chain chain,
      Survey survey,
      @Nullable SampleSummary sample,
      TestRunner runner,
      List<Path> tests) {
    ConfigFile config = chain.configuration().file();
    Coverage coverage = new Coverage();
    List<SuiteResult> suites = new ArrayList<>();
    for (TestFile file : TestFile.about(config.path(), tests)) {
      suites.add(new SuiteResult(file.path().toString(), runner.run(config, file, coverage), null));
    }
    List<CaseResult> verdicts =
        suites.stream().flatMap(suite -> suite.verdicts().stream()).toList();
    if (sample == null) {
      // Inputs with a schema show the tables best.
      boolean typed =
          verdicts.stream().anyMatch(verdict -> verdict.result().input().valueSchema() != null);
      verdicts.stream()
          .map(verdict -> verdict.result().input())
          .filter(input -> !typed || input.valueSchema() != null)
          .forEach(input -> survey.add(chain.apply(input)));
    }
    return new Explanation(Specification.write(chain, survey, verdicts, coverage), suites, sample);
  }
}
