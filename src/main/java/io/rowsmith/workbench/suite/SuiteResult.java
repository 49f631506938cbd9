package io.rowsmith.workbench.suite;

import io.rowsmith.error.ConfigFault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the cases of one test file fared under one configuration.
 *
 * @param fault why they could not be run, or null if they were
 */
public record SuiteResult(String name, List<CaseResult> verdicts, @Nullable ConfigFault fault) {
  public List<CaseResult> failures() {
    return verdicts.stream().filter(verdict -> !verdict.passed()).toList();
  }
}
