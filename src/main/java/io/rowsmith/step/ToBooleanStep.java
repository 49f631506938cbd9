package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.option.Common;
import io.rowsmith.option.ConvertingStep;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.Options;
import io.rowsmith.option.Selection;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.StepSettings;
import io.rowsmith.type.Bits;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import io.rowsmith.type.WhiteSpace;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns codes such as Y and N into booleans. */
public record ToBooleanStep(
    Selection selection,
    Set<String> truthy,
    @Nullable Set<String> falsy,
    @Nullable Boolean ifNull,
    StepSettings settings)
    implements ConvertingStep {
  private static final Option<Set<String>> TRUTHY =
      Option.of(
              "truthy",
              Option.Form.JSON,
              "A JSON list of the values that mean true, in lower case, such as `[\"y\", \"yes\", \"1\"]`. A value's text is trimmed and lower-cased before it is compared.")
          .mandatory()
          .holding("values")
          .readBy(ToBooleanStep::read);
  private static final Option<Set<String>> FALSY =
      Option.of(
              "falsy",
              Option.Form.JSON,
              "A JSON list of the values that mean false. With it, any other value is a data error; without it, any other value is false.")
          .holding("values")
          .readBy(ToBooleanStep::read);
  private static final Option<Boolean> NULL_VALUE =
      Option.of("null.value", Option.Form.BOOLEAN, "What NULL becomes. By default it stays NULL.")
          .parsedBy(Boolean::valueOf);

  static final StepType TYPE =
      new StepType(
          "ToBoolean",
          "Turns codes such as `Y` and `N` into booleans.",
          List.of(Common.COLUMNS, Common.TARGET, TRUTHY, FALSY, NULL_VALUE),
          ToBooleanStep::create);

  private static Step create(Options options) {
    Set<String> truthy = options.get(TRUTHY);
    Set<String> falsy = options.find(FALSY);
    for (String entry : truthy) {
      if (falsy != null && falsy.contains(entry)) {
        throw options.fault(FALSY, "'" + entry + "' is in 'truthy' as well. Remove it from one");
      }
    }
    Boolean ifNull = options.find(NULL_VALUE);
    return new ToBooleanStep(
        Selection.of(options), truthy, falsy, ifNull, options.settings(TRUTHY, FALSY, NULL_VALUE));
  }

  @Override
  public String kind() {
    return "Boolean";
  }

  @Override
  public Phrase onNull() {
    return ifNull == null ? Phrase.of("Stays NULL") : Phrase.becomes(ifNull);
  }

  @Override
  public Phrase onUnlisted() {
    return falsy == null ? Phrase.becomes(false) : Phrase.of("A bad value");
  }

  @Override
  public void bind(TableEditor editor) {
    editor.seek(selection.columns(), truthy);
    editor.convert(selection.columns(), selection.target(), this::conversion);
  }

  private Conversion conversion(Type from) {
    boolean bits = from.equals(Type.BITS);
    return Conversion.to(
            Type.BOOLEAN, (value, context) -> lookUp(bits ? Bits.number(value) : value))
        .ifNull(ifNull);
  }

  private boolean lookUp(Object value) {
    if (value instanceof Boolean flag) {
      return flag;
    }
    String text = WhiteSpace.trim(Text.of(value)).toLowerCase(Locale.ROOT);
    boolean isTrue = truthy.contains(text);
    if (!isTrue && falsy != null && !falsy.contains(text)) {
      throw new DataFault("the value is in neither 'truthy' nor 'falsy'. Add it to one of them");
    }
    return isTrue;
  }

  private static Set<String> read(OptionValue list) {
    if (list.isStructured() ? !list.tree().isList() : !list.text().startsWith("[")) {
      throw new ConfigFault("it must be a JSON list, such as [\"y\", \"yes\"]");
    }
    Set<String> entries = new HashSet<>();
    for (Document item : list.tree().items()) {
      String lower = item.text().toLowerCase(Locale.ROOT);
      if (!lower.equals(item.text())) {
        throw new ConfigFault(
            "'"
                + item.text()
                + "' could never match, because values are lower-cased first. Write '"
                + lower
                + "'");
      }
      entries.add(WhiteSpace.trim(lower));
    }
    return entries;
  }
}
