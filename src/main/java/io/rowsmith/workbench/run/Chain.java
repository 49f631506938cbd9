package io.rowsmith.workbench.run;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Problem;
import io.rowsmith.option.OptionException;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableName;
import io.rowsmith.text.Wildcards;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.config.TransformConfig;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.connect.connector.ConnectRecord;

/** A connector's transforms, applied to one record at a time as a worker's task applies them. */
public final class Chain implements AutoCloseable {
  /** What the chain is for, which decides what it can do without. */
  public enum Purpose {
    /** It runs records, so it needs every class. */
    RUN,
    /** It runs nothing, so other plugins' classes may be missing. */
    READ
  }

  private final Configuration configuration;
  private final Plugins plugins;
  private final List<RunningTransform> transforms = new ArrayList<>();

  /** Throws a {@link ConfigFault} that lists every transform that cannot be configured. */
  public Chain(Configuration configuration, Plugins plugins, Purpose purpose) {
    this.configuration = configuration;
    this.plugins = plugins;
    List<Problem> problems = new ArrayList<>();
    for (TransformConfig config : configuration.transforms()) {
      RunningTransform transform = new RunningTransform(config, configuration, purpose);
      transforms.add(transform);
      try {
        transform.configure(plugins);
      } catch (RuntimeException | LinkageError refused) {
        problems.addAll(problems(config, refused));
      }
    }
    if (!problems.isEmpty()) {
      close();
      problems.addAll(refusals());
      throw new ConfigFault(problems);
    }
  }

  /**
   * Configures a chain for one piece of work, in which Kafka can find the classes of the plugins.
   */
  public static <T> T with(
      Configuration configuration, Plugins plugins, Purpose purpose, Function<Chain, T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader earlier = thread.getContextClassLoader();
    thread.setContextClassLoader(plugins.loader());
    try (Chain chain = new Chain(configuration, plugins, purpose)) {
      return work.apply(chain);
    } finally {
      thread.setContextClassLoader(earlier);
    }
  }

  private List<Problem> problems(TransformConfig config, Throwable refused) {
    List<Problem> found =
        refused instanceof Fault fault
            ? fault.problems()
            : refused instanceof OptionException options
                ? options.problems()
                : List.of(new Problem(Location.UNKNOWN, describe(refused)));
    return found.stream().map(problem -> configuration.place(config, problem)).toList();
  }

  /**
   * What a worker would refuse, although it runs here with a stand-in for a secret. A pipeline file
   * has no place for a secret, so it lacks none.
   */
  public List<Problem> refusals() {
    return transforms.stream()
        .filter(transform -> !configuration.isPipelineFile())
        .flatMap(
            transform ->
                Stream.ofNullable(transform.refusal())
                    .flatMap(why -> problems(transform.config(), why).stream()))
        .toList();
  }

  private static String describe(Throwable error) {
    return (error instanceof KafkaException || error instanceof Fault) && error.getMessage() != null
        ? error.getMessage()
        : error.toString();
  }

  public Result apply(ConnectRecord<?> input) {
    List<Result.Pass> passes = new ArrayList<>();
    List<String> notices = new ArrayList<>();
    ConnectRecord<?> record = input;
    Outcome outcome = Outcome.KEPT;
    String reason = "";
    Rule decider = null;
    for (RunningTransform transform : transforms) {
      String error = null;
      try {
        if (!transform.selects(record)) {
          continue;
        }
        record = transform.apply(record);
      } catch (RuntimeException | LinkageError thrown) {
        record = null;
        error = describe(thrown);
      }
      RuleRecorder.Heard heard = transform.recorder().take();
      passes.add(new Result.Pass(transform, heard.steps()));
      notices.addAll(heard.notices());
      Outcome fate =
          error != null ? Outcome.FAILED : record == null ? Outcome.DROPPED : Outcome.KEPT;
      if (record != null && heard.outcome() == Outcome.REJECTED) {
        fate = Outcome.REJECTED;
        error = String.valueOf(record.headers().lastWithName("rowsmith.error.message").value());
      }
      transform.counts().add(fate);
      if (fate != Outcome.KEPT) {
        outcome = fate;
        decider = heard.decider();
        reason = transform.reason(error, decider);
      }
      if (record == null) {
        break;
      }
    }
    return new Result(outcome, input, record, reason, decider, notices, passes);
  }

  public Configuration configuration() {
    return configuration;
  }

  public Plugins plugins() {
    return plugins;
  }

  public List<RunningTransform> transforms() {
    return Collections.unmodifiableList(transforms);
  }

  public List<WrittenRule> rules() {
    return transforms.stream().flatMap(transform -> transform.rules().stream()).toList();
  }

  /** The rules that do the work, with each entry of a MapColumns as one. */
  public List<Rule> parts() {
    return transforms.stream().flatMap(transform -> transform.parts().stream()).toList();
  }

  /** Whether any of its {@link #parts} has the trait. */
  public boolean has(RuleTrait trait) {
    return parts().stream().anyMatch(rule -> rule.is(trait));
  }

  /** Whether any transform runs with a stand-in for the credential. */
  public boolean lacks(Credential credential) {
    return transforms.stream().anyMatch(transform -> transform.lacks(credential));
  }

  /** Where this run differs from a worker's. */
  public List<String> caveats() {
    return transforms.stream().flatMap(transform -> transform.caveats().stream()).toList();
  }

  /** The {@code keys} options that would pin what FlattenJson has inferred, by what each is for. */
  public Map<String, String> inferredKeys() {
    Map<String, String> all = new LinkedHashMap<>();
    for (RunningTransform transform : transforms) {
      String prefix =
          transform.config().isPipeline() ? "" : "transforms." + transform.config().alias() + ".";
      transform
          .recorder()
          .inferredKeys()
          .forEach((what, keys) -> all.put(what, prefix + "keys=" + keys));
    }
    return all;
  }

  /** Each glob that some rule or entry is for, with {@code *} for rules that name no table. */
  public List<String> tables() {
    return transforms.stream()
        .flatMap(transform -> transform.written().globs())
        .distinct()
        .toList();
  }

  /** Those of its {@link #tables} that match none of the topics. */
  public List<String> tablesBesides(Set<String> topics) {
    return tables().stream()
        .filter(
            glob ->
                topics.stream()
                    .noneMatch(topic -> TableName.of(topic).matches(Wildcards.glob(glob))))
        .toList();
  }

  /** The lists of a table's source columns that are marked as reviewed. */
  public List<ColumnList> reviewed(TableName table) {
    return transforms.stream()
        .flatMap(transform -> transform.recorder().ask(program -> program.reviewed(table)).stream())
        .toList();
  }

  /** The globs that single out some tables. */
  public List<String> namedTables() {
    return tables().stream().filter(glob -> !glob.equals("*")).toList();
  }

  @Override
  public void close() {
    transforms.forEach(RunningTransform::close);
  }
}
