package io.rowsmith.workbench.run;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Suggestions;
import io.rowsmith.pipeline.TransformTypes;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.step.encryption.Cipher;
import io.rowsmith.transforms.RowTransform;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.config.TransformConfig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.apache.kafka.connect.transforms.predicates.Predicate;
import org.jspecify.annotations.Nullable;

/** One configured transform of a chain, with its predicate. */
public final class RunningTransform implements AutoCloseable {
  private static final String KAFKA_PACKAGE = "org.apache.kafka.connect.transforms.";

  private final TransformConfig config;
  private final Counts counts = new Counts();
  private final WrittenRules written;
  private final RuleRecorder recorder;
  private final IdentityHashMap<Rule, String> filterReasons = new IdentityHashMap<>();
  private final LocalOptions local;
  private final Configuration configuration;
  private final Chain.Purpose purpose;
  private @Nullable Transformation<SourceRecord> transform;
  private @Nullable Predicate<SourceRecord> predicate;
  private @Nullable String absence;

  private @Nullable RuntimeException refusal;

  RunningTransform(TransformConfig config, Configuration configuration, Chain.Purpose purpose) {
    this.config = config;
    this.configuration = configuration;
    this.purpose = purpose;
    this.local = new LocalOptions(configuration);
    this.written = new WrittenRules(config, configuration.transforms().size() == 1);
    this.recorder = new RuleRecorder(written);
  }

  /** Throws whatever the transform or its predicate does of bad options. */
  @SuppressWarnings("unchecked")
  void configure(Plugins plugins) {
    TransformConfig condition = config.predicate();
    if (condition != null) {
      predicate =
          plugins.create(condition.className(), Predicate.class, KAFKA_PACKAGE + "predicates.");
      if (predicate == null) {
        missing(condition);
      } else {
        predicate.configure(local.resolve(condition, "predicates"));
      }
    }
    transform =
        plugins.create(
            config.className(),
            Transformation.class,
            TransformConfig.ROWSMITH_PACKAGE,
            KAFKA_PACKAGE);
    if (transform == null) {
      missing(config);
    } else if (transform instanceof RowTransform<SourceRecord> own) {
      configure(own, local.resolve(config, "transforms"));
    } else {
      transform.configure(local.resolve(config, "transforms"));
    }
  }

  /**
   * A transform gets a stand-in only if it runs with that and not without, since a secret would
   * turn a plain hash into a keyed one.
   */
  private void configure(RowTransform<SourceRecord> own, Map<String, String> options) {
    Path folder = Path.of("");
    if (configuration.isPipelineFile()) {
      // The text may differ from what is saved. It joins last, as a file has no placeholders.
      options.remove("pipeline.file");
      options.put("pipeline", configuration.file().text());
      folder = configuration.file().path().resolveSibling("");
    }
    String keyset = Credential.KEYSET.option();
    boolean lacksKeyset = config.takes(keyset) && config.written(Credential.KEYSET) == null;
    if (lacksKeyset) {
      options.put(keyset, Credential.KEYSET.standIn());
    }
    try {
      own.configure(options, recorder, folder);
    } catch (ConfigException refused) {
      if (!config.takes(Credential.SECRET.option())) {
        throw refused;
      }
      options.put(Credential.SECRET.option(), Credential.SECRET.standIn());
      own.configure(options, recorder, folder);
      standIn(Credential.SECRET, refused);
    }
    if (lacksKeyset && uses(Credential.KEYSET)) {
      standIn(Credential.KEYSET, new ConfigFault(Location.inOption(keyset), Cipher.NO_KEYSET));
    }
  }

  private void standIn(Credential credential, RuntimeException refused) {
    refusal = refused;
    local.standIns.put(
        credential,
        configuration.isPipelineFile()
            ? "no " + credential.option() + " is given"
            : "a worker would refuse the "
                + credential.option()
                + " that "
                + config.title()
                + " has, or its lack of one");
  }

  /** Whether any of its rules depends on the credential. */
  public boolean uses(Credential credential) {
    return parts().stream().anyMatch(rule -> rule.is(credential.trait()));
  }

