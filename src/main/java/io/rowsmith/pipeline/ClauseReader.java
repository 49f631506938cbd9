package io.rowsmith.pipeline;

import io.rowsmith.document.Document;
import io.rowsmith.error.Problems;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.OptionValue.OptionItem;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.step.FilterRowsStep;
import io.rowsmith.step.HashColumnsStep;
import io.rowsmith.step.StepTypes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one entry of {@code tables} into clauses, and goes on past any problem. */
final class ClauseReader {
  static final String COLUMNS = "columns";
  static final String REVIEWED = "reviewed";
  static final String SOURCE = "source";
  private static final List<Stage> TABLE_STAGES =
      Stream.of(Stage.values()).filter(stage -> stage.level != Stage.KeyLevel.COLUMN).toList();
  private static final List<Stage> COLUMN_STAGES = Stage.at(Stage.KeyLevel.COLUMN);
  static final List<String> TABLE_KEYS =
      Stream.concat(
              Stream.of(Stage.values())
                  .map(stage -> stage.level == Stage.KeyLevel.COLUMN ? COLUMNS : stage.key),
              Stream.of(REVIEWED))
          .distinct()
          .toList();
  static final List<String> COLUMN_KEYS =
      COLUMN_STAGES.stream()
          .flatMap(stage -> Stream.concat(Stream.of(stage.key), stage.siblings().stream()))
          .toList();

  private final List<Clause> clauses = new ArrayList<>();
  private final Problems problems;
  private final boolean keyed;

  /** The source of the item of {@code columns} that is being read. */
  private List<OptionItem> sources = List.of();

  private ClauseReader(Problems problems, boolean keyed) {
    this.problems = problems;
    this.keyed = keyed;
  }

  /** The clauses that could be read. Whether hashes are keyed decides their default algorithm. */
  static List<Clause> read(Document table, boolean keyed, Problems problems) {
    ClauseReader reader = new ClauseReader(problems, keyed);
    problems.check(() -> table.entries(TABLE_KEYS));
    Map<String, Document> keys = table.isObject() ? table.entries() : Map.of();
    reader.readAll(TABLE_STAGES, keys);
    Document columns = keys.get(COLUMNS);
    if (columns != null) {
      problems.check(() -> Problems.forEach(columns.items(), reader::column));
    }
    return reader.clauses;
  }

  /** The settings at the top of a file. */
  static List<Clause> readTop(Map<String, Document> keys, Problems problems) {
    ClauseReader reader = new ClauseReader(problems, false);
    reader.readAll(Stage.at(Stage.KeyLevel.TOP_OR_TABLE), keys);
    return reader.clauses;
  }

  private void readAll(List<Stage> stages, Map<String, Document> keys) {
    for (Stage stage : stages) {
      Document value = keys.get(stage.key);
      if (value != null) {
        problems.check(() -> read(stage, value, null, Map.of()));
      }
    }
  }

  private void column(Document column) {
    Map<String, Document> keys = column.entries(COLUMN_KEYS);
    Document source = column.required(SOURCE);
    sources =
        (source.isList() ? source.items() : List.of(source))
            .stream()
                .map(one -> new OptionItem(OptionValue.oneItem(one.text()), null, one.location()))
                .toList();
    if (sources.isEmpty()) {
      throw source.fault("name at least one column");
    }
    String name = sources.get(0).left();
    if (keys.size() == 1) {
      throw column.fault(
          "the entry for '"
              + name
              + "' has no rule, so the column would pass as it is. Add one such as 'drop: true' or 'hash: true', or remove the entry");
    }
    Document dest = keys.get(Stage.RENAME.key);
    if (sources.size() > 1) {
      Document drop = keys.get(Stage.DROP.key);
      if (dest == null && (drop == null || !drop.flag())) {
        throw source.fault(
            "a column with several names needs 'dest', so that the output has one, or 'drop: true'");
      }
      if (sources.stream().map(OptionItem::left).distinct().count() < sources.size()) {
        throw source.fault("a name is listed twice");
      }
      clauses.add(
          new Clause(
              Stage.SOURCE,
              Stage.SOURCE.type(),
              null,
              Map.of(SOURCE, OptionValue.of(sources)),
              source,
              List.of()));
    }
    int start = clauses.size();
    for (Stage stage : COLUMN_STAGES.subList(1, COLUMN_STAGES.size())) {
      Document value = keys.get(stage.key);
      Map<String, OptionValue> beside = new LinkedHashMap<>();
      for (String sibling : stage.siblings()) {
        Document given = keys.get(sibling);
        if (given != null && value == null) {
          problems.add(given.fault("'" + sibling + "' goes with '" + stage.key + "'"));
        } else if (given != null) {
          beside.put(sibling, OptionValue.of(given));
        }
      }
      if (value != null) {
        if (dest != null && stage.compareTo(Stage.RENAME) > 0) {
          problems.check(() -> read(stage, value, renamed(name, dest), beside));
        } else {
          sources.forEach(one -> problems.check(() -> read(stage, value, one.left(), beside)));
        }
      }
    }
    if (clauses.size() > start + sources.size() && clauses.get(start).stage() == Stage.DROP) {
      throw clauses
          .get(start)
          .place()
          .fault(
              "the column is dropped before its other rules could run. Keep 'drop' or the others; to keep a hash under another name, use 'hash' with 'dest'");
    }
  }

