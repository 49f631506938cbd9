package io.rowsmith.step;

import io.rowsmith.bind.Conversion;
import io.rowsmith.bind.Step;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.Notice;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.Option.Form;
import io.rowsmith.option.OptionException;
import io.rowsmith.option.Options;
import io.rowsmith.option.Selection;
import io.rowsmith.option.StepType;
import io.rowsmith.step.mapping.Mapping;
import io.rowsmith.step.mapping.MappingFile;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import io.rowsmith.type.TypeNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates codes through a lookup table. */
public final class MapValuesStep {
  private static final Option MAPPING =
      Option.of(
          "mapping",
          Form.JSON,
          "A JSON object from each value's canonical text to its result, such as `{\"A\": \"Active\"}`.");
  private static final Option MAPPING_FILE =
      Option.of(
          "mapping.file",
          Form.FILE,
          "Instead of `mapping`: a JSON or CSV file of from/to pairs, on every worker. It is read when the task starts.");
  private static final Option DEFAULT =
      Option.of(
          "default",
          Form.VALUE,
          "The result for a value that is not in the mapping. Its uses are counted and logged.");
  private static final Option UNMATCHED =
      Option.choice(
          "unmatched",
          List.of("fail", "keep"),
          "Without `default`, whether a value that is not in the mapping is a data error or stays.");
  private static final Option NULL_VALUE =
      Option.of(
          "null.value",
          Form.VALUE,
          "What NULL becomes. By default it stays NULL. Its uses are counted and logged.");
  private static final Option CASE_SENSITIVE =
      Option.of(
              "case.sensitive",
              Form.BOOLEAN,
              "Whether letter case matters when values are matched.")
          .withDefault("true");
  private static final Option RESULT_TYPE =
      Option.of("result.type", Form.TEXT, "The type of the results.").withDefault("string");

  /** The options that a pipeline's named lookup can hold. */
  public static final List<Option> LOOKUP_OPTIONS =
      List.of(MAPPING, MAPPING_FILE, DEFAULT, UNMATCHED, NULL_VALUE, CASE_SENSITIVE, RESULT_TYPE);

  public static final StepType TYPE =
      new StepType(
          "MapValues",
          "Translates codes through a lookup table.",
          Stream.concat(Stream.of(Common.COLUMNS, Common.TARGET), LOOKUP_OPTIONS.stream()).toList(),
          MapValuesStep::create);

  private MapValuesStep() {}

  private static Step create(Options options) {
    Type type = options.parse(RESULT_TYPE, TypeNames::parse);
    Mapping mapping = mapping(options, type);
    boolean keep = options.is(UNMATCHED, "keep");
    boolean hasDefault = options.has(DEFAULT);
    if (keep && hasDefault) {
      throw new OptionException(DEFAULT, "set it or unmatched=keep, not both");
    }
    Object fallback = constant(options, DEFAULT, type);
    Object ifNull = constant(options, NULL_VALUE, type);
    Map<String, @Nullable Object> results = mapping.results();
    Conversion conversion =
        Conversion.to(
                type,
                (value, context) -> {
                  String key = mapping.key(Text.of(value));
                  Object result = results.get(key);
                  if (result != null || results.containsKey(key)) {
                    return result;
                  }
                  if (keep) {
                    return Casts.exact(value, type);
                  }
                  if (!hasDefault) {
                    throw new DataFault(
                        "the value is not in the mapping. Add it, or set 'default' or unmatched=keep");
                  }
                  context.notice(Notice.DEFAULTED);
                  return fallback;
                })
            .nullable(mapping.givesNull() || (hasDefault && fallback == null))
            .ifNull(ifNull)
            // A value that is kept could meet a mapped one, unless every result is itself mapped
            // away.
            .oneToOne(
                !hasDefault
                    && mapping.isOneToOne()
                    && (!keep || (type.isText() && ifNull == null && mapping.isPermutation()))
                    && (ifNull == null || !mapping.gives(ifNull)));
    return Selection.of(options).lookUp(results.keySet(), from -> conversion);
  }

  private static Mapping mapping(Options options, Type type) {
    Option source = options.oneOf(MAPPING, MAPPING_FILE);
    boolean caseSensitive = options.flag(CASE_SENSITIVE);
    return options
        .shared()
        .mappings()
        .computeIfAbsent(
            List.of(source, options.text(source), caseSensitive, type),
            key ->
                options.parseInlineOrFile(
                    MAPPING,
                    MAPPING_FILE,
                    text ->
                        Mapping.of(
                            source.equals(MAPPING)
                                ? MappingFile.json(text)
                                : MappingFile.read(text, options.text(source)),
                            caseSensitive,
                            type)));
  }

  private static @Nullable Object constant(Options options, Option option, Type type) {
    return options.has(option)
        ? options
            .parse(option, text -> Optional.ofNullable(Mapping.result(text, type)))
            .orElse(null)
        : null;
  }
}
