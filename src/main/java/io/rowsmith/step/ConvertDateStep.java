package io.rowsmith.step;

import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.option.Common;
import io.rowsmith.option.ConvertingStep;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.Selection;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.StepSettings;
import io.rowsmith.type.Type;
import io.rowsmith.type.date.DateConversion;
import io.rowsmith.type.date.DateFormat;
import io.rowsmith.type.date.DateReader;
import io.rowsmith.type.date.DateWriter;
import io.rowsmith.type.date.Zones;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts dates and times between formats, types and zones. */
public record ConvertDateStep(Selection selection, DateConversion dates, StepSettings settings)
    implements ConvertingStep {
  private static final Option<List<DateFormat>> FROM =
      Option.of(
              "from",
              Option.Form.JSON,
              "The format of text and plain numbers, or a JSON list of formats. If several fit a value, they must read it as the same date. A format is Python's `strptime` codes (`%d/%m/%Y`), a pattern of `YYYY YY MM M MMM MMMM DD D HH mm ss SSS Z`, `iso`, or one of `epoch_days`, `epoch_s`, `epoch_ms`, `epoch_us` and `epoch_ns`. Text is trimmed, and blank text becomes null. Columns of a date or time type need no format.")
          .withDefault("iso")
          .holding("date-format")
          .readBy(ConvertDateStep::formats);
  private static final Option<DateWriter> TO =
      Option.of(
              "to",
              Option.Form.TEXT,
              "A format, or one of the types `date`, `time`, `timestamp`, `timestamp[us]`, `timestamp[ns]` and `timestamptz`. Digits that are finer than the format or type are dropped.")
          .withDefault("iso")
          .holding("date-format")
          .parsedBy(DateWriter::parse);
  private static final Option<ZoneId> SOURCE_ZONE =
      Option.of(
              "source.zone",
              Option.Form.TEXT,
              "The zone in which times without a zone were recorded, such as `America/New_York` or `+05:30`. Without it they count as UTC, and `iso` writes them with no offset. A time in a daylight-saving gap or overlap takes the offset from before the change. Epoch counts and Connect's `Timestamp` are instants already.")
          .holding("zone")
          .parsedBy(Zones::parse);
  private static final Option<ZoneId> TARGET_ZONE =
      Option.of(
              "target.zone",
              Option.Form.TEXT,
              "The zone to which values are converted. Without it a value keeps its own offset, except that `timestamp[us]` and `timestamp[ns]` hold UTC. No zone shifts a plain date, an epoch count or the instant in a `timestamp`.")
          .holding("zone")
          .parsedBy(Zones::parse);

  static final StepType TYPE =
      new StepType(
          "ConvertDate",
          "Converts dates and times between formats, types and zones.",
          List.of(Common.COLUMNS, Common.TARGET, FROM, TO, SOURCE_ZONE, TARGET_ZONE),
          options ->
              new ConvertDateStep(
                  Selection.of(options),
                  new DateConversion(
                      new DateReader(options.get(FROM), true),
                      options.find(SOURCE_ZONE),
                      options.find(TARGET_ZONE),
                      options.get(TO)),
                  options.settings(FROM, TO, SOURCE_ZONE, TARGET_ZONE)));

  /** A format may itself start with a bracket, as {@code [%d/%b/%Y]} does. */
  private static List<DateFormat> formats(OptionValue value) {
    if (!value.isStructured() && !value.text().matches("(?s)\\[\\s*+[\"'\\]].*")) {
      return List.of(DateFormat.parse(value.text()));
    }
    List<DateFormat> formats =
        value.tree().items().stream().map(item -> DateFormat.parse(item.text())).toList();
    if (formats.isEmpty()) {
      throw new ConfigFault("the list is empty. Give at least one format, or leave the option out");
    }
    return formats;
  }

  @Override
  public String kind() {
    return "Date";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(RuleTrait.MAKES_TYPED_VALUES);
  }

  @Override
  public Phrase onNull() {
    return Phrase.of("Stays NULL, and blank text becomes NULL");
  }

  @Override
  public void bind(TableEditor editor) {
    editor.convert(
        selection.columns(), selection.target(), from -> conversion(from, editor.isKey()));
  }

  private Conversion conversion(Type input, boolean isKey) {
    Function<Object, @Nullable Object> code = dates.bind(input);
    Type type = dates.writer().type();
    if (!isKey) {
      return Conversion.to(type, (value, context) -> code.apply(value))
          .nullable(!input.isTemporal() && !input.isNumber());
    }
    return Conversion.to(
        type,
        (value, context) -> {
          Object result = code.apply(value);
          if (result == null) {
            throw new DataFault(
                "the text is blank, and a key column cannot become null. Correct the value, or write the result to another column");
          }
          return result;
        });
  }
}
