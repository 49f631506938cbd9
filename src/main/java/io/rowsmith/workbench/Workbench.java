package io.rowsmith.workbench;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.check.CheckReport;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.convert.Export;
import io.rowsmith.workbench.convert.Import;
import io.rowsmith.workbench.diff.ChainComparison;
import io.rowsmith.workbench.diff.ChangeReport;
import io.rowsmith.workbench.explain.Explanation;
import io.rowsmith.workbench.explain.Survey;
import io.rowsmith.workbench.preview.Previewed;
import io.rowsmith.workbench.preview.Sample;
import io.rowsmith.workbench.preview.SampleSummary;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.sample.SampleListener;
import io.rowsmith.workbench.scan.SampleScan;
import io.rowsmith.workbench.scan.ScanReport;
import io.rowsmith.workbench.suite.SuiteResult;
import io.rowsmith.workbench.suite.TestReport;
import io.rowsmith.workbench.suite.TestRunner;
import java.nio.file.Path;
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
  private final TestRunner tests;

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
    this.tests = new TestRunner(overrides, environment, plugins, listener);
  }

  /** Runs a sample, and hands over each record as soon as it is done, so any size will do. */
  public SampleSummary preview(ConfigFile config, Sample sample, Consumer<Previewed> each) {
    return open(
        config,
        Chain.Purpose.RUN,
        chain -> {
          chain.caveats().forEach(listener::note);
          return sample.run(chain, listener, each);
        });
  }

  /** Hands over a sample's records as they are, each as the input of its result. */
  public SampleSummary read(Sample sample, Consumer<Previewed> each) {
    Map<String, String> converters = new LinkedHashMap<>(overrides);
    converters.keySet().removeIf(name -> !name.matches("(key|value)\\.converter.*"));
    return Chain.with(
        Configuration.of(ConfigFile.NONE, converters, environment),
        plugins,
        Chain.Purpose.RUN,
        chain -> sample.run(chain, listener, each));
  }

  /**
   * Finds the settings that will lose, change or leak data. A sample also checks columns and types.
   */
  public CheckReport check(ConfigFile config, @Nullable Sample sample, Consumer<Previewed> each) {
    return open(
        config,
        purpose(sample),
        chain ->
            CheckReport.of(chain, () -> sample == null ? null : sample.run(chain, listener, each)));
  }

  /** As {@link TestRunner#run(List, Consumer)}. */
  public TestReport test(List<Path> paths, Consumer<SuiteResult> each) {
    return tests.run(paths, each);
  }

  /**
   * Writes the migration specification.
   *
   * @param sample records that show the tables' columns. Without one, the tests' inputs do
   * @param paths test files or folders, whose cases are run and listed
   */
  public Explanation explain(
      ConfigFile config, @Nullable Sample sample, List<Path> paths, Consumer<Previewed> each) {
    return open(
        config,
        purpose(sample),
        chain -> {
          chain.caveats().forEach(listener::note);
          Survey survey = new Survey();
          SampleSummary summary =
              sample == null
                  ? null
                  : sample.run(chain, listener, each.andThen(results(survey::add)));
          return Explanation.of(chain, survey, summary, tests, paths);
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
    Chain.Purpose purpose = purpose(sample);
    return open(
        older,
        purpose,
        old -> Chain.with(next, plugins, purpose, now -> compare(old, now, sample, each)));
  }

  private ChangeReport compare(
      Chain older, Chain newer, @Nullable Sample sample, Consumer<Previewed> each) {
    ChainComparison comparison = new ChainComparison(older, newer);
    if (sample != null) {
      sample.run(older, listener, each.andThen(results(comparison::add)));
    }
    return comparison.report();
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
          Consumer<Result> scanned = result -> scan.add(result.input());
          sample.run(chain, listener, each.andThen(results(scanned.andThen(survey::add))));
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

  private static Chain.Purpose purpose(@Nullable Sample sample) {
    return sample == null ? Chain.Purpose.READ : Chain.Purpose.RUN;
  }

  /** A file's properties and transforms, with the overrides. */
  public Configuration configuration(ConfigFile config) {
    return Configuration.of(config, overrides, environment);
  }

  private <T> T open(ConfigFile config, Chain.Purpose purpose, Function<Chain, T> work) {
    return Chain.with(configuration(config), plugins, purpose, work);
  }
}
