package io.rowsmith.pipeline;

import io.rowsmith.document.Document;
import io.rowsmith.error.Problems;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Common;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.OptionValue.OptionItem;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.step.HashColumnsStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One item of a table's {@code columns}.
 *
 * @param sources the names that its column may have
 * @param keyed whether hashes have a secret, which decides their default algorithm
 */
record ColumnItem(Map<String, Document> keys, List<OptionItem> sources, boolean keyed) {
  private static final List<Stage> STAGES = Stage.at(Stage.KeyLevel.COLUMN);
  static final List<String> KEYS =
      STAGES.stream()
          .flatMap(stage -> Stream.concat(Stream.of(stage.key), stage.siblings().stream()))
          .toList();

  /** The clauses that could be read. A fault of the item as a whole is thrown. */
  static List<Clause> read(Document column, boolean keyed, Problems problems) {
    Map<String, Document> keys = column.entries(KEYS);
    Document source = column.required(Stage.SOURCE.key);
    List<OptionItem> sources =
        (source.isList() ? source.items() : List.of(source))
            .stream()
                .map(one -> new OptionItem(OptionValue.oneItem(one.text()), null, one.location()))
                .toList();
    if (sources.isEmpty()) {
      throw source.fault("name at least one column");
    }
    if (keys.size() == 1) {
      throw column.fault(
          "the entry for '"
              + sources.get(0).left()
              + "' has no rule, so the column would pass as it is. Add one such as 'drop: true' or 'hash: true', or remove the entry");
    }
    ColumnItem item = new ColumnItem(keys, sources, keyed);
    List<Clause> clauses = new ArrayList<>();
    if (sources.size() > 1) {
      clauses.add(item.eitherName(source));
    }
    clauses.addAll(item.rules(problems));
    return clauses;
  }

  private Clause eitherName(Document source) {
    Document drop = keys.get(Stage.DROP.key);
    if (!keys.containsKey(Stage.RENAME.key) && (drop == null || !drop.flag())) {
      throw source.fault(
          "a column with several names needs 'dest', so that the output has one, or 'drop: true'");
    }
    if (sources.stream().map(OptionItem::left).distinct().count() < sources.size()) {
      throw source.fault("a name is listed twice");
    }
    return Clause.alone(Stage.SOURCE, source, Map.of(Stage.SOURCE.option, OptionValue.of(sources)));
  }

  private List<Clause> rules(Problems problems) {
    List<Clause> clauses = new ArrayList<>();
    Document dest = keys.get(Stage.RENAME.key);
    for (Stage stage : STAGES.subList(1, STAGES.size())) {
      Document value = keys.get(stage.key);
      Map<String, OptionValue> beside = siblings(stage, problems);
      if (value != null && dest != null && stage.compareTo(Stage.RENAME) > 0) {
        problems
            .read(() -> clause(stage, value, renamed(sources.get(0).left(), dest), beside))
            .ifPresent(clauses::add);
      } else if (value != null) {
        sources.forEach(
            one ->
                problems
                    .read(() -> clause(stage, value, one.left(), beside))
                    .ifPresent(clauses::add));
      }
    }
    if (clauses.size() > sources.size() && clauses.get(0).stage() == Stage.DROP) {
      Document drop = clauses.get(0).place();
      problems.add(
          drop.fault(
              "the column is dropped before its other rules could run. Keep 'drop' or the others; to keep a hash under another name, use 'hash' with 'dest'"));
    }
    return clauses;
  }

  private Map<String, OptionValue> siblings(Stage stage, Problems problems) {
    Map<String, OptionValue> beside = new LinkedHashMap<>();
    for (String sibling : stage.siblings()) {
      Document given = keys.get(sibling);
      if (given != null && !keys.containsKey(stage.key)) {
        problems.add(given.fault("'" + sibling + "' goes with '" + stage.key + "'"));
      } else if (given != null) {
        beside.put(sibling, OptionValue.of(given));
      }
    }
    return beside;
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

  /** Null for a key that is set to false. */
  private @Nullable Clause clause(
      Stage stage, Document value, String column, Map<String, OptionValue> beside) {
    boolean hasOptions = stage.notation == Stage.ClauseNotation.OPTIONS && value.isObject();
    String paired =
        stage.notation == Stage.ClauseNotation.VALUE ? OptionValue.oneItem(value.text()) : null;
    if (!hasOptions && paired == null && !value.flag()) {
      return null;
    }
    OptionItem item = new OptionItem(column, paired, value.location());
    Clause clause =
        new Clause(
            stage, stage.type(), item, hasOptions ? options(stage, value) : beside, value, sources);
    // Only one of a column's names exists, which a rule of its own checks.
    return sources.size() > 1 && stage.compareTo(Stage.RENAME) <= 0
        ? clause.with(Common.MISSING_COLUMN.name(), OptionValue.of("ignore"))
        : clause;
  }

  private Map<String, OptionValue> options(Stage stage, Document object) {
    Map<String, OptionValue> options = stage.options(object);
    if (options.containsKey(stage.option)) {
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
}
