package io.rowsmith.workbench.config;

import io.rowsmith.option.Option;
import io.rowsmith.option.TransformType;
import io.rowsmith.pipeline.PipelineType;
import io.rowsmith.pipeline.TransformTypes;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One transform of a chain, or one predicate, as the configuration gives it.
 *
 * @param options as written, placeholders included, without those that the worker reads
 */
public record TransformConfig(
    String alias,
    String className,
    Map<String, String> options,
    @Nullable TransformConfig predicate,
    boolean negate) {
  public static final String ROWSMITH_PACKAGE = "io.rowsmith.transforms.";

  /** Null for a transform that is not Rowsmith's. Like a worker, it knows simple names too. */
  public @Nullable TransformType type() {
    return TransformTypes.ALL.stream()
        .filter(
            type ->
                className.equals(type.name()) || className.equals(ROWSMITH_PACKAGE + type.name()))
        .findFirst()
        .orElse(null);
  }

  public boolean isPipeline() {
    return type() == PipelineType.TYPE;
  }

  public String simpleName() {
    return className.substring(className.lastIndexOf('.') + 1);
  }

  /** Whether it is a Rowsmith transform that has this option. */
  public boolean takes(String option) {
    return form(option) != null;
  }

  public Option.@Nullable Form form(String option) {
    TransformType type = type();
    return type == null
        ? null
        : type.allOptions().stream()
            .filter(declared -> declared.name().equals(option))
            .map(Option::form)
            .findFirst()
            .orElse(null);
  }

  /** The name under which it has an option, which for a keyset is one of two. */
  public String spelling(String option) {
    return options.containsKey(option + ".secret") ? option + ".secret" : option;
  }

  /** A credential as it is written, or null if it is not. */
  public @Nullable String written(Credential credential) {
    return options.get(spelling(credential.option()));
  }

  TransformConfig with(String option, String value) {
    Map<String, String> changed = new LinkedHashMap<>(options);
    changed.put(spelling(option), value);
    return new TransformConfig(alias, className, changed, predicate, negate);
  }

  /** Such as {@code hash (HashColumns)}. */
  public String title() {
    return alias + " (" + simpleName() + ")";
  }
}
