package io.rowsmith.workbench.suite;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The results of a run of test files, and what they cover of each configuration. */
public record TestReport(List<SuiteResult> suites, Map<Path, Coverage> coverage) {
  public long cases() {
    return suites.stream().mapToLong(suite -> suite.verdicts().size()).sum();
  }

  public long failed() {
    return suites.stream().mapToLong(suite -> suite.failures().size()).sum();
  }

  /** How many of the suites could not be run. */
  public long broken() {
    return suites.stream().filter(suite -> suite.fault() != null).count();
  }
}