  /** The name that later stages know a column by. A nested column keeps its parent. */
  private static String renamed(String source, Document dest) {
    String text = OptionValue.oneItem(dest.text());
    return dest.locate(
        () -> {
          ColumnPath name = ColumnList.name(text);
          return OptionValue.spell(
              name.size() == 1
                  ? ColumnList.name(source).parent().child(name.segments().get(0))
                  : name);
        });
  }

  private void read(
      Stage stage, Document value, @Nullable String column, Map<String, OptionValue> beside) {
    switch (stage.notation) {
      case FLAG, OPTIONS -> {
        boolean hasOptions = stage.notation == Stage.ClauseNotation.OPTIONS && value.isObject();
        if (hasOptions || value.flag()) {
          add(stage, value, column, null, hasOptions ? options(stage, value) : beside);
        }
      }
      case VALUE -> {
        if (column == null) {
          add(stage, value, null, null, Map.of(stage.option, OptionValue.of(value)));
        } else {
          add(stage, value, column, OptionValue.oneItem(value.text()), beside);
        }
      }
      case LIST -> {
        List<OptionItem> items = value.locate(() -> OptionValue.of(value).items(Option.Form.LIST));
        // An empty list still says that the table's columns are listed.
        if (items.isEmpty()) {
          add(stage, value, null, null, Map.of());
        }
        items.forEach(
            item ->
                clauses.add(
                    new Clause(
                        stage,
                        stage.type(),
                        new OptionItem(
                            item.left(),
                            null,
                            item.location().line() > 0 ? item.location() : value.location()),
                        Map.of(),
                        value,
                        List.of())));
      }
      case SETTING ->
          add(
              stage,
              value,
              null,
              null,
              value.isObject()
                  ? options(stage, value)
                  : Map.of(stage.option, OptionValue.of(value)));
      case SWITCH -> {
        if (!value.isObject()
            && Stream.of(stage.on(), stage.off())
                .noneMatch(value.text().strip()::equalsIgnoreCase)) {
          throw value.fault(
              "expected "
                  + stage.on()
                  + ", "
                  + stage.off()
                  + " or the options of "
                  + stage.type().name());
        }
        add(stage, value, null, null, value.isObject() ? options(stage, value) : Map.of());
      }
      case CONDITIONS -> {
        if (!value.isNull() && !(value.isList() && value.items().isEmpty())) {
          OptionValue given = OptionValue.of(value);
          String option = given.isStructured() ? stage.option : FilterRowsStep.WHERE.name();
          add(stage, value, null, null, Map.of(option, given));
        }
      }
      case EXPRESSIONS ->
          Problems.forEach(
              value.entries().entrySet(),
              entry -> computed(stage, entry.getKey(), entry.getValue()));
      case STEPS -> Problems.forEach(value.items(), step -> step(stage, step));
    }
  }

  private void add(
      Stage stage,
      Document place,
      @Nullable String column,
      @Nullable String paired,
      Map<String, OptionValue> options) {
    OptionItem item = column == null ? null : new OptionItem(column, paired, place.location());
    Clause clause = new Clause(stage, stage.type(), item, options, place, sources);
    // Only one of a column's names exists, which a rule of its own checks.
    clauses.add(
        sources.size() > 1 && stage.compareTo(Stage.RENAME) <= 0
            ? clause.with(Common.MISSING_COLUMN.name(), OptionValue.of("ignore"))
            : clause);
  }

  private void computed(Stage stage, String name, Document expression) {
    String text = Objects.requireNonNullElse(expression.textOrNull(), "");
    expression.locate(() -> ColumnList.name(name));
    OptionItem assignment = new OptionItem(name, text, expression.location());
    add(stage, expression, null, null, Map.of(stage.option, OptionValue.of(List.of(assignment))));
  }

  /** Without those that spell a default out, since clauses merge when their options are equal. */
  private Map<String, OptionValue> options(Stage stage, Document object) {
    Map<String, OptionValue> options = OptionValue.byName(object);
    for (Option<?> option : stage.type().allOptions()) {
      boolean isOwn = !Common.ALL.contains(option);
      options.computeIfPresent(
          option.name(),
          (name, given) ->
              given.isNull() || (isOwn && given.text().equalsIgnoreCase(option.defaultValue()))
                  ? null
                  : given);
    }
    if (stage.level == Stage.KeyLevel.COLUMN && options.containsKey(stage.option)) {
      throw object
          .required(stage.option)
          .fault("'" + stage.option + "' has no place here: the entry's source is the column");
    }
    options.computeIfPresent(
        HashColumnsStep.ALGORITHM.name(),
        (name, given) ->
            keyed && given.text().equalsIgnoreCase(HashColumnsStep.KEYED_DEFAULT)
                ? null
                : OptionValue.of(given.text().toUpperCase(Locale.ROOT), given.location()));
    return options;
  }

  private void step(Stage stage, Document step) {
    Document type = step.required("type");
    String name = type.text();
    StepType transform = type.locate(() -> StepTypes.step(name));
    Map<String, OptionValue> options = OptionValue.byName(step);
    options.remove("type");
    for (String reserved : StepType.WORKERS_OWN) {
      if (options.remove(reserved) != null) {
        problems.add(
            Objects.requireNonNull(step.entries().get(reserved))
                .fault(
                    "'"
                        + reserved
                        + "' belongs to the worker and does nothing in a step. Choose tables with 'tables'"));
      }
    }
    clauses.add(new Clause(stage, transform, null, options, step, List.of()));
  }
}
