package io.rowsmith.pipeline.editing;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.rowsmith.function.builtin.Functions;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.pipeline.PipelineKey;
import io.rowsmith.step.Conditions;
import io.rowsmith.step.Lookups;
import io.rowsmith.step.MappingEntry;
import io.rowsmith.step.StepTypes;
import io.rowsmith.type.TypeNames;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that can stand in a pipeline, from the declarations that the engine itself reads.
 *
 * @param top the settings at the top of the file
 * @param lookup the options of a named lookup
 * @param mappingTypes the transform behind each type of MapColumns' entries
 */
public record Catalog(
    List<TransformForm> transforms,
    List<OptionField> common,
    List<PipelineKey> keys,
    List<OptionField> top,
    List<OptionField> lookup,
    Map<String, String> mappingTypes,
    List<FilterOperator> operators,
    List<String> types,
    List<FunctionHint> functions) {

  public record TransformForm(String name, String summary, List<OptionField> options) {}

  /** An option that is no secret. What it holds is empty if its form says it all. */
  public record OptionField(
      String name,
      String form,
      @JsonProperty("default") @Nullable String defaultValue,
      boolean required,
      List<String> choices,
      String description,
      String holds) {}

  /** An operator of a condition, which takes {@code none}, {@code one} or a {@code list}. */
  public record FilterOperator(String name, String takes) {}

  public record FunctionHint(String name, String signature, String description) {}

  public static Catalog read() {
    return new Catalog(
        StepTypes.STEPS.stream()
            .map(type -> new TransformForm(type.name(), type.summary(), fields(type.options())))
            .toList(),
        fields(Common.ALL),
        PipelineKey.ALL,
        fields(PipelineKey.SETTINGS),
        fields(Lookups.OPTIONS),
        MappingEntry.TRANSFORMS,
        Conditions.OPERATORS.stream()
            .map(
                name ->
                    new FilterOperator(
                        name,
                        name.endsWith("null") ? "none" : name.endsWith("in") ? "list" : "one"))
            .toList(),
        TypeNames.suggestions(),
        Functions.CATEGORIES.stream()
            .flatMap(group -> group.functions().stream())
            .map(one -> new FunctionHint(one.name(), one.signature(), one.description()))
            .toList());
  }

  private static List<OptionField> fields(List<Option<?>> options) {
    return options.stream()
        .filter(option -> !option.isSecret())
        .map(
            option ->
                new OptionField(
                    option.name(),
                    option.form().name().toLowerCase(Locale.ROOT),
                    option.defaultValue(),
                    option.required(),
                    option.choices(),
                    option.description(),
                    option.holds()))
        .toList();
  }
}
