package io.rowsmith.step;

import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.function.Context;
import io.rowsmith.function.Notice;
import io.rowsmith.option.Common;
import io.rowsmith.option.ConvertingStep;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.Selection;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Exhibit;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.StepSettings;
import io.rowsmith.text.CodePoints;
import io.rowsmith.text.LetterCase;
import io.rowsmith.text.Normalization;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import io.rowsmith.type.WhiteSpace;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tidies text by a list of rules, and cuts it to a length. */
public record CleanseTextStep(
    Selection selection, List<Cleaning> rules, @Nullable Integer maxLength, StepSettings settings)
    implements ConvertingStep {
  public enum Cleaning {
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

  private static final Option<ColumnList> COLUMNS =
      Option.columns(
          Common.COLUMNS.name(),
          "The text columns to work on: names, `a.b` paths, globs such as `*_name`, or `type(string)`. By default, every top-level column of plain text that is not part of the key.");
  private static final Option<List<Cleaning>> RULES =
      Option.of(
              "rules",
              Option.Form.LIST,
              "What to do, in the order written: `trim`, `normalize_space`, `title_case`, `upper` and `lower` as the functions of those names, `empty_to_null`, `strip_control` (removes control characters other than tabs and line breaks) and `nfc` (Unicode's composed form).")
          .withDefault("trim")
          .readBy(CleanseTextStep::read);
  private static final Option<Integer> MAX_LENGTH =
      Option.integer(
          "max.length",
          1,
          Integer.MAX_VALUE,
          "The maximum length in code points, applied after the rules. Longer values are truncated, which is counted and logged.");

  static final StepType TYPE =
      new StepType(
          "CleanseText",
          "Trims and tidies text, by default in every text column outside the key.",
          List.of(COLUMNS, Common.TARGET, RULES, MAX_LENGTH),
          options ->
              new CleanseTextStep(
                  Selection.of(options),
                  options.get(RULES),
                  options.find(MAX_LENGTH),
                  options.settings(RULES, MAX_LENGTH)));

  @Override
  public String kind() {
    return "Cleanse";
  }

  @Override
  public Phrase onNull() {
    return Phrase.of(
        rules.contains(Cleaning.EMPTY_TO_NULL)
            ? "Stays NULL, and empty text becomes NULL"
            : "Stays NULL");
  }

  @Override
  public List<Exhibit> exhibits() {
    return List.of(
        new Exhibit.Cleansing(
            rules.stream().map(rule -> rule.name().toLowerCase(Locale.ROOT)).toList(), maxLength));
  }

  @Override
  public void bind(TableEditor editor) {
    editor.convert(selection.columns(), selection.target(), this::conversion);
  }

  private Conversion conversion(Type from) {
    if (from.kind() != Kind.STRING && from.kind() != Kind.ANY) {
      throw new BindFault(notText(from));
    }
    return Conversion.to(Type.STRING, this::cleanse)
        .nullable(rules.contains(Cleaning.EMPTY_TO_NULL));
  }

  private static List<Cleaning> read(OptionValue value) {
    return value.list(
        name -> {
          if (!NAMES.contains(name.toLowerCase(Locale.ROOT))) {
            throw new ConfigFault(
                "'"
                    + name
                    + "' is not one of "
                    + String.join(", ", NAMES)
                    + "."
                    + Suggestions.didYouMean(name, NAMES));
          }
          return Cleaning.valueOf(name.toUpperCase(Locale.ROOT));
        });
  }

  private @Nullable String cleanse(Object value, Context context) {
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
    return maxLength == null
        ? text
        : CodePoints.truncate(text, maxLength, () -> context.notice(Notice.TRUNCATED));
  }

  private static String notText(Type type) {
    return "only text can be cleansed, not "
        + type
        + ". Leave the column out of 'columns', or cast it to string first";
  }
}
