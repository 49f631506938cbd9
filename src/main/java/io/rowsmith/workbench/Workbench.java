package io.rowsmith.workbench;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.check.Finding;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.convert.Export;
import io.rowsmith.workbench.convert.Import;
import io.rowsmith.workbench.diff.ChainComparison;
import io.rowsmith.workbench.diff.ChangeReport;
import io.rowsmith.workbench.explain.ColumnMap;
import io.rowsmith.workbench.explain.Specification;
import io.rowsmith.workbench.explain.Survey;
import io.rowsmith.workbench.preview.ExpressionResult;
import io.rowsmith.workbench.preview.Previewed;
import io.rowsmith.workbench.preview.Sample;
import io.rowsmith.workbench.preview.SampleSummary;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.sample.SampleListener;
import io.rowsmith.workbench.scan.SampleScan;
import io.rowsmith.workbench.scan.ScanReport;
import io.rowsmith.workbench.suite.CaseResult;
import io.rowsmith.workbench.suite.Coverage;
import io.rowsmith.workbench.suite.SuiteResult;
import io.rowsmith.workbench.suite.TestFile;
import io.rowsmith.workbench.suite.TestReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tries, checks, tests, explains and converts configurations. A configuration that cannot be opened
 * gives a {@link ConfigFault} that lists all of its problems. Each call configures its transforms
 * anew, so calls do not affect each other.
 */
public final class Workbench {
  private final Map<String, String> overrides;
  private final Map<String, String> environment;
  private final Plugins plugins;
  private final SampleListener listener;

  /**
   * @param overrides connector properties, or options for every Rowsmith transform that has them
   * @param environment the variables that placeholders read
   * @param pluginPath jars or folders with other transforms, predicates and converters
   */
  public Workbench(
      Map<String, String> overrides,
      Map<String, String> environment,
      List<Path> pluginPath,
      SampleListener listener) {
    this.overrides = overrides;
    this.environment = environment;
    this.plugins = new Plugins(pluginPath);
    this.listener = listener;
  }

  /** Runs a sample, and hands over each record as soon as it is done, so any size will do. */
  public SampleSummary preview(ConfigFile config, Sample sample, Consumer<Previewed> each) {
    return open(
        config,
        Chain.Purpose.RUN,
        chain -> {
          chain.caveats().forEach(listener::note);
          return sample.run(chain, plugins, listener, each);
        });
  }

  /** Hands over a sample's records as they are, each as the input of its result. */
  public SampleSummary read(Sample sample, Consumer<Previewed> each) {
    Map<String, String> converters = new LinkedHashMap<>(overrides);
    converters.keySet().removeIf(name -> !name.matches("(key|value)\\.converter.*"));
    return open(
        Configuration.of(ConfigFile.NONE, converters, environment),
        Chain.Purpose.RUN,
        chain -> sample.run(chain, plugins, listener, each));
  }

  /**
   * What {@link #check} found in a valid configuration.
   *
   * @param sample null if none was given
   */
  public record CheckReport(
      int transforms, int rules, List<Finding> findings, @Nullable SampleSummary sample) {}

  /**
   * Finds the settings that will lose, change or leak data. A sample also checks columns and types.
   */
  public CheckReport check(ConfigFile config, @Nullable Sample sample, Consumer<Previewed> each) {
    return open(
        config,
        purpose(sample),
        chain -> {
          if (!chain.refusals().isEmpty()) {
            throw new ConfigFault(chain.refusals());
          }
          List<Finding> findings = new ArrayList<>(Finding.in(chain));
          SampleSummary summary =
              sample == null ? null : sample.run(chain, plugins, listener, each);
          if (summary != null) {
            findings.addAll(Finding.ofSample(summary.unmatched(), summary.inferredKeys()));
          }
          return new CheckReport(chain.stages().size(), chain.rules().size(), findings, summary);
        });
  }

