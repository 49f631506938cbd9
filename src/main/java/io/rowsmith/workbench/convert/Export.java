package io.rowsmith.workbench.convert;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.option.Option;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.Json;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.Placeholders;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.config.UserFiles;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.RunningTransform;
import io.rowsmith.workbench.run.WrittenRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A chain as a pipeline file. The transforms become {@code steps} in their order, since the file's
 * other parts run in an order of their own.
 *
 * @param differences where the file would not do what the chain does
 * @param notes what the user must still do
 */
public record Export(Object pipeline, List<String> differences, List<String> notes) {

  public static Export of(Chain chain) {
    Configuration configuration = chain.configuration();
    List<RunningTransform> own =
        chain.transforms().stream().filter(transform -> transform.config().type() != null).toList();
    if (own.isEmpty()) {
      throw new ConfigFault(configuration.file().path() + " has no Rowsmith transform to export");
    }
    own.forEach(transform -> refusePlaceholders(transform.config()));
    List<String> notes = new ArrayList<>();
    List<String> differences = differences(chain, own, notes);
    Map<String, @Nullable Object> file = new LinkedHashMap<>();
    if (own.stream()
        .anyMatch(
            transform -> transform.config().options().containsKey(Credential.SECRET.option()))) {
      file.put("keyed.hashes", new Json.Spelled("true"));
    }
    for (Credential credential : Credential.values()) {

      if (own.stream().anyMatch(transform -> transform.config().written(credential) != null)) {
        notes.add(
            "the %s is not in the file. Set the same '%s' on the Pipeline transform, or %s for this command"
                .formatted(credential.option(), credential.maskedOption(), credential.variable()));
      }
    }
    TransformConfig first = own.get(0).config();
    if (own.stream().anyMatch(transform -> transform.config().takes("pipeline"))) {
      if (own.size() > 1) {
        throw new ConfigFault(
            "a Pipeline cannot be a step of another. Move the other Rowsmith transforms into its file's 'steps'");
      }
      Map<?, ?> parts = pipeline(first, chain, notes, differences);
      parts.forEach(
          (key, value) ->
              file.putIfAbsent(String.valueOf(key), requireNonNullElse(value, Map.of())));
      return new Export(file, differences, notes);
    }
    notes.addAll(schemalessCaveat(chain));
    String tables = first.options().getOrDefault("tables", "").strip();
    boolean shared =
        !tables.isEmpty()
            && !tables.startsWith("[")
            && own.stream()
                .allMatch(
                    transform ->
                        transform
                            .config()
                            .options()
                            .getOrDefault("tables", "")
                            .strip()
                            .equals(tables));
    List<Map<String, @Nullable Object>> steps =
        own.stream().map(transform -> step(transform.config(), configuration)).toList();
    if (shared) {
      steps.forEach(step -> step.remove("tables"));
    }
    file.put(
        "tables",
        Map.of(
            shared ? tables : "*",
            Map.of("steps", requireNonNull(new Inliner(chain, notes).inline(steps, Path.of(""))))));
    return new Export(file, differences, notes);
  }

  /** Says, where it could matter, the one way in which a chain and its steps differ. */
  static List<String> schemalessCaveat(Chain chain) {
    List<WrittenRule> rules = chain.rules();
    boolean typed =
        rules.stream()
            .limit(Math.max(0, rules.size() - 1))
            .anyMatch(written -> written.rule().is(RuleTrait.MAKES_TYPED_VALUES));
    return typed
        ? List.of(
            "on records without a schema, a decimal or date that one step makes reaches the next as such in a pipeline, but as a JSON number or text in a chain. If yours have none, preview both")
        : List.of();
  }

  private static void refusePlaceholders(TransformConfig config) {
    config
        .options()
        .forEach(
            (name, value) -> {
              if (config.form(name) != Option.Form.PASSWORD && Placeholders.anyIn(value)) {
                throw new ConfigFault(
                    "%s cannot be exported: '%s' has a placeholder, and workers resolve none inside a pipeline file. If its value is no secret, give it with --set transforms.%s.%s=VALUE"
                        .formatted(config.title(), name, config.alias(), name));
              }
            });
  }

