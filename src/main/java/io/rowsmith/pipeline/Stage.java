package io.rowsmith.pipeline;

import io.rowsmith.option.StepType;
import io.rowsmith.step.StepTypes;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a pipeline file that give rules, in the order in which their rules run. The reader
 * and the JSON Schema both follow this table, so a new key is a new row.
 */
enum Stage {
  FILTER(
      KeyLevel.TABLE,
      "filters",
      ClauseNotation.CONDITIONS,
      "FilterRows",
      "conditions",
      "The rows to keep: a list of conditions, or a `where` expression."),
  DROP(
      KeyLevel.COLUMN,
      "drop",
      ClauseNotation.FLAG,
      "DropColumns",
      "columns",
      "Whether to drop it."),
  HASH(
      KeyLevel.COLUMN,
      "hash",
      ClauseNotation.OPTIONS,
      "HashColumns",
      "columns",
      "`true`, or the options of HashColumns."),
  ENCRYPT(
      KeyLevel.COLUMN,
      "encrypt",
      ClauseNotation.OPTIONS,
      "EncryptColumns",
      "columns",
      "`true`, or the options of EncryptColumns."),
  CAST(
      KeyLevel.COLUMN,
      "cast",
      ClauseNotation.VALUE,
      "CastColumns",
      "casts",
      "The type to cast it to, such as `int64` or `decimal(18,2)`.",
      "narrowing"),
  RENAME(
      KeyLevel.COLUMN, "dest", ClauseNotation.VALUE, "RenameColumns", "renames", "Its new name."),
  COMPUTED(
      KeyLevel.TABLE,
      "computed",
      ClauseNotation.EXPRESSIONS,
      "ComputeColumns",
      "expressions",
      "Columns to add or replace, each with its expression."),
  FLATTEN(
      KeyLevel.COLUMN,
      "flatten",
      ClauseNotation.OPTIONS,
      "FlattenJson",
      "columns",
      "`true`, or the options of FlattenJson."),
  STEPS(
      KeyLevel.TABLE,
      "steps",
      ClauseNotation.STEPS,
      "",
      "",
      "Transforms that run last, in the order written.");

  /** Where a key stands. */
  enum KeyLevel {
    /** In an entry of {@code tables}. */
    TABLE,
    /** In an item of {@code columns}. The columns that have the same options share one rule. */
    COLUMN
  }

  /** How a key's value is written. */
  enum ClauseNotation {
    /** True or false. */
    FLAG,
    /** True or false, or the transform's options. */
    OPTIONS,
    /** One value, which is paired with the column. */
    VALUE,
    /** A list of conditions, or an expression. */
    CONDITIONS,
    /** An object from names to expressions. */
    EXPRESSIONS,
    /** A list of transforms, each with its type and options. */
    STEPS
  }

  final KeyLevel level;
  final String key;
  final ClauseNotation notation;
  private final String transform;

  /** The option of the transform that the key fills: with the column, or else with the value. */
  final String option;

  final String description;

  /** An option of the transform that is written beside the key. */
  private final @Nullable String sibling;

  Stage(
      KeyLevel level,
      String key,
      ClauseNotation notation,
      String transform,
      String option,
      String description) {
    this(level, key, notation, transform, option, description, null);
  }

  Stage(
      KeyLevel level,
      String key,
      ClauseNotation notation,
      String transform,
      String option,
      String description,
      @Nullable String sibling) {
    this.level = level;
    this.key = key;
    this.notation = notation;
    this.transform = transform;
    this.option = option;
    this.description = description;
    this.sibling = sibling;
  }

  static List<Stage> at(KeyLevel level) {
    return Stream.of(values()).filter(stage -> stage.level == level).toList();
  }

  StepType type() {
    return StepTypes.step(transform);
  }

  List<String> siblings() {
    return sibling == null ? List.of() : List.of(sibling);
  }
}
