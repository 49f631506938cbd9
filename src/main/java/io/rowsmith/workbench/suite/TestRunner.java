package io.rowsmith.workbench.suite;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.sample.SampleListener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Runs test files, each under transforms that are configured anew.
 *
 * @param overrides those of the command, which win over a file's own
 */
public record TestRunner(
    Map<String, String> overrides,
    Map<String, String> environment,
    Plugins plugins,
    SampleListener listener) {
  /**
   * Runs test files, or those in folders. One bad file does not keep the others from running.
   *
   * @param each gets each file's result under each of its configurations, as soon as it is known
   */
  public TestReport run(List<Path> paths, Consumer<SuiteResult> each) {
    List<SuiteResult> suites = new ArrayList<>();
    Map<Path, Coverage> coverage = new LinkedHashMap<>();
    Consumer<SuiteResult> done = each.andThen(suites::add);
    for (Path path : TestFile.find(paths)) {
      TestFile file;
      try {
        file = TestFile.read(path);
      } catch (ConfigFault malformed) {
        done.accept(new SuiteResult(path.toString(), List.of(), malformed));
        continue;
      }
      for (Path config : file.configs()) {
        String name = path + (file.configs().size() == 1 ? "" : " with " + config.getFileName());
        Coverage covered = coverage.computeIfAbsent(config, first -> new Coverage());
        try {
          done.accept(new SuiteResult(name, run(ConfigFile.read(config), file, covered), null));
        } catch (ConfigFault broken) {
          done.accept(new SuiteResult(name, List.of(), broken));
        }
      }
    }
    return new TestReport(suites, coverage);
  }

  /** Runs one file under a configuration, whichever it names itself. */
  public List<CaseResult> run(ConfigFile config, TestFile file, Coverage coverage) {
    Map<String, String> allOverrides = new LinkedHashMap<>(file.overrides());
    allOverrides.putAll(overrides);
    Map<String, String> variables = new HashMap<>(environment);
    // A secret in the user's shell must not change what the tests see.
    for (Credential credential : Credential.values()) {
      variables.remove(credential.variable());
    }
    variables.putAll(file.environment());
    return Chain.with(
        Configuration.of(config, allOverrides, variables),
        plugins,
        Chain.Purpose.RUN,
        chain -> {
          List<CaseResult> verdicts = CaseResult.run(file, chain, listener);
          coverage.add(chain, verdicts);
          return verdicts;
        });
  }
}
