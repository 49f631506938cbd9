package io.rowsmith.workbench.run;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Problem;
import io.rowsmith.option.OptionException;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableName;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.config.TransformConfig;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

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
  private final List<RunningTransform> stages = new ArrayList<>();

  /** Throws a {@link ConfigFault} that lists every transform that cannot be configured. */
  public Chain(Configuration configuration, Plugins plugins, Purpose purpose) {
    this.configuration = configuration;
    List<Problem> problems = new ArrayList<>();
    for (TransformConfig link : configuration.links()) {
      RunningTransform stage = new RunningTransform(link, configuration, purpose);
      stages.add(stage);
      try {
        stage.configure(plugins);
      } catch (RuntimeException | LinkageError refused) {
        problems.addAll(problems(link, refused));
      }
    }
    if (!problems.isEmpty()) {
      close();
      problems.addAll(refusals());
      throw new ConfigFault(problems);
    }
  }

  private List<Problem> problems(TransformConfig link, Throwable refused) {
    List<Problem> found =
        refused instanceof Fault fault
            ? fault.problems()
            : refused instanceof OptionException options
                ? options.problems()
                : List.of(new Problem(Location.UNKNOWN, describe(refused)));
    return found.stream().map(problem -> configuration.place(link, problem)).toList();
  }

  /**
   * What a worker would refuse, although it runs here with a stand-in for a secret. A pipeline file
   * has no place for a secret, so it lacks none.
   */
  public List<Problem> refusals() {
    return stages.stream()
        .filter(stage -> !configuration.isPipelineFile())
        .flatMap(
            stage ->
                Stream.ofNullable(stage.refusal())
                    .flatMap(why -> problems(stage.link(), why).stream()))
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
    Result rejection = null;
    for (RunningTransform stage : stages) {
      ConnectRecord<?> output = null;
      String error = null;
      try {
        if (!stage.selects(record)) {
          continue;
        }
        output = stage.apply(record);
      } catch (RuntimeException | LinkageError thrown) {
        error = describe(thrown);
      }
      RuleRecorder.Heard heard = stage.watch().take();
      Rule decider = heard == null ? null : heard.decider();
      passes.add(new Result.Pass(stage, heard == null ? List.of() : heard.steps()));
      if (heard != null) {
        notices.addAll(heard.notices());
      }
      if (output == null) {
        Outcome fate = error == null ? Outcome.DROPPED : Outcome.FAILED;
        stage.counts().add(fate);
        return new Result(
            fate, input, null, reason(stage, error, decider), decider, notices, passes);
      }
      boolean rejected = heard != null && heard.outcome() == Outcome.REJECTED;
      stage.counts().add(rejected ? Outcome.REJECTED : Outcome.KEPT);
      if (rejected) {
        String message =
            String.valueOf(output.headers().lastWithName("rowsmith.error.message").value());
        rejection =
            new Result(
                Outcome.REJECTED,
                input,
                output,
                reason(stage, message, decider),
                decider,
                notices,
                passes);
      }
      record = output;
    }
    return rejection == null
        ? new Result(Outcome.KEPT, input, record, "", null, notices, passes)
        : new Result(
            Outcome.REJECTED,
            input,
            record,
            rejection.reason(),
            rejection.decider(),
            notices,
            passes);
  }

  private String reason(RunningTransform stage, @Nullable String error, @Nullable Rule decider) {
    TransformConfig link = stage.link();
    TransformConfig predicate = link.predicate();
    if (error != null) {
      String owner =
          link.type() == null ? link.title() + ": " : stages.size() == 1 ? "" : link.alias() + ": ";
      return owner + configuration.placeholders().conceal(error);
    }
    if (decider != null) {
      return stage.watch().reasonForDrop(decider, configuration.placeholders());
    }
    return link.title()
        + (predicate == null ? "" : ", since " + predicate.title() + " is " + !link.negate());
  }

  public Configuration configuration() {
    return configuration;
  }

  public List<RunningTransform> stages() {
    return Collections.unmodifiableList(stages);
  }

  public List<WrittenRule> rules() {
    return stages.stream().flatMap(stage -> stage.rules().stream()).toList();
  }

  /** The rules that do the work, with each entry of a MapColumns as one. */
  public List<Rule> parts() {
    return rules().stream().flatMap(written -> written.parts().stream()).toList();
  }

  /** Where this run differs from a worker's. */
  public List<String> caveats() {
    List<String> caveats = new ArrayList<>();
    for (RunningTransform stage : stages) {
      caveats.addAll(stage.caveats());
      stage
          .standIns()
          .forEach(
              (lacking, why) ->
                  caveats.add(
                      why
                          + ", so a stand-in is the "
                          + lacking.option()
                          + " here, and "
                          + lacking.results()
                          + " differ from a worker's. For the real ones, "
                          + (configuration.isPipelineFile()
                              ? "set " + lacking.variable()
                              : "give --set transforms."
                                  + stage.link().alias()
                                  + "."
                                  + lacking.option()
                                  + "=VALUE")));
    }
    return caveats;
  }

  /** The {@code keys} options that would pin what FlattenJson has inferred, by what each is for. */
  public Map<String, String> inferredKeys() {
    Map<String, String> all = new LinkedHashMap<>();
    stages.forEach(
        stage -> {
          String prefix =
              stage.link().isPipeline() ? "" : "transforms." + stage.link().alias() + ".";
          stage
              .watch()
              .inferredKeys()
              .forEach((what, keys) -> all.put(what, prefix + "keys=" + keys));
        });
    return all;
  }

  /** Each glob that some rule or entry is for, with {@code *} for rules that name no table. */
  public List<String> tables() {
    return Stream.concat(
            rules().stream().map(WrittenRule::tables),
            stages.stream().flatMap(stage -> stage.watch().emptyEntries().stream()))
        .flatMap(
            globs ->
                globs.strip().startsWith("[")
                    ? Document.json(globs).items().stream().map(Document::text)
                    : ColumnList.split(globs, ',').stream())
        .filter(glob -> !glob.isEmpty() && !glob.startsWith("!"))
        .distinct()
        .toList();
  }

  /** The lists of a table's source columns that are marked as reviewed. */
  public List<ColumnList> reviewed(TableName table) {
    return stages.stream().flatMap(stage -> stage.watch().reviewed(table).stream()).toList();
  }

  /** The globs that single out some tables. */
  public List<String> namedTables() {
    return tables().stream().filter(glob -> !glob.equals("*")).toList();
  }

  @Override
  public void close() {
    stages.forEach(RunningTransform::close);
  }
}
