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
  SOURCE(
      KeyLevel.COLUMN,
      "source",
      ClauseNotation.LIST,
      EitherName.NAME,
      "source",
      "The column as it comes in: a name, a path, a glob or `type(...)`. A list gives the names that one column may have."),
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
      "Transforms that run after the rules above, in the order written."),
  TOPIC(
      KeyLevel.TOP_OR_TABLE,
      "topic",
      ClauseNotation.SETTING,
      "SetTopic",
      "topic",
      "The topic to send records to, with expressions in braces, or the options of SetTopic."),
  KEEP(
      KeyLevel.TABLE,
      "keep",
      ClauseNotation.LIST,
      ListedColumns.NAME,
      "keep",
      "The source's columns that pass. It makes `unlisted.columns` default to `drop`."),
  UNLISTED(
      KeyLevel.TOP_OR_TABLE,
      "unlisted.columns",
      ClauseNotation.VALUE,
      ListedColumns.NAME,
      "unlisted.columns",
      "What happens to the source's columns that neither `keep` nor `columns` names."),
  NAMING(
      KeyLevel.TOP_OR_TABLE,
      "naming",
      ClauseNotation.SETTING,
      "RenameColumns",
      "case",
      "The case of column names, the options of RenameColumns, or `none`."),
  DELETES(
      KeyLevel.TOP_OR_TABLE,
      "deletes",
      ClauseNotation.SWITCH,
      "SoftDelete",
      "",
      "`soft`, the options of SoftDelete, or `hard`."),
  KEY(
      KeyLevel.TABLE,
      "key",
      ClauseNotation.SETTING,
      "SetKey",
      "columns",
      "The columns of the key, by their names in the output, or the options of SetKey."),
  UNWRAP(
      KeyLevel.TOP_OR_TABLE,
      "unwrap",
      ClauseNotation.SWITCH,
      "UnwrapRows",
      "",
      "`true`, the options of UnwrapRows, or `false`.");

  /** Where a key stands. */
  enum KeyLevel {
    /** In an entry of {@code tables}. */
    TABLE,
    /** There, or at the top of the file for every table. */
    TOP_OR_TABLE,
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
    /** One value, or a list of them. */
    LIST,
    /** The value of the transform's main option, or its options. */
    SETTING,
    /** A word for on or for off, or the transform's options. */
    SWITCH,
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
    return switch (transform) {
      case ListedColumns.NAME -> ListedColumns.TYPE;
      case EitherName.NAME -> EitherName.TYPE;
      default -> StepTypes.step(transform);
    };
  }

  /** Whether a table has at most one such rule, so that its own entry's replaces a general one. */
  boolean isSetting() {
    return compareTo(STEPS) > 0;
  }

  /** The word that asks for a {@link ClauseNotation#SWITCH} with its defaults. */
  String on() {
    return this == DELETES ? "soft" : "true";
  }

  /** The word by which an entry does without a general setting, or null. */
  @Nullable String off() {
    return switch (this) {
      case NAMING -> "none";
      case DELETES -> "hard";
      case UNWRAP -> "false";
      case UNLISTED -> "pass";
      default -> null;
    };
  }

  List<String> siblings() {
    return sibling == null ? List.of() : List.of(sibling);
  }
}
