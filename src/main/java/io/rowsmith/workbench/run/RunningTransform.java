package io.rowsmith.workbench.run;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Suggestions;
import io.rowsmith.option.Option;
import io.rowsmith.pipeline.TransformTypes;
import io.rowsmith.step.encryption.Cipher;
import io.rowsmith.transforms.RowTransform;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.config.TransformConfig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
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

  private final TransformConfig link;
  private final Counts counts = new Counts();
  private final RuleRecorder watch;
  private final List<String> caveats = new ArrayList<>();
  private final Configuration configuration;
  private final Chain.Purpose purpose;
  private @Nullable Transformation<SourceRecord> transform;
  private @Nullable Predicate<SourceRecord> predicate;
  private @Nullable String absence;
  private final Map<Credential, String> standIns = new EnumMap<>(Credential.class);
  private @Nullable RuntimeException refusal;

  RunningTransform(TransformConfig link, Configuration configuration, Chain.Purpose purpose) {
    this.link = link;
    this.configuration = configuration;
    this.purpose = purpose;
    this.watch = new RuleRecorder(link, configuration.links().size() == 1);
  }

  /** Throws whatever the transform or its predicate does of bad options. */
  @SuppressWarnings("unchecked")
  void configure(Plugins plugins) {
    TransformConfig condition = link.predicate();
    if (condition != null) {
      predicate =
          plugins.create(condition.className(), Predicate.class, KAFKA_PACKAGE + "predicates.");
      if (predicate == null) {
        missing(condition);
      } else {
        predicate.configure(resolve(condition, "predicates."));
      }
    }
    transform =
        plugins.create(
            link.className(),
            Transformation.class,
            TransformConfig.ROWSMITH_PACKAGE,
            KAFKA_PACKAGE);
    if (transform == null) {
      missing(link);
    } else if (transform instanceof RowTransform<SourceRecord> own) {
      configure(own, resolve(link, "transforms."));
    } else {
      transform.configure(resolve(link, "transforms."));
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
    boolean lacksKeyset = link.takes(keyset) && link.written(Credential.KEYSET) == null;
    if (lacksKeyset) {
      options.put(keyset, Credential.KEYSET.standIn());
    }
    try {
      own.configure(options, watch, folder);
    } catch (ConfigException refused) {
      if (!link.takes(Credential.SECRET.option())) {
        throw refused;
      }
      options.put(Credential.SECRET.option(), Credential.SECRET.standIn());
      own.configure(options, watch, folder);
      lacks(Credential.SECRET, refused);
    }
    if (lacksKeyset && uses(Credential.KEYSET)) {
      lacks(Credential.KEYSET, new ConfigFault(Location.inOption(keyset), Cipher.NO_KEYSET));
    }
  }

  private void lacks(Credential credential, RuntimeException refused) {
    refusal = refused;
    standIns.put(
        credential,
        configuration.isPipelineFile()
            ? "no " + credential.option() + " is given"
            : "a worker would refuse the "
                + credential.option()
                + " that "
                + link.title()
                + " has, or its lack of one");
  }

  /** Whether any of its rules depends on the credential. */
  public boolean uses(Credential credential) {
    return rules().stream()
        .flatMap(written -> written.parts().stream())
        .anyMatch(rule -> rule.is(credential.trait()));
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

  private Map<String, String> resolve(TransformConfig owner, String kind) {
    Map<String, String> options = new LinkedHashMap<>();
    owner
        .options()
        .forEach(
            (name, written) -> {
              boolean password = owner.form(name) == Option.Form.PASSWORD;
              String value;
              try {
                value =
                    password
                        ? configuration.placeholders().resolvePassword(written)
                        : configuration.placeholders().resolve(written);
              } catch (ConfigFault unresolved) {
                if (!password) {
                  throw new ConfigFault(
                      unresolved.getMessage()
                          + ". Provide it, or override it with --set "
                          + (configuration.isPipelineFile() ? "" : kind + owner.alias() + ".")
                          + name
                          + "=VALUE");
                }
                Credential credential = Credential.named(name);
                standIns.put(credential, unresolved.getMessage());
                value = credential.standIn();
              }
              if (owner.form(name) == Option.Form.FILE && !value.isBlank()) {
                Path located = configuration.file().locate(value);
                if (!located.equals(Path.of(value.trim()))) {
                  caveats.add(
                      link.title()
                          + ": "
                          + written
                          + " was not found, so "
                          + located
                          + " was read in its place");
                }
                value = located.toString();
              }
              options.put(name, value);
            });
    return options;
  }

  /** Whether the predicate, if there is one, lets the transform see the record. */
  @SuppressWarnings("unchecked")
  <R extends ConnectRecord<R>> boolean selects(ConnectRecord<R> record) {
    Predicate<R> test = (Predicate<R>) predicate;
    return test == null || test.test((R) record) != link.negate();
  }

  /** Transforms are generic in the kind of record, so one instance serves sources and sinks. */
  @SuppressWarnings("unchecked")
  <R extends ConnectRecord<R>> @Nullable R apply(ConnectRecord<R> record) {
    return ((Transformation<R>) requireNonNull(transform)).apply((R) record);
  }

  public TransformConfig link() {
    return link;
  }

  public Counts counts() {
    return counts;
  }

  RuleRecorder watch() {
    return watch;
  }

  /** None, unless it is a Rowsmith transform. */
  public List<WrittenRule> rules() {
    return watch.rules();
  }

  /** Why it could not be configured here, if its class or its predicate's is not at hand. */
  public @Nullable String absence() {
    return absence;
  }

  /** The credentials for which it runs with a stand-in, each with the reason. */
  public Map<Credential, String> standIns() {
    return Collections.unmodifiableMap(standIns);
  }

  /** What a worker would say of a credential as it is written, or null if it would take it. */
  public @Nullable RuntimeException refusal() {
    return refusal;
  }

  List<String> caveats() {
    return caveats;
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
