package io.rowsmith.pipeline;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.Program;
import io.rowsmith.document.Document;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Common;
import io.rowsmith.option.DocumentOptions;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionText;
import io.rowsmith.option.Options;
import io.rowsmith.option.Shared;
import io.rowsmith.option.StepType;
import io.rowsmith.pipeline.PipelineStage.Stage;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Placement;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.step.CastColumnsStep;
import io.rowsmith.step.ComputeColumnsStep;
import io.rowsmith.step.Conditions;
import io.rowsmith.step.FilterRowsStep;
import io.rowsmith.step.FlattenJsonStep;
import io.rowsmith.step.HashColumnsStep;
import io.rowsmith.step.MapValuesStep;
import io.rowsmith.step.StepTypes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a pipeline file, and checks each rule of it where it stands. */
final class PipelineFile {
  static final List<String> TOP_KEYS =
      List.of("$schema", "unlisted.tables", "keyed.hashes", "lookups", "tables");
  static final List<String> TABLE_KEYS = List.of("filters", "columns", "computed", "steps");
  static final List<String> COLUMN_KEYS =
      List.of("source", "drop", "hash", "cast", "narrowing", "dest", "flatten");
  static final List<String> UNLISTED = List.of("pass", "drop", "fail");

  /**
   * One entry of {@code tables}.
   *
   * @param staged the rules that its stages alone would give, by {@link PipelineStage#group}
   */
  record Table(
      String name,
      TableGlobs globs,
      List<PipelineStage> stages,
      Map<Object, Rule> staged,
      List<Rule> steps) {
    /** Its rules as they were written, before any other entry's are merged in. */
    List<Rule> rules() {
      return Stream.concat(staged.values().stream(), steps.stream()).toList();
    }
  }

  private final Options defaults;
  private final Shared shared;

  private PipelineFile(Options defaults, Shared shared) {
    this.defaults = defaults;
    this.shared = shared;
  }

  /** Throws a {@link ConfigFault} with the path and line of what is wrong. */
  static Program read(Document root, Options defaults, Path folder) {
    Map<String, Document> parts = root.entries(TOP_KEYS);
    Document keyed = parts.get("keyed.hashes");
    if (keyed != null && keyed.flag() && !defaults.has(Common.SECRET)) {
      throw keyed.fault("this file's hashes must be keyed. Set 'secret' on the transform");
    }
    Map<String, Document> lookups =
        parts.containsKey("lookups") ? requireNonNull(parts.get("lookups")).entries() : Map.of();
    Map<String, Map<String, String>> lookupOptions = new HashMap<>();
    lookups.forEach(
        (name, lookup) -> {
          lookup.entries(MapValuesStep.LOOKUP_OPTIONS.stream().map(Option::name).toList());
          lookupOptions.put(name, DocumentOptions.of(lookup));
        });
    PipelineFile file = new PipelineFile(defaults, defaults.shared().inFile(folder, lookupOptions));
    lookups.forEach(
        (name, lookup) ->
            file.step(
                MapValuesStep.TYPE,
                Map.of(Shared.LOOKUP, name, Common.COLUMNS.name(), "*"),
                lookup));
    List<Table> tables = new ArrayList<>();
    if (parts.containsKey("tables")) {
      requireNonNull(parts.get("tables"))
          .entries()
          .forEach((globs, table) -> tables.add(file.table(globs, table)));
    }
    Document unlisted = parts.get("unlisted.tables");
    if (unlisted != null && !UNLISTED.contains(unlisted.text().toLowerCase(Locale.ROOT))) {
      throw unlisted.fault("expected one of " + String.join(", ", UNLISTED));
    }
    return new PipelineProgram(
        tables,
        unlisted == null ? UNLISTED.get(0) : unlisted.text().toLowerCase(Locale.ROOT),
        defaults,
        file.shared);
  }

  private Table table(String globs, Document table) {
    List<PipelineStage> stages = new ArrayList<>();
    List<Rule> steps = new ArrayList<>();
    table
        .entries(TABLE_KEYS)
        .forEach(
            (part, value) -> {
              switch (part) {
                case "filters" -> filters(value, stages);
                case "columns" -> value.items().forEach(column -> column(column, stages));
                case "computed" ->
                    value
                        .entries()
                        .forEach(
                            (name, expression) -> {
                              String text = expression.textOrNull();
                              String assignment =
                                  expression.locate(
                                      () -> OptionText.assignment(ColumnList.name(name), text));
                              stages.add(
                                  new PipelineStage(
                                      Stage.COMPUTED,
                                      "",
                                      Map.of(ComputeColumnsStep.EXPRESSIONS.name(), assignment),
                                      expression));
                            });
                default -> value.items().forEach(step -> steps.add(step(step)));
              }
            });
    stages.forEach(
        stage ->
            DocumentOptions.locate(
                stage.place(), () -> PipelineStage.rule(List.of(stage), defaults, shared)));
    Map<Object, Rule> staged = PipelineProgram.merge(stages, defaults, shared);
    return new Table(globs, table.locate(() -> Common.tables(globs)), stages, staged, steps);
  }

