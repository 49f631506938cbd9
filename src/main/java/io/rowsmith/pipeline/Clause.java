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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one key of a pipeline file asks for, before it is merged with the other clauses for a table.
 *
 * @param item the column that it adds to its transform's list, or null if it is a rule by itself
 * @param options its transform's other options
 * @param sources the names that its item of {@code columns} gives for the column
 */
record Clause(
    Stage stage,
    StepType type,
    @Nullable OptionItem item,
    Map<String, OptionValue> options,
    Document place,
    List<OptionItem> sources) {
  /** Hashes and encryption run together. Those into a target go first, to read the raw source. */
  static final Comparator<Clause> ORDER =
      Comparator.comparing(Clause::turn)
          .thenComparing(Clause::concealsInPlace)
          .thenComparing(Clause::stage);

  String column() {
    return requireNonNull(item).left();
  }

  /** Equal for clauses that can be one rule, so that a column that two name is changed once. */
  record RuleGroup(Stage stage, List<Object> particulars) {}

  RuleGroup group() {
    if (item == null) {
      return new RuleGroup(stage, stage == Stage.UNLISTED ? List.of() : List.of(place));
    }
    // Both names of one column get the same new name, which one rule would refuse.
    boolean standsAlone = hasTarget() || (stage == Stage.RENAME && sources.size() > 1);
    return new RuleGroup(stage, List.of(optionTexts(), standsAlone ? column() : ""));
  }

  /** A clause that is a rule by itself. */
  static Clause alone(Stage stage, Document place, Map<String, OptionValue> options) {
    return new Clause(stage, stage.type(), null, options, place, List.of());
  }

  /** Whether it does without a setting that the table would otherwise have. */
  boolean isOff() {
    return stage.off() != null
        && !place.isObject()
        && !place.isList()
        && place.text().strip().equalsIgnoreCase(stage.off());
  }

  Clause with(String option, OptionValue value) {
    Map<String, OptionValue> more = new LinkedHashMap<>(options);
    more.put(option, value);
    return new Clause(stage, type, item, more, place, sources);
  }

  Map<String, String> optionTexts() {
    Map<String, String> texts = new HashMap<>();
    options.forEach((name, value) -> texts.put(name, value.text()));
    return texts;
  }

  /** The stage that it runs with. */
  Stage turn() {
    return stage == Stage.ENCRYPT ? Stage.HASH : stage;
  }

  boolean concealsInPlace() {
    return turn() == Stage.HASH && !hasTarget();
  }

  /** Whether it hashes or encrypts into another column, and leaves its source readable. */
  boolean concealsACopy() {
    OptionValue target = options.get(Common.TARGET.name());
    return turn() == Stage.HASH && target != null && !target.text().strip().equals(column());
  }

  boolean hidesByGlob() {
    return (stage == Stage.DROP || concealsInPlace()) && ColumnList.parse(column()).hasGlob();
  }

  /** Whether it selects columns by a glob or a type, and leaves their values readable. */
  boolean convertsByPattern() {
    return (stage == Stage.CAST || stage == Stage.FLATTEN)
        && ColumnList.parse(column()).named().isEmpty();
  }

  private boolean hasTarget() {
    return options.containsKey(Common.TARGET.name());
  }
}
