package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.Context;
import io.rowsmith.function.Notice;
import io.rowsmith.option.Common;
import io.rowsmith.option.ConvertingStep;
import io.rowsmith.option.Option;
import io.rowsmith.option.Option.Form;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.Options;
import io.rowsmith.option.Selection;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.Exhibit;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.StepSettings;
import io.rowsmith.step.mapping.Mapping;
import io.rowsmith.step.mapping.MappingFile;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates codes through a lookup table. */
public record MapValuesStep(
    Selection selection,
    Mapping mapping,
    Type type,
    Unmatched unmatched,
    @Nullable Object fallback,
    @Nullable Object ifNull,
    @Nullable Path file,
    StepSettings settings)
    implements ConvertingStep {
  private static final Option<OptionValue> MAPPING =
      Option.of(
              "mapping",
              Form.JSON,
              "A JSON object from each value's canonical text to its result, such as `{\"A\": \"Active\"}`.")
          .holding("mapping")
          .readBy(value -> value);
  private static final Option<Path> MAPPING_FILE =
      Option.file(
          "mapping.file",
          "Instead of `mapping`: a JSON or CSV file of from/to pairs, on every worker. It is read when the task starts.");
  private static final Option<Object> DEFAULT =
      Option.of(
              "default",
              Form.VALUE,
              "The result for a value that is not in the mapping. Its uses are counted and logged.")
          .readWith(MapValuesStep::constant);
  private static final Option<String> UNMATCHED =
      Option.choice(
          "unmatched",
          List.of("fail", "keep"),
          "Without `default`, whether a value that is not in the mapping is a data error or is kept as it is.");
  private static final Option<Object> NULL_VALUE =
      Option.of(
              "null.value",
              Form.VALUE,
              "What NULL becomes. By default it stays NULL. Its uses are counted and logged.")
          .readWith(MapValuesStep::constant);
  private static final Option<Boolean> CASE_SENSITIVE =
      Option.flag("case.sensitive", "Whether letter case matters when values are matched.")
          .withDefault("true");
  private static final Option<Type> RESULT_TYPE =
      Option.type("result.type", "The type of the results.").withDefault("string");

  /** The options that a pipeline's named lookup can hold. */
  static final List<Option<?>> LOOKUP_OPTIONS =
      List.of(MAPPING, MAPPING_FILE, DEFAULT, UNMATCHED, NULL_VALUE, CASE_SENSITIVE, RESULT_TYPE);

  public static final StepType TYPE =
      new StepType(
          "MapValues",
          "Translates codes through a lookup table.",
          Stream.<Option<?>>concat(
                  Stream.of(Common.COLUMNS, Common.TARGET), LOOKUP_OPTIONS.stream())
              .toList(),
          MapValuesStep::create);

  private static Step create(Options options) {
    Type type = options.get(RESULT_TYPE);
    Mapping mapping = readMapping(options, type);
    boolean keep = options.is(UNMATCHED, "keep");
    boolean hasDefault = options.has(DEFAULT);
    if (keep && hasDefault) {
      throw options.fault(DEFAULT, "set it or unmatched=keep, not both");
    }
    return new MapValuesStep(
        Selection.of(options),
        mapping,
        type,
        keep ? Unmatched.KEEP : hasDefault ? Unmatched.DEFAULT : Unmatched.FAIL,
        options.find(DEFAULT),
        options.find(NULL_VALUE),
        options.find(MAPPING_FILE),
        options.settings(DEFAULT, UNMATCHED, NULL_VALUE, CASE_SENSITIVE, RESULT_TYPE));
  }

  /** What becomes of a value that is not in the mapping. */
  public enum Unmatched {
    FAIL,
    KEEP,
    DEFAULT
  }

  @Override
  public String kind() {
    return "Lookup";
  }

  @Override
  public Set<RuleTrait> traits() {
    return type.equals(Type.STRING)
        ? Set.of(RuleTrait.RECODES)
        : Set.of(RuleTrait.RECODES, RuleTrait.MAKES_TYPED_VALUES);
  }

  @Override
  public Phrase onNull() {
    return ifNull == null ? Phrase.of("Stays NULL") : Phrase.becomes(ifNull);
  }

  @Override
  public Phrase onUnlisted() {
    return switch (unmatched) {
      case FAIL -> Phrase.of("A bad value");
      case KEEP -> Phrase.of("Stays");
      case DEFAULT -> Phrase.becomes(fallback);
    };
  }

  @Override
  public List<Exhibit> exhibits() {
    return List.of(
        new Exhibit.LookupTable(
            mapping.written().toList().stream()
                .map(pair -> new Exhibit.CodePair(pair.from(), pair.to()))
                .toList(),
            mapping.caseSensitive(),
            file));
  }

  @Override
  public void bind(TableEditor editor) {
    editor.seek(selection.columns(), mapping.results().keySet());
    Conversion conversion = conversion();
    editor.convert(selection.columns(), selection.target(), from -> conversion);
  }

  private Conversion conversion() {
    // A value that is kept could meet a mapped one, unless every result is itself mapped away.
    boolean oneToOne =
        unmatched != Unmatched.DEFAULT
            && mapping.isOneToOne()
            && (unmatched != Unmatched.KEEP
                || (type.isText() && ifNull == null && mapping.isPermutation()))
            && (ifNull == null || !mapping.gives(ifNull));
    return Conversion.to(type, this::lookUp)
        .nullable(mapping.givesNull() || (unmatched == Unmatched.DEFAULT && fallback == null))
        .ifNull(ifNull)
        .oneToOne(oneToOne);
  }

  private @Nullable Object lookUp(Object value, Context context) {
    String key = mapping.key(Text.of(value));
    Object result = mapping.results().get(key);
    if (result != null || mapping.results().containsKey(key)) {
      return result;
    }
    if (unmatched == Unmatched.KEEP) {
      return Casts.exact(value, type);
    }
    if (unmatched == Unmatched.FAIL) {
      throw new DataFault(
          "the value is not in the mapping. Add it, or set 'default' or unmatched=keep");
    }
    context.notice(Notice.DEFAULTED);
    return fallback;
  }

  private static Mapping readMapping(Options options, Type type) {
    Object origin = options.get(options.oneOf(MAPPING, MAPPING_FILE));
    boolean caseSensitive = options.get(CASE_SENSITIVE);
    Function<OptionValue, Mapping.Entries> entries =
        value ->
            origin instanceof Path file
                ? MappingFile.read(value.text(), file.toString())
                : MappingFile.json(value.tree());
    Option<Mapping> mapping =
        MAPPING.readBy(value -> Mapping.of(entries.apply(value), caseSensitive, type));
    return options
        .shared()
        .once(
            Mapping.class,
            List.of(origin, caseSensitive, type),
            () -> options.getOrLoad(mapping, MAPPING_FILE));
  }

  private static @Nullable Object constant(OptionValue value, Options others) {
    return Mapping.result(value.text(), others.get(RESULT_TYPE));
  }
}