  private static List<String> differences(
      Chain chain, List<RunningTransform> own, List<String> notes) {
    List<String> differences = new ArrayList<>();
    Map<String, List<String>> bySecret = new LinkedHashMap<>();
    boolean changed = false;
    boolean hidden = false;
    for (RunningTransform transform : chain.transforms()) {
      TransformConfig config = transform.config();
      TransformConfig predicate = config.predicate();
      if (config.type() == null) {
        int position = chain.transforms().indexOf(transform);
        String advice =
            position < chain.transforms().indexOf(own.get(0))
                ? "Keep it in the connector, before the Pipeline"
                : position > chain.transforms().indexOf(own.get(own.size() - 1))
                    ? "Keep it in the connector, after the Pipeline"
                    : "It stands between Rowsmith's, so move it, or export each side with --set transforms=A,B";
        differences.add(
            config.title() + " is not a Rowsmith transform, so it cannot be a step. " + advice);
        continue;
      }
      if (predicate != null) {
        differences.add(
            config.title()
                + " has the predicate "
                + predicate.title()
                + ", which a step cannot have. Choose its tables with 'tables'");
      }
      List<Rule> rules = transform.parts();
      if (config.options().containsKey(Credential.SECRET.option())
          || transform.lacks(Credential.SECRET)
          || rules.stream().anyMatch(rule -> rule.is(RuleTrait.UNKEYED_HASH))) {
        bySecret
            .computeIfAbsent(
                config.options().getOrDefault(Credential.SECRET.option(), "").trim(),
                secret -> new ArrayList<>())
            .add(config.alias());
      }
      if (changed
          && rules.stream()
              .anyMatch(rule -> rule.commonOptions().onError() == CommonOptions.OnError.REJECT)) {
        // Raw data in the reject topic is a leak only if the chain had hidden some of it.
        (hidden && rules.stream().anyMatch(rule -> rule.commonOptions().rawRejects())
                ? differences
                : notes)
            .add(
                config.title()
                    + " rejects records as the transforms before it left them, but a Pipeline rejects them as they were before its first step");
      }
      changed |= !rules.stream().allMatch(rule -> rule.is(RuleTrait.ONLY_CHECKS));
      hidden |= transform.rules().stream().map(WrittenRule::rule).anyMatch(Export::mayHide);
    }
    if (bySecret.size() > 1) {
      differences.add(
          "a Pipeline has one secret for all its hashes, but these have different ones, or none: "
              + bySecret.values().stream()
                  .map(aliases -> String.join(" and ", aliases))
                  .collect(joining("; ")));
    }
    List<TransformConfig> ciphers =
        own.stream()
            .filter(transform -> transform.uses(Credential.KEYSET))
            .map(RunningTransform::config)
            .toList();
    if (ciphers.stream()
            .map(config -> requireNonNullElse(config.written(Credential.KEYSET), "").trim())
            .distinct()
            .count()
        > 1) {
      differences.add(
          "a Pipeline has one keyset, but these do not all have the same: "
              + ciphers.stream().map(TransformConfig::alias).collect(joining(", ")));
    }
    return differences;
  }

  private static boolean mayHide(Rule rule) {
    return !rule.step().hides().isEmpty()
        || rule.parts().stream().anyMatch(part -> part.is(RuleTrait.RECODES));
  }

  private static Map<String, @Nullable Object> step(
      TransformConfig config, Configuration configuration) {
    Map<String, @Nullable Object> step = new LinkedHashMap<>();
    step.put("type", config.simpleName());
    config
        .options()
        .forEach(
            (name, value) -> {
              Option.Form form = config.form(name);
              if (form == Option.Form.JSON && value.strip().matches("(?s)[\\[{].*")) {
                step.put(name, Document.json(value).editable());
              } else if (form != Option.Form.PASSWORD) {
                step.put(
                    name,
                    form == Option.Form.FILE && !value.isBlank()
                        ? configuration.file().locate(value).toString()
                        : value);
              }
            });
    return step;
  }

  /** The file that a Pipeline transform already has, complete in itself. */
  private static Map<?, ?> pipeline(
      TransformConfig config, Chain chain, List<String> notes, List<String> differences) {
    Configuration configuration = chain.configuration();
    List<String> common =
        config.options().keySet().stream()
            .filter(name -> !name.matches("pipeline(\\.file)?|secret|keyset(\\.secret)?"))
            .toList();
    if (!common.isEmpty()) {
      differences.add(
          config.title()
              + " sets "
              + String.join(", ", common)
              + ", which a file has no place for. Keep that on the transform");
    }
    String inline = config.options().getOrDefault("pipeline", "");
    Path file =
        inline.isBlank()
            ? configuration.file().locate(config.options().getOrDefault("pipeline.file", ""))
            : Path.of("inline");
    Document root =
        configuration.isPipelineFile()
            ? Document.jsonOrYaml(configuration.file().text())
            : inline.isBlank()
                ? UserFiles.parse(file, Document::jsonOrYaml)
                : Document.jsonOrYaml(inline);
    return new Inliner(chain, notes).inline(root.editable(), file.resolveSibling(""))
            instanceof Map<?, ?> parts
        ? parts
        : Map.of();
  }
}