  /**
   * Runs test files, or those in folders. One bad file does not keep the others from running.
   *
   * @param each gets each file's result under each of its configurations, as soon as it is known
   */
  public TestReport test(List<Path> paths, Consumer<SuiteResult> each) {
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
          done.accept(
              new SuiteResult(name, runCases(ConfigFile.read(config), file, covered), null));
        } catch (ConfigFault broken) {
          done.accept(new SuiteResult(name, List.of(), broken));
        }
      }
    }
    return new TestReport(suites, coverage);
  }

  /**
   * The migration specification.
   *
   * @param columnMaps what its tables show, as data
   * @param tests how the test files that it lists fared
   * @param sample null if none was given
   */
  public record Explanation(
      String markdown,
      List<ColumnMap> columnMaps,
      List<SuiteResult> tests,
      @Nullable SampleSummary sample) {}

  /**
   * Writes the migration specification.
   *
   * @param sample records that show the tables' columns. Without one, the tests' inputs do
   * @param tests test files or folders, whose cases are run and listed
   */
  public Explanation explain(
      ConfigFile config, @Nullable Sample sample, List<Path> tests, Consumer<Previewed> each) {
    return open(
        config,
        purpose(sample),
        chain -> {
          chain.caveats().forEach(listener::note);
          Survey survey = new Survey();
          Consumer<Previewed> surveyed = each.andThen(results(survey::add));
          SampleSummary summary =
              sample == null ? null : sample.run(chain, plugins, listener, surveyed);
          Coverage coverage = new Coverage();
          List<SuiteResult> suites = new ArrayList<>();
          for (TestFile file : TestFile.about(config.path(), tests)) {
            suites.add(
                new SuiteResult(file.path().toString(), runCases(config, file, coverage), null));
          }
          List<CaseResult> verdicts =
              suites.stream().flatMap(suite -> suite.verdicts().stream()).toList();
          if (sample == null) {
            // Inputs with a schema show the tables best.
            boolean typed =
                verdicts.stream()
                    .anyMatch(verdict -> verdict.result().input().valueSchema() != null);
            verdicts.stream()
                .map(verdict -> verdict.result().input())
                .filter(input -> !typed || input.valueSchema() != null)
                .forEach(input -> survey.add(chain.apply(input)));
          }
          return new Explanation(
              Specification.write(chain, survey, verdicts, coverage),
              survey.columnMaps(chain),
              suites,
              summary);
        });
  }

  /**
   * What changes for the sink when one configuration replaces another, and what must be done.
   *
   * @param newOverrides further overrides for the newer one alone
   * @param sample records that show the tables' keys and types, and that both are tried on
   */
  public ChangeReport diff(
      ConfigFile older,
      ConfigFile newer,
      Map<String, String> newOverrides,
      @Nullable Sample sample,
      Consumer<Previewed> each) {
    Map<String, String> allOverrides = new LinkedHashMap<>(overrides);
    allOverrides.putAll(newOverrides);
    Configuration next = Configuration.of(newer, allOverrides, environment);
    return open(
        older,
        purpose(sample),
        old ->
            open(
                next,
                purpose(sample),
                now -> {
                  ChainComparison comparison = new ChainComparison(old, now);
                  if (sample != null) {
                    sample.run(old, plugins, listener, each.andThen(results(comparison::add)));
                  }
                  return comparison.report();
                }));
  }

  /**
   * Finds the personal data in a sample, and what of it a configuration leaves readable.
   *
   * @param config {@link ConfigFile#NONE} to scan the sample as it is
   */
  public ScanReport scan(ConfigFile config, Sample sample, Consumer<Previewed> each) {
    return open(
        config,
        Chain.Purpose.RUN,
        chain -> {
          SampleScan scan = new SampleScan();
          Survey survey = new Survey();
          sample.run(
              chain,
              plugins,
              listener,
              each.andThen(results(survey::add))
                  .andThen(results(result -> scan.add(result.input()))));
          return ScanReport.of(scan, chain, survey);
        });
  }

  private static Consumer<Previewed> results(Consumer<Result> each) {
    return record -> Optional.ofNullable(record.result()).ifPresent(each);
  }

  /** A chain of Rowsmith transforms as a pipeline file. */
  public Export export(ConfigFile config) {
    return open(
        config,
        Chain.Purpose.READ,
        chain -> {
          chain.caveats().forEach(listener::note);
          return Export.of(chain);
        });
  }

  /**
   * A pipeline file as connector options.
   *
   * @param asPipeline whether to write one Pipeline transform even where a chain would do
   */
  public Import importPipeline(ConfigFile pipeline, boolean asPipeline) {
    return open(pipeline, Chain.Purpose.READ, chain -> Import.of(chain, asPipeline));
  }

  /**
   * Computes an expression as ComputeColumns would.
   *
   * @param before the row before the change, which makes it an update; null for a new row
   * @param types what plain numbers and text mean, by column, as in {@code column.types}
   */
  public ExpressionResult evaluate(
      String expression, Map<?, ?> row, @Nullable Map<?, ?> before, Map<String, String> types) {
    return ExpressionResult.of(
        expression,
        row,
        before,
        types,
        environment.getOrDefault(Credential.SECRET.variable(), "").trim());
  }

  private List<CaseResult> runCases(ConfigFile config, TestFile file, Coverage coverage) {
    Map<String, String> allOverrides = new LinkedHashMap<>(file.overrides());
    allOverrides.putAll(overrides);
    Map<String, String> variables = new HashMap<>(environment);
    // A secret in the user's shell must not change what the tests see.
    for (Credential credential : Credential.values()) {
      variables.remove(credential.variable());
    }
    variables.putAll(file.environment());
    return open(
        Configuration.of(config, allOverrides, variables),
        Chain.Purpose.RUN,
        chain -> {
          List<CaseResult> verdicts = CaseResult.run(file, chain, listener);
          coverage.add(chain, verdicts);
          return verdicts;
        });
  }

  private static Chain.Purpose purpose(@Nullable Sample sample) {
    return sample == null ? Chain.Purpose.READ : Chain.Purpose.RUN;
  }

  /** A file's properties and transforms, with the overrides. */
  public Configuration configuration(ConfigFile config) {
    return Configuration.of(config, overrides, environment);
  }

  private <T> T open(ConfigFile config, Chain.Purpose purpose, Function<Chain, T> work) {
    return open(configuration(config), purpose, work);
  }

  private <T> T open(Configuration configuration, Chain.Purpose purpose, Function<Chain, T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader earlier = thread.getContextClassLoader();
    thread.setContextClassLoader(plugins.contextLoader());
    try (Chain chain = new Chain(configuration, plugins, purpose)) {
      return work.apply(chain);
    } finally {
      thread.setContextClassLoader(earlier);
    }
  }
}