  private void missing(TransformConfig wanted) {
    String problem = "there is no class " + wanted.className() + ".";
    if (wanted.className().startsWith("io.rowsmith.")) {
      throw new ConfigFault(
          problem
              + Suggestions.didYouMean(
                  TransformConfig.ROWSMITH_PACKAGE + wanted.simpleName(),
                  TransformTypes.ALL.stream()
                      .map(type -> TransformConfig.ROWSMITH_PACKAGE + type.name())
                      .toList()));
    }
    problem += " Check its spelling, or give its plugin's folder with --plugin-path";
    if (purpose != Chain.Purpose.READ || wanted.className().startsWith(KAFKA_PACKAGE)) {
      throw new ConfigFault(problem);
    }
    absence = problem;
  }

  /** Whether the predicate, if there is one, lets the transform see the record. */
  @SuppressWarnings("unchecked")
  <R extends ConnectRecord<R>> boolean selects(ConnectRecord<R> record) {
    Predicate<R> test = (Predicate<R>) predicate;
    return test == null || test.test((R) record) != config.negate();
  }

  /** Transforms are generic in the kind of record, so one instance serves sources and sinks. */
  @SuppressWarnings("unchecked")
  <R extends ConnectRecord<R>> @Nullable R apply(ConnectRecord<R> record) {
    return ((Transformation<R>) requireNonNull(transform)).apply((R) record);
  }

  public TransformConfig config() {
    return config;
  }

  public Counts counts() {
    return counts;
  }

  RuleRecorder recorder() {
    return recorder;
  }

  WrittenRules written() {
    return written;
  }

  /** None, unless it is a Rowsmith transform. */
  public List<WrittenRule> rules() {
    return written.all();
  }

  /** The rules that do the work, with each entry of a MapColumns as one. */
  public List<Rule> parts() {
    return rules().stream().flatMap(rule -> rule.parts().stream()).toList();
  }

  /** Why it could not be configured here, if its class or its predicate's is not at hand. */
  public @Nullable String absence() {
    return absence;
  }

  /** Whether it runs with a stand-in for the credential. */
  public boolean lacks(Credential credential) {
    return local.standIns.containsKey(credential);
  }

  /** What a worker would say of a credential as it is written, or null if it would take it. */
  @Nullable RuntimeException refusal() {
    return refusal;
  }

  /** Where its run here differs from a worker's. */
  List<String> caveats() {
    List<String> caveats = new ArrayList<>(local.caveats);
    local.standIns.forEach(
        (lacking, why) -> {
          String cure =
              configuration.isPipelineFile()
                  ? "set " + lacking.variable()
                  : "give --set transforms.%s.%s=VALUE".formatted(config.alias(), lacking.option());
          caveats.add(
              "%s, so a stand-in is the %s here, and %s differ from a worker's. For the real ones, %s"
                  .formatted(why, lacking.option(), lacking.results(), cure));
        });
    return caveats;
  }

  /** Why it failed or rejected a record with this error or, without one, dropped it. */
  String reason(@Nullable String error, @Nullable Rule decider) {
    if (error != null) {
      String owner =
          config.type() == null
              ? config.title() + ": "
              : configuration.transforms().size() == 1 ? "" : config.alias() + ": ";
      return owner + configuration.placeholders().conceal(error);
    }
    if (decider == null) {
      TransformConfig condition = config.predicate();
      return config.title()
          + (condition == null ? "" : ", since " + condition.title() + " is " + !config.negate());
    }
    if (decider.is(RuleTrait.DROPS_UNLISTED_TABLE)) {
      return "no entry of the pipeline's tables matches, and unlisted.tables is drop";
    }
    if (!decider.is(RuleTrait.FILTERS)) {
      return written.name(decider)
          + (decider.is(RuleTrait.UNWRAPS) ? " drops truncates" : " drops tombstones");
    }
    return filterReasons.computeIfAbsent(
        decider,
        filter ->
            written.name(filter)
                + " keeps only "
                + configuration.placeholders().conceal(filter.step().condition()));
  }

  /** Whether the transform's class declares an option. */
  public boolean declares(String option) {
    return transform != null && transform.config().names().contains(option);
  }

  @Override
  public void close() {
    if (transform != null) {
      transform.close();
    }
    if (predicate != null) {
      predicate.close();
    }
  }
}
