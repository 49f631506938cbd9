package io.rowsmith.step;

import static java.util.Objects.requireNonNull;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.Option.Form;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.OptionValue.OptionItem;
import io.rowsmith.option.Options;
import io.rowsmith.option.Shared;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.MappedColumn;
import io.rowsmith.rule.Placement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * One entry of a list of mappings while it is read.
 *
 * @param written the column that its transform is to write: the source or else the target
 * @param args its transform's options, which the entry completes with that column
 */
public record MappingEntry(
    ColumnPath written, String target, Map<String, OptionValue> args, Location location) {
  /** The transform that holds such a list. */
  public static final String HOLDER = "MapColumns";

  public static final String ONE_TO_ONE = "one-to-one";
  public static final List<String> KEYS = List.of("source", "target", "type", "args");

  /** The transform that carries out each type of entry. */
  public static final Map<String, String> TRANSFORMS =
      new TreeMap<>(
          Map.of(
              ONE_TO_ONE,
              "RenameColumns",
              "boolean",
              "ToBoolean",
              "date",
              "ConvertDate",
              "value-mapping",
              "MapValues",
              "python",
              "RunPython",
              "hash",
              "HashColumns",
              "encrypt",
              "EncryptColumns",
              "decrypt",
              "DecryptColumns",
              "cast",
              "CastColumns",
              "expression",
              "ComputeColumns"));

  static MappedColumn read(Document item, Options outer, Shared shared) {
    Map<String, Document> fields = item.entries(KEYS);
    String type =
        fields.containsKey("type")
            ? item.required("type").text().toLowerCase(Locale.ROOT)
            : ONE_TO_ONE;
    String transform = TRANSFORMS.get(type);
    if (transform == null) {
      throw item.required("type")
          .fault(
              "'"
                  + type
                  + "' is not a type of mapping."
                  + Suggestions.didYouMean(type, TRANSFORMS.keySet()));
    }
    boolean sourceless =
        (type.equals("python") || type.equals("expression"))
            && (!fields.containsKey("source") || requireNonNull(fields.get("source")).isNull());
    ColumnPath source = sourceless ? null : name(item.required("source"));
    String target =
        (source == null || fields.containsKey("target") ? name(item.required("target")) : source)
            .toString();
    Document args = fields.get("args");
    MappingEntry entry =
        new MappingEntry(
            source == null ? ColumnPath.exactly(target) : source,
            target,
            args == null ? new LinkedHashMap<>() : OptionValue.byName(args),
            (args == null ? item : args).location());
    entry.aim(type);
    StepType step = StepTypes.step(transform);
    Options options =
        outer.inner(step, Lookups.expand(step, entry.args, shared), shared, entry.location);
    return new MappedColumn(
        source,
        target,
        step.rule(options).at(item.location(), new Placement.InMapping(type, target)));
  }

  private static ColumnPath name(Document name) {
    String text = name.text();
    return name.locate(() -> ColumnList.name(text));
  }

  private void aim(String type) {
    for (Option<?> reserved :
        List.of(Common.COLUMNS, Common.TARGET, Common.TABLES, RenameColumnsStep.RENAMES)) {
      OptionValue given = args.remove(reserved.name());
      if (given != null && !given.isNull()) {
        throw fault(
            reserved.name(),
            given.location(),
            "it has no place in 'args': the entry's source and target say where the rule applies");
      }
    }
    String column = OptionValue.spell(written);
    switch (type) {
      case ONE_TO_ONE ->
          put(RenameColumnsStep.RENAMES, List.of(new OptionItem(column, column, location)));
      case "python" -> args.put(Common.TARGET.name(), OptionValue.of(column, location));
      case "cast" -> {
        OptionValue given = take("type", CastColumnsStep.CASTS);
        List<OptionItem> casts = given.locate(() -> given.items(Form.PAIRS));
        OptionItem last = casts.isEmpty() ? null : casts.get(casts.size() - 1);
        List<String> sides = last == null ? List.of("") : last.sides();
        put(
            CastColumnsStep.CASTS,
            List.of(new OptionItem(column, sides.get(sides.size() - 1), given.location())));
      }
      case "expression" -> {
        boolean isShort = args.containsKey("expression");
        OptionValue given = take("expression", ComputeColumnsStep.EXPRESSIONS);
        put(
            ComputeColumnsStep.EXPRESSIONS,
            isShort || isBareExpression(given.text())
                ? List.of(new OptionItem(column, given.text().trim(), given.location()))
                : assignments(given));
      }
      default -> put(Common.COLUMNS, List.of(new OptionItem(column, null, location)));
    }
  }

  private void put(Option<?> option, List<OptionItem> items) {
    args.put(option.name(), OptionValue.of(items));
  }

  /** The short form of an argument, or else the transform's own option. */
  private OptionValue take(String shortForm, Option<?> option) {
    OptionValue given = args.remove(args.containsKey(shortForm) ? shortForm : option.name());
    if (given == null || given.isNull()) {
      throw fault(shortForm, location, "'args' needs it, or '" + option.name() + "'");
    }
    return given;
  }

  /** Whether the text starts with anything but a name and =, a comment, a list or an object. */
  private static boolean isBareExpression(String text) {
    return !text.matches("(?s)\\s*+(--|[\\[{]|(`[^`]*+`|[^\\s=`(<>!'\"])++\\s*+=).*");
  }

  /** Assignments of which one names the target, and a last that gives its value to the column. */
  private List<OptionItem> assignments(OptionValue given) {
    List<String> names =
        given.locate(() -> ComputeColumnsStep.read(given, expression -> {})).stream()
            .map(assignment -> assignment.target().toString())
            .toList();
    if (!names.contains(target) && !names.contains(written.toString())) {
      throw fault(
          ComputeColumnsStep.EXPRESSIONS.name(),
          given.location(),
          "none of them assigns '" + target + "'. For a bare expression, use 'expression'");
    }
    List<OptionItem> items = new ArrayList<>();
    for (OptionItem item : given.items(Form.ASSIGNMENTS)) {
      items.add(
          given.isStructured()
              ? item
              : new OptionItem(item.left(), item.right(), given.location()));
    }
    if (names.contains(target) && !target.equals(written.toString())) {
      items.add(
          new OptionItem(
              OptionValue.spell(written), OptionValue.spell(ColumnPath.exactly(target)), location));
    }
    return items;
  }

  private static ConfigFault fault(String option, Location where, String message) {
    return new ConfigFault(Location.inOption(option), message).within(where);
  }
}
