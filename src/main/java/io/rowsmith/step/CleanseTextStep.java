package io.rowsmith.step;

import io.rowsmith.bind.Conversion;
import io.rowsmith.bind.Step;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.function.Context;
import io.rowsmith.function.Notice;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionText;
import io.rowsmith.option.Options;
import io.rowsmith.option.Selection;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.text.CodePoints;
import io.rowsmith.text.LetterCase;
import io.rowsmith.text.Normalization;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import io.rowsmith.type.WhiteSpace;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tidies text by a list of rules, and cuts it to a length. */
final class CleanseTextStep {
  private enum Cleaning {
    TRIM,
    NORMALIZE_SPACE,
    EMPTY_TO_NULL,
    TITLE_CASE,
    UPPER,
    LOWER,
    STRIP_CONTROL,
    NFC;

    @Nullable String apply(String text) {
      return switch (this) {
        case TRIM -> WhiteSpace.trim(text);
        case NORMALIZE_SPACE -> Normalization.space(text);
        case EMPTY_TO_NULL -> text.isEmpty() ? null : text;
        case TITLE_CASE -> LetterCase.title(text);
        case UPPER -> LetterCase.upper(text);
        case LOWER -> LetterCase.lower(text);
        case STRIP_CONTROL -> Normalization.stripControl(text);
        case NFC -> Normalization.unicode(text, Normalizer.Form.NFC);
      };
    }
  }

  private static final List<String> NAMES =
      Arrays.stream(Cleaning.values()).map(rule -> rule.name().toLowerCase(Locale.ROOT)).toList();

  private static final Option COLUMNS =
      Option.of(
          Common.COLUMNS.name(),
          Option.Form.LIST,
          "The text columns to work on: names, `a.b` paths, globs such as `*_name`, or `type(string)`. By default, every top-level column of plain text that is not part of the key.");
  private static final Option RULES =
      Option.of(
              "rules",
              Option.Form.LIST,
              "What to do, in the order written: `trim`, `normalize_space`, `title_case`, `upper` and `lower` as the functions of those names, `empty_to_null`, `strip_control` (removes control characters other than tabs and line breaks) and `nfc` (Unicode's composed form).")
          .withDefault("trim");
  private static final Option MAX_LENGTH =
      Option.of(
          "max.length",
          Option.Form.INTEGER,
          "The most code points to keep, after the rules. Values that are cut are counted and logged.");

  static final StepType TYPE =
      new StepType(
          "CleanseText",
          "Trims and tidies text, by default in every text column outside the key.",
          List.of(COLUMNS, Common.TARGET, RULES, MAX_LENGTH),
          CleanseTextStep::create);

  private CleanseTextStep() {}

  private static Step create(Options options) {
    List<Cleaning> rules = options.parse(RULES, CleanseTextStep::rules);
    int maxLength =
        options.has(MAX_LENGTH)
            ? options.integer(MAX_LENGTH, 1, Integer.MAX_VALUE)
            : Integer.MAX_VALUE;
    Conversion conversion =
        Conversion.to(Type.STRING, (value, context) -> cleanse(value, rules, maxLength, context))
            .nullable(rules.contains(Cleaning.EMPTY_TO_NULL));
    return Selection.of(
            options,
            options.has(COLUMNS)
                ? options.parse(COLUMNS, ColumnList::parse)
                : ColumnList.PLAIN_TEXT)
        .convert(
            type -> {
              if (type.kind() != Kind.STRING && type.kind() != Kind.ANY) {
                throw new BindFault(notText(type));
              }
              return conversion;
            });
  }

  private static List<Cleaning> rules(String list) {
    List<Cleaning> rules = new ArrayList<>();
    for (String name : OptionText.list(list)) {
      if (!NAMES.contains(name.toLowerCase(Locale.ROOT))) {
        throw new ConfigFault(
            "'"
                + name
                + "' is not one of "
                + String.join(", ", NAMES)
                + "."
                + Suggestions.didYouMean(name, NAMES));
      }
      rules.add(Cleaning.valueOf(name.toUpperCase(Locale.ROOT)));
    }
    return rules;
  }

  private static @Nullable String cleanse(
      Object value, List<Cleaning> rules, int maxLength, Context context) {
    if (!(value instanceof String given)) {
      throw new DataFault(notText(Types.of(value)));
    }
    String text = given;
    for (Cleaning rule : rules) {
      text = rule.apply(text);
      if (text == null) {
        return null;
      }
    }
    return CodePoints.truncate(text, maxLength, () -> context.notice(Notice.TRUNCATED));
  }

  private static String notText(Type type) {
    return "only text can be cleansed, not "
        + type
        + ". Leave the column out of 'columns', or cast it to string first";
  }
}