  /** A list of conditions, or the text of a {@code where} expression. */
  private void filters(Document filters, List<PipelineStage> stages) {
    if (filters.isNull() || (filters.isList() && filters.items().isEmpty())) {
      return;
    }
    if (filters.isList() || filters.isObject()) {
      // Read here first, where each condition still knows its line.
      Conditions.parse(filters, defaults.environment());
    }
    Map<String, String> options =
        filters.isList()
            ? Map.of(FilterRowsStep.CONDITIONS.name(), filters.toJson())
            : Map.of(FilterRowsStep.WHERE.name(), filters.text());
    stages.add(new PipelineStage(Stage.FILTER, "", options, filters));
  }

  private void column(Document column, List<PipelineStage> stages) {
    Map<String, Document> keys = column.entries(COLUMN_KEYS);
    String source = OptionText.listItem(column.required("source").text());
    if (keys.size() == 1) {
      throw column.fault(
          "the entry for '"
              + source
              + "' has no rule, so the column would pass as it is. Add one such as 'drop: true' or 'hash: true', or remove the entry");
    }
    Document dest = keys.get("dest");
    int start = stages.size();
    Document hash = keys.get("hash");
    if (hash != null && (hash.isObject() || hash.flag())) {
      stages.add(
          new PipelineStage(Stage.HASH, source, stageOptions(hash, HashColumnsStep.TYPE), hash));
    }
    Document cast = keys.get("cast");
    Document narrowing = keys.get("narrowing");
    if (cast != null) {
      stages.add(
          new PipelineStage(
              Stage.CAST,
              source + ":" + cast.text(),
              narrowing == null
                  ? Map.of()
                  : Map.of(CastColumnsStep.NARROWING.name(), narrowing.text()),
              cast));
    } else if (narrowing != null) {
      throw narrowing.fault("'narrowing' goes with 'cast'");
    }
    if (dest != null) {
      stages.add(
          new PipelineStage(
              Stage.RENAME, source + ":" + OptionText.listItem(dest.text()), Map.of(), dest));
    }
    Document flatten = keys.get("flatten");
    if (flatten != null && (flatten.isObject() || flatten.flag())) {
      stages.add(
          new PipelineStage(
              Stage.FLATTEN,
              dest == null ? source : renamed(source, dest),
              stageOptions(flatten, FlattenJsonStep.TYPE),
              flatten));
    }
    Document drop = keys.get("drop");
    if (drop != null && drop.flag()) {
      if (stages.size() > start) {
        throw drop.fault(
            "the column is dropped before its other rules could run. Keep 'drop' or the others; to keep a hash under another name, use 'hash' with 'dest'");
      }
      stages.add(new PipelineStage(Stage.DROP, source, Map.of(), drop));
    }
  }

  /** Flattening comes after renaming, and a nested column keeps its parent. */
  private static String renamed(String source, Document dest) {
    String text = dest.text();
    return dest.locate(
        () -> {
          List<String> parts = new ArrayList<>(ColumnList.name(source).parts());
          List<String> name = ColumnList.name(OptionText.listItem(text)).parts();
          parts.set(parts.size() - 1, name.get(0));
          return OptionText.spell(new ColumnPath(name.size() == 1 ? parts : name));
        });
  }

  private Map<String, String> stageOptions(Document value, StepType type) {
    Map<String, String> options = value.isObject() ? DocumentOptions.of(value, type) : Map.of();
    if (options.containsKey(Common.COLUMNS.name())) {
      throw value
          .required(Common.COLUMNS.name())
          .fault("'columns' has no place here: the entry's source is the column");
    }
    // Entries are merged when their options are equal, whether or not they spell a default out.
    Map<String, String> own = new LinkedHashMap<>(options);
    for (Option option : type.options()) {
      own.computeIfPresent(
          option.name(),
          (name, given) -> given.equalsIgnoreCase(option.defaultValue()) ? null : given);
    }
    own.computeIfPresent(
        HashColumnsStep.ALGORITHM.name(),
        (name, given) ->
            defaults.has(Common.SECRET) && given.equalsIgnoreCase(HashColumnsStep.KEYED_DEFAULT)
                ? null
                : given.toUpperCase(Locale.ROOT));
    return own;
  }

  private Rule step(Document step) {
    Document type = step.required("type");
    String name = type.text();
    StepType transform = type.locate(() -> StepTypes.step(name));
    Map<String, String> options = DocumentOptions.of(step, transform);
    options.remove("type");
    for (String reserved : List.of("predicate", "negate", "plugin.version")) {
      if (options.containsKey(reserved)) {
        throw step.required(reserved)
            .fault(
                "'"
                    + reserved
                    + "' belongs to the worker and does nothing in a step. Choose tables with 'tables'");
      }
    }
    return step(transform, options, step);
  }

  private Rule step(StepType type, Map<String, String> options, Document place) {
    return DocumentOptions.locate(
        place,
        () ->
            type.rule(defaults.derive(type, options, shared, true))
                .at(place.location(), new Placement.InPipeline(0, false)));
  }
}
