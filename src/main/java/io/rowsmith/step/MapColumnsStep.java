package io.rowsmith.step;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.Projection;
import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.document.Document;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.Assignment;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Common;
import io.rowsmith.option.DocumentOptions;
import io.rowsmith.option.Option;
import io.rowsmith.option.Option.Form;
import io.rowsmith.option.OptionException;
import io.rowsmith.option.OptionText;
import io.rowsmith.option.Options;
import io.rowsmith.option.Shared;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.MappedColumn;
import io.rowsmith.rule.Placement;
import io.rowsmith.rule.RuleTrait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Builds a new row from a list of mappings, each of which reads the input row. */
public record MapColumnsStep(List<MappedColumn> entries, boolean keepUnmapped) implements Step {
  private static final String ONE_TO_ONE = "one-to-one";
  public static final List<String> KEYS = List.of("source", "target", "type", "args");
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
              "cast",
              "CastColumns",
              "expression",
              "ComputeColumns"));

  private static final Option MAPPINGS =
      Option.of(
          "mappings",
          Form.JSON,
          "A JSON list of `{\"source\", \"target\", \"type\", \"args\"}`. The types are `"
              + String.join("`, `", TRANSFORMS.keySet())
              + "`, and `args` are the options of the matching transform.");
  private static final Option MAPPINGS_FILE =
      Option.of(
          "mappings.file",
          Form.FILE,
          "Instead of `mappings`: a JSON or YAML file that holds the list, on every worker.");
  private static final Option UNMAPPED =
      Option.choice(
          "unmapped",
          List.of("drop", "keep"),
          "What happens to the columns that are no entry's source.");

  static final StepType TYPE =
      new StepType(
          "MapColumns",
          "Builds each output row from a list of source-to-target mappings.",
          List.of(MAPPINGS, MAPPINGS_FILE, UNMAPPED, Common.SECRET),
          options ->
              new MapColumnsStep(
                  options.parseInlineOrFile(
                      MAPPINGS, MAPPINGS_FILE, text -> entries(Document.jsonOrYaml(text), options)),
                  options.is(UNMAPPED, "keep")));

  private static List<MappedColumn> entries(Document list, Options options) {
    Shared shared =
        options.has(MAPPINGS_FILE)
            ? options
                .shared()
                .inFile(options.path(MAPPINGS_FILE).resolveSibling(""), options.shared().lookups())
            : options.shared();
    Map<String, MappedColumn> entries = new LinkedHashMap<>();
    for (Document item : list.items()) {
      MappedColumn entry = entry(item, options, shared);
      MappedColumn rival = entries.put(entry.target(), entry);
      if (rival != null) {
        throw item.fault(
            origin(rival)
                + " and "
                + origin(entry)
                + " would both be named '"
                + entry.target()
                + "'. Give one another target");
      }
    }
    if (entries.isEmpty()) {
      throw list.fault("give at least one mapping");
    }
    return List.copyOf(entries.values());
  }

  private static String origin(MappedColumn entry) {
    return entry.source() == null ? "a computed column" : "'" + entry.source() + "'";
  }

  private static MappedColumn entry(Document item, Options options, Shared shared) {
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
    Document args = fields.getOrDefault("args", item);
    StepType step = StepTypes.step(transform);
    Map<String, String> own =
        fields.containsKey("args") ? DocumentOptions.of(args, step) : new HashMap<>();
    ColumnPath written = source == null ? ColumnPath.exactly(target) : source;

    return new MappedColumn(
        source,
        target,
        DocumentOptions.locate(
            args,
            () -> {
              aim(type, own, written, target);
              return step.rule(options.derive(step, own, shared, false))
                  .at(item.location(), new Placement.InMapping(type, target));
            }));
  }

  private static ColumnPath name(Document name) {
    String text = name.text();
    return name.locate(() -> ColumnList.name(text));
  }

  /** Completes an entry's options with the column that its transform is to write. */
  private static void aim(
      String type, Map<String, String> args, ColumnPath written, String target) {
    String column = OptionText.spell(written);
    for (String reserved :
        List.of(
            Common.COLUMNS.name(),
            Common.TARGET.name(),
            Common.TABLES.name(),
            RenameColumnsStep.RENAMES.name())) {
      if (args.containsKey(reserved)) {
        throw new OptionException(
            reserved,
            "it has no place in 'args': the entry's source and target say where the rule applies");
      }
    }
    switch (type) {
      case ONE_TO_ONE -> args.put(RenameColumnsStep.RENAMES.name(), column + ":" + column);
      case "python" -> args.put(Common.TARGET.name(), column);
      case "cast" -> {
        String given = take(args, "type", CastColumnsStep.CASTS);
        List<String> sides = ColumnList.split(OptionText.fromJson(Form.PAIRS, given), ':');
        args.put(CastColumnsStep.CASTS.name(), column + ":" + sides.get(sides.size() - 1));
      }
      case "expression" -> {
        boolean assigns = !args.containsKey("expression");
        String given =
            OptionText.fromJson(
                Form.ASSIGNMENTS, take(args, "expression", ComputeColumnsStep.EXPRESSIONS));
        args.put(
            ComputeColumnsStep.EXPRESSIONS.name(),
            assigns && !isBareExpression(given)
                ? lastAssignedTo(given, written, target)
                : OptionText.assignment(written, given));
      }
      default -> args.put(Common.COLUMNS.name(), column);
    }
  }

  /** Whether the text starts with anything but a name and =, or a comment. */
  private static boolean isBareExpression(String text) {
    return !text.matches("(?s)\\s*+(`[^`]*+`|[^\\s=`(<>!'\"])++\\s*+=.*")
        && !text.stripLeading().startsWith("--");
  }

  /** The short form of an argument, or else the transform's own option. */
  private static String take(Map<String, String> args, String shortForm, Option option) {
    String given = args.containsKey(shortForm) ? args.remove(shortForm) : args.get(option.name());
    if (given == null) {
      throw new OptionException(shortForm, "'args' needs it, or '" + option.name() + "'");
    }
    return given;
  }

  /** Has assignments, of which one names the target, leave its value in the written column. */
  private static String lastAssignedTo(String assignments, ColumnPath written, String target) {
    List<Assignment> parsed = Assignment.parseAll(assignments);
    Set<String> names =
        parsed.stream()
            .map(assignment -> assignment.target().toString())
            .collect(Collectors.toSet());
    if (!names.contains(target) && !names.contains(written.toString())) {
      throw new OptionException(
          ComputeColumnsStep.EXPRESSIONS,
          "none of them assigns '" + target + "'. For a bare expression, use 'expression'");
    }
    if (!names.contains(target) || target.equals(written.toString())) {
      return assignments;
    }
    return parsed.stream()
            .map(
                assignment ->
                    OptionText.assignment(assignment.target(), assignment.value().text()) + "\n;")
            .collect(Collectors.joining())
        + OptionText.assignment(written, OptionText.spell(ColumnPath.exactly(target)));
  }

  @Override
  public String kind() {
    return "Map";
  }

  @Override
  public Set<RuleTrait> traits() {
    return keepUnmapped
        ? Set.of(RuleTrait.MAKES_TYPED_VALUES)
        : Set.of(RuleTrait.MAKES_TYPED_VALUES, RuleTrait.DROPS_OTHERS);
  }

  @Override
  public void bind(TableEditor binder) {
    Projection projection = binder.project();
    for (MappedColumn entry : entries) {
      if (entry.source() == null) {
        projection.compute(entry.target(), entry.rule());
      } else {
        projection.map(entry.source(), entry.target(), entry.rule());
      }
    }
    projection.finish(keepUnmapped);
  }

  @Override
  public ColumnList hides() {
    List<ColumnPath> hidden = new ArrayList<>();
    List<ColumnPath> shown = new ArrayList<>();
    for (MappedColumn entry : entries) {
      if (entry.source() != null) {
        (entry.rule().step().hides().isEmpty() ? shown : hidden).add(entry.source());
      }
    }
    List<ColumnList.Selector> selectors = new ArrayList<>(ColumnList.of(hidden).selectors());
    if (!keepUnmapped) {
      selectors.addAll(ColumnList.of(shown).others().selectors());
    }
    return new ColumnList(List.copyOf(selectors));
  }

  @Override
  public void close() {
    entries.forEach(entry -> Step.of(entry.rule()).close());
  }
}
