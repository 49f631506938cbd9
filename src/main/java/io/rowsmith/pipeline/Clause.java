package io.rowsmith.pipeline;

import static java.util.Objects.requireNonNull;

import io.rowsmith.document.Document;
import io.rowsmith.option.Common;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.OptionValue.OptionItem;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one key of a pipeline file asks for, before it is merged with the other clauses for a table.
 *
 * @param item the column that it adds to its transform's list, or null if it is a rule by itself
 * @param options its transform's other options
 */
record Clause(
    Stage stage,
    StepType type,
    @Nullable OptionItem item,
    Map<String, OptionValue> options,
    Document place) {
  /** Hashes and encryption run together. Those into a target go first, to read the raw source. */
  static final Comparator<Clause> ORDER =
      Comparator.comparing(Clause::turn)
          .thenComparing(Clause::concealsInPlace)
          .thenComparing(Clause::stage);

  String column() {
    return requireNonNull(item).left();
  }

  /** Equal for clauses that can be one rule, so that a column that two name is changed once. */
  Object group() {
    return item == null ? this : List.of(stage, optionTexts(), hasTarget() ? column() : "");
  }

  Map<String, String> optionTexts() {
    Map<String, String> texts = new HashMap<>();
    options.forEach((name, value) -> texts.put(name, value.text()));
    return texts;
  }

  boolean followsFlatten() {
    return stage.compareTo(Stage.FLATTEN) > 0;
  }

  /** The stage that it runs with. */
  Stage turn() {
    return stage == Stage.ENCRYPT ? Stage.HASH : stage;
  }

  boolean concealsInPlace() {
    return turn() == Stage.HASH && !hasTarget();
  }

  boolean hidesByGlob() {
    return (stage == Stage.DROP || concealsInPlace()) && ColumnList.parse(column()).hasGlob();
  }

  private boolean hasTarget() {
    return options.containsKey(Common.TARGET.name());
  }
}
