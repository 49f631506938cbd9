package io.rowsmith.pipeline;

import io.rowsmith.document.Document;
import io.rowsmith.error.Problems;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.OptionValue.OptionItem;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.step.FilterRowsStep;
import io.rowsmith.step.StepTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads one entry of {@code tables} into clauses, and goes on past any problem. */
final class ClauseReader {
  static final String COLUMNS = "columns";
  static final String REVIEWED = "reviewed";
  static final List<String> TABLE_KEYS =
      Stream.concat(
              Stream.of(Stage.values())
                  .map(stage -> stage.level == Stage.KeyLevel.COLUMN ? COLUMNS : stage.key),
              Stream.of(REVIEWED))
          .distinct()
          .toList();

  private final List<Clause> clauses = new ArrayList<>();
  private final Problems problems;

  private ClauseReader(Problems problems) {
    this.problems = problems;
  }

  /** The clauses that could be read. Whether hashes are keyed decides their default algorithm. */
  static List<Clause> read(Document table, boolean keyed, Problems problems) {
    ClauseReader reader = new ClauseReader(problems);
    problems.check(() -> table.entries(TABLE_KEYS));
    Map<String, Document> keys = table.isObject() ? table.entries() : Map.of();
    reader.readAll(Stage.at(Stage.KeyLevel.TABLE, Stage.KeyLevel.TOP_OR_TABLE), keys);
    Document columns = keys.get(COLUMNS);
    if (columns != null) {
      problems.check(
          () ->
              Problems.forEach(
                  columns.items(),
                  item -> reader.clauses.addAll(ColumnItem.read(item, keyed, problems))));
    }
    return reader.clauses;
  }

  /** The settings at the top of a file. */
  static List<Clause> readTop(Map<String, Document> keys, Problems problems) {
    ClauseReader reader = new ClauseReader(problems);
    reader.readAll(Stage.at(Stage.KeyLevel.TOP_OR_TABLE), keys);
    return reader.clauses;
  }

  private void readAll(List<Stage> stages, Map<String, Document> keys) {
    for (Stage stage : stages) {
      Document value = keys.get(stage.key);
      if (value != null) {
        problems.check(() -> read(stage, value));
      }
    }
  }

  private void read(Stage stage, Document value) {
    switch (stage.notation) {
      case VALUE -> add(stage, value, OptionValue.of(value));
      case LIST -> list(stage, value);
      case SETTING -> {
        if (value.isObject()) {
          clauses.add(Clause.alone(stage, value, stage.options(value)));
        } else {
          add(stage, value, OptionValue.of(value));
        }
      }
      case SWITCH -> clauses.add(Clause.alone(stage, value, switched(stage, value)));
      case CONDITIONS -> {
        if (!value.isNull() && !(value.isList() && value.items().isEmpty())) {
          OptionValue given = OptionValue.of(value);
          String option = given.isStructured() ? stage.option : FilterRowsStep.WHERE.name();
          clauses.add(Clause.alone(stage, value, Map.of(option, given)));
        }
      }
      case EXPRESSIONS ->
          Problems.forEach(
              value.entries().entrySet(),
              entry -> computed(stage, entry.getKey(), entry.getValue()));
      case STEPS -> Problems.forEach(value.items(), step -> step(stage, step));
      case FLAG, OPTIONS -> throw new IllegalStateException(stage.key + " is a key of a column");
    }
  }

  private void add(Stage stage, Document place, OptionValue mainOption) {
    clauses.add(Clause.alone(stage, place, Map.of(stage.option, mainOption)));
  }

  private void list(Stage stage, Document list) {
    List<OptionItem> items = list.locate(() -> OptionValue.of(list).items(Option.Form.LIST));
    // An empty list still says that the table's columns are listed.
    if (items.isEmpty()) {
      clauses.add(Clause.alone(stage, list, Map.of()));
    }
    for (OptionItem item : items) {
      OptionItem located =
          item.location().line() > 0 ? item : new OptionItem(item.left(), null, list.location());
      clauses.add(new Clause(stage, stage.type(), located, Map.of(), list, List.of()));
    }
  }

  private static Map<String, OptionValue> switched(Stage stage, Document value) {
    if (value.isObject()) {
      return stage.options(value);
    }
    if (Stream.of(stage.on(), stage.off()).noneMatch(value.text().strip()::equalsIgnoreCase)) {
      throw value.fault(
          "expected %s, %s or the options of %s"
              .formatted(stage.on(), stage.off(), stage.type().name()));
    }
    return Map.of();
  }

  private void computed(Stage stage, String name, Document expression) {
    String text = Objects.requireNonNullElse(expression.textOrNull(), "");
    expression.locate(() -> ColumnList.name(name));
    add(
        stage,
        expression,
        OptionValue.of(List.of(new OptionItem(name, text, expression.location()))));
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
