package io.rowsmith.workbench.convert;

import static java.util.stream.Collectors.joining;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.option.OptionValue;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.step.StepTypes;
import io.rowsmith.transforms.Pipeline;
import io.rowsmith.type.Json;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.Placeholders;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.RunningTransform;
import io.rowsmith.workbench.run.WrittenRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline file as connector options: a chain if the file is one list of steps that a chain runs
 * alike, and otherwise one Pipeline transform with the file inline.
 *
 * @param notes what the user must still do
 */
public record Import(Map<String, String> options, List<String> notes) {

  public static Import of(Chain chain, boolean asPipeline) {
    Configuration configuration = chain.configuration();
    Path file = configuration.file().path();
    if (!configuration.isPipelineFile()) {
      throw new ConfigFault(
          file
              + " is a connector's configuration, not a pipeline file. Did you mean 'rowsmith export'?");
    }
    List<String> notes = new ArrayList<>();
    RunningTransform pipeline = chain.transforms().get(0);
    Map<String, String> common = new LinkedHashMap<>(pipeline.config().options());
    common.remove("pipeline.file");
    Map<Credential, String> credentials = new EnumMap<>(Credential.class);
    for (Credential credential : Credential.values()) {
      String given = common.remove(pipeline.config().spelling(credential.option()));
      String value = written(credential, given, pipeline);
      if (value != null) {
        credentials.put(credential, value);
      }
      if (credential.placeholder().equals(value)) {
        notes.add(
            "the %s is written as %s. The workers need that variable and the env config provider; for another, give --set '%s=${...}'"
                .formatted(credential.option(), value, credential.option()));
      }
    }
    if (chain.has(RuleTrait.UNKEYED_HASH)) {
      notes.add("the hashes are unkeyed. To key them, give --set 'secret=${env:HASH_SECRET}'");
    }
    String text =
        Json.compact(
            new Inliner(chain, notes)
                .inline(
                    Document.jsonOrYaml(configuration.file().text()).editable(),
                    file.resolveSibling("")));
    boolean rejectsLate =
        chain.rules().stream()
            .skip(1)
            .flatMap(written -> written.parts().stream())
            .anyMatch(rule -> rule.commonOptions().onError() == CommonOptions.OnError.REJECT);
    Map<String, Map<String, String>> transforms =
        asPipeline || rejectsLate || !common.isEmpty() || Placeholders.anyIn(text)
            ? Map.of()
            : steps(Document.json(text));
    boolean chained = !transforms.isEmpty();
    if (chained) {
      notes.addAll(Export.schemalessCaveat(chain));
    } else {
      Map<String, String> single = new LinkedHashMap<>();
      single.put("type", Pipeline.class.getName());
      // A worker would take ${...} for a placeholder, but not with JSON's escape for the dollar.
      single.put("pipeline", text.replace("${", "\\u0024{"));
      single.putAll(common);
      transforms = Map.of("pipeline", single);
    }
    Map<String, String> options = new LinkedHashMap<>();
    options.put("transforms", String.join(",", transforms.keySet()));
    Iterator<WrittenRule> steps = chain.rules().iterator();
    transforms.forEach(
        (alias, own) -> {
          own.forEach((name, value) -> options.put("transforms." + alias + "." + name, value));
          List<Rule> parts = chained ? steps.next().parts() : List.of();
          credentials.forEach(
              (credential, value) -> {
                if (!chained || parts.stream().anyMatch(part -> part.is(credential.trait()))) {
                  options.put("transforms." + alias + "." + credential.maskedOption(), value);
                }
              });
        });
    return new Import(options, notes);
  }

  /** What the options say for a credential, or null for nothing. A keyset itself is never shown. */
  private static @Nullable String written(
      Credential credential, @Nullable String given, RunningTransform pipeline) {
    if (credential == Credential.KEYSET && !pipeline.uses(credential)) {
      return null;
    }
    boolean isPlaceholder =
        given == null
            ? pipeline.lacks(credential)
            : credential == Credential.KEYSET && !Placeholders.anyIn(given);
    return isPlaceholder ? credential.placeholder() : given;
  }

  /**
   * The options of each transform by its alias; none if the file is more than a list of steps. An
   * entry's {@code columns} never become a chain, in which its drop and hash globs would not run
   * again on the columns that flattening makes.
   */
  private static Map<String, Map<String, String>> steps(Document root) {
    Map<String, Document> parts = root.entries();
    Document tables = parts.get("tables");
    if (tables == null
        || tables.entries().size() != 1
        || !Set.of("$schema", "keyed.hashes", "tables").containsAll(parts.keySet())) {
      return Map.of();
    }
    Map.Entry<String, Document> table = tables.entries().entrySet().iterator().next();
    Document steps = table.getValue().entries().get("steps");
    if (steps == null || table.getValue().entries().size() != 1) {
      return Map.of();
    }
    Map<String, Map<String, String>> transforms = new LinkedHashMap<>();
    for (Document step : steps.items()) {
      String type = StepTypes.step(step.required("type").text()).name();
      Map<String, String> options = new LinkedHashMap<>(Map.of("type", ""));
      options.putAll(OptionValue.texts(step));
      options.put("type", TransformConfig.ROWSMITH_PACKAGE + type);
      if (!table.getKey().equals("*") && options.put("tables", table.getKey()) != null) {
        return Map.of();
      }
      String stem = type.substring(0, 1).toLowerCase(Locale.ROOT) + type.substring(1);
      String alias = stem;
      for (int number = 2; transforms.containsKey(alias); number++) {
        alias = stem + number;
      }
      transforms.put(alias, options);
    }
    return transforms;
  }

  /** The options as a properties file, in ASCII, since a standalone worker does not read UTF-8. */
  public String asProperties() {
    return options.entrySet().stream()
        .map(option -> option.getKey() + "=" + escape(option.getValue()))
        .collect(joining("\n"));
  }

  private static String escape(String value) {
    String escaped =
        value
            .chars()
            .mapToObj(
                unit ->
                    unit == '\\'
                        ? "\\\\"
                        : unit == '\n'
                            ? "\\n"
                            : unit < ' ' || unit > '~'
                                ? String.format(Locale.ROOT, "\\u%04x", unit)
                                : Character.toString(unit))
            .collect(joining());
    return escaped.startsWith(" ") ? "\\" + escaped : escaped;
  }
}
