package io.rowsmith.workbench.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Problem;
import io.rowsmith.error.Problems;
import io.rowsmith.error.Suggestions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A connector's properties, with the user's overrides, and the chain of transforms in them. */
public record Configuration(
    ConfigFile file,
    Map<String, String> properties,
    List<TransformConfig> transforms,
    Placeholders placeholders) {
  /**
   * Throws a {@link ConfigFault} for what a worker would refuse in the chain's outline.
   *
   * @param overrides connector properties, or bare options for every Rowsmith transform that has
   *     them
   */
  public static Configuration of(
      ConfigFile file, Map<String, String> overrides, Map<String, String> environment) {
    Path path = file.path();
    Map<String, String> properties = new LinkedHashMap<>(file.properties());
    Map<String, String> bare = new LinkedHashMap<>();
    for (Credential credential : Credential.values()) {
      if (file.form() == ConfigFile.ConfigForm.PIPELINE
          && !environment.getOrDefault(credential.variable(), "").isEmpty()) {
        bare.put(credential.option(), credential.placeholder());
      }
    }
    overrides.forEach(
        (name, value) -> (isProperty(name, properties) ? properties : bare).put(name, value));
    List<TransformConfig> transforms = new ArrayList<>();
    try {
      Problems.forEach(
          aliases(properties, "transforms"),
          alias -> transforms.add(config(properties, "transforms", alias)));
    } catch (ConfigFault fault) {
      throw fault.within(Location.inFile(path.toString()));
    }
    for (String name : bare.keySet()) {
      if (transforms.stream().noneMatch(config -> config.takes(name))) {
        throw new ConfigFault(
            "'%s' cannot be set: no Rowsmith transform in %s has that option. For another transform, write transforms.ALIAS.%s"
                .formatted(name, path, name));
      }
      transforms.replaceAll(
          config ->
              config.takes(name) ? config.with(name, requireNonNull(bare.get(name))) : config);
    }
    return new Configuration(
        file, properties, List.copyOf(transforms), new Placeholders(environment));
  }

  private static boolean isProperty(String name, Map<String, String> properties) {
    return properties.containsKey(name)
        || name.matches(
            "(transforms|predicates|(key|value|header)\\.converter|connector|errors|heartbeat|topics)(\\..*)?");
  }

  private static List<String> aliases(Map<String, String> properties, String kind) {
    List<String> aliases =
        Arrays.stream(properties.getOrDefault(kind, "").split(","))
            .map(String::trim)
            .filter(alias -> !alias.isEmpty())
            .toList();
    for (String alias : aliases) {
      if (aliases.indexOf(alias) != aliases.lastIndexOf(alias)) {
        throw new ConfigFault(
            "'" + kind + "' lists '" + alias + "' twice. Give each its own alias");
      }
    }
    return aliases;
  }

  private static TransformConfig config(Map<String, String> properties, String kind, String alias) {
    String prefix = kind + "." + alias + ".";
    Map<String, String> options = withPrefix(properties, prefix);
    String className = requireNonNullElse(options.remove("type"), "").trim();
    if (className.isEmpty()) {
      throw new ConfigFault(
          "'" + kind + "' lists '" + alias + "', but " + prefix + "type is not set");
    }
    options.remove("plugin.version");
    if (kind.equals("predicates")) {
      return new TransformConfig(alias, className, options, null, false);
    }
    String predicate = requireNonNullElse(options.remove("predicate"), "").trim();
    String negate = options.remove("negate");
    if (negate != null && (predicate.isEmpty() || !negate.trim().matches("(?i)true|false"))) {
      throw new ConfigFault(
          prefix + "negate must be true or false, and needs " + prefix + "predicate");
    }
    List<String> predicates = aliases(properties, "predicates");
    if (!predicate.isEmpty() && !predicates.contains(predicate)) {
      throw new ConfigFault(
          prefix
              + "predicate names '"
              + predicate
              + "', which 'predicates' does not list."
              + Suggestions.didYouMean(predicate, predicates));
    }
    return new TransformConfig(
        alias,
        className,
        options,
        predicate.isEmpty() ? null : config(properties, "predicates", predicate),
        negate != null && Boolean.parseBoolean(negate.trim()));
  }

  /** A transform's problem as one of this file, without any value that a placeholder gave. */
  public Problem place(TransformConfig config, Problem problem) {
    Location at = problem.location();
    if (isPipelineFile()) {
      // The user wrote the file, not the option that carries its text.
      Problem concealed =
          new Problem(
              new Location(
                  at.file(),
                  at.line(),
                  at.column(),
                  at.path(),
                  "pipeline".equals(at.option()) ? null : at.option(),
                  at.offset()),
              placeholders.conceal(problem.message()));
      return "pipeline".equals(at.option())
          ? concealed.within(Location.inFile(file.path().toString()))
          : concealed;
    }
    return new Problem(
        Location.inFile(file.path().toString()),
        "transform " + config.title() + ": " + placeholders.conceal(problem.inWords()));
  }

  /** The properties whose names start so, without that start. */
  public Map<String, String> withPrefix(String prefix) {
    return withPrefix(properties, prefix);
  }

  private static Map<String, String> withPrefix(Map<String, String> properties, String prefix) {
    Map<String, String> found = new LinkedHashMap<>();
    properties.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            found.put(name.substring(prefix.length()), value);
          }
        });
    return found;
  }

  /** A property's value, trimmed; empty if it is not set. */
  public String get(String name) {
    return properties.getOrDefault(name, "").trim();
  }

  public boolean isPipelineFile() {
    return file.form() == ConfigFile.ConfigForm.PIPELINE;
  }

  /** A worker demands {@code topics} or {@code topics.regex} of every sink. */
  public boolean isSink() {
    return get("connector.class").matches(".*Sink\\w*")
        || (!get("connector.class").contains("Source")
            && !(get("topics") + get("topics.regex")).isEmpty());
  }

  /** Aliases that have options but are not in the chain, and so never run. */
  public List<String> unlistedAliases() {
    return withPrefix("transforms.").keySet().stream()
        .filter(
            name -> transforms.stream().noneMatch(config -> name.startsWith(config.alias() + ".")))
        .map(name -> name.split("\\.", 2)[0])
        .distinct()
        .toList();
  }
}
