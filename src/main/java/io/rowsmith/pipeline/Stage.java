package io.rowsmith.pipeline;

import static java.util.Objects.requireNonNull;

import io.rowsmith.document.Document;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.StepType;
import io.rowsmith.step.CastColumnsStep;
import io.rowsmith.step.ComputeColumnsStep;
import io.rowsmith.step.DropColumnsStep;
import io.rowsmith.step.FilterRowsStep;
import io.rowsmith.step.FlattenJsonStep;
import io.rowsmith.step.HashColumnsStep;
import io.rowsmith.step.RenameColumnsStep;
import io.rowsmith.step.delivery.SetKeyStep;
import io.rowsmith.step.delivery.SetTopicStep;
import io.rowsmith.step.delivery.SoftDeleteStep;
import io.rowsmith.step.delivery.UnwrapRowsStep;
import io.rowsmith.step.encryption.EncryptColumnsStep;
import java.util.List;
import java.util.Map;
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
      FilterRowsStep.TYPE,
      "conditions",
      "The rows to keep: a list of conditions, or a `where` expression."),
  SOURCE(
      KeyLevel.COLUMN,
      "source",
      ClauseNotation.LIST,
      EitherName.TYPE,
      "source",
      "The column as it comes in: a name, a path, a glob or `type(...)`. A list gives the names that one column may have."),
  DROP(
      KeyLevel.COLUMN,
      "drop",
      ClauseNotation.FLAG,
      DropColumnsStep.TYPE,
      "columns",
      "Whether to drop it."),
  HASH(
      KeyLevel.COLUMN,
      "hash",
      ClauseNotation.OPTIONS,
      HashColumnsStep.TYPE,
      "columns",
      "`true`, or the options of HashColumns."),
  ENCRYPT(
      KeyLevel.COLUMN,
      "encrypt",
      ClauseNotation.OPTIONS,
      EncryptColumnsStep.TYPE,
      "columns",
      "`true`, or the options of EncryptColumns."),
  CAST(
      KeyLevel.COLUMN,
      "cast",
      ClauseNotation.VALUE,
      CastColumnsStep.TYPE,
      "casts",
      "The type to cast it to, such as `int64` or `decimal(18,2)`."),
  RENAME(
      KeyLevel.COLUMN,
      "dest",
      ClauseNotation.VALUE,
      RenameColumnsStep.TYPE,
      "renames",
      "Its new name."),
  COMPUTED(
      KeyLevel.TABLE,
      "computed",
      ClauseNotation.EXPRESSIONS,
      ComputeColumnsStep.TYPE,
      "expressions",
      "Columns to add or replace, each with its expression."),
  FLATTEN(
      KeyLevel.COLUMN,
      "flatten",
      ClauseNotation.OPTIONS,
      FlattenJsonStep.TYPE,
      "columns",
      "`true`, or the options of FlattenJson."),
  STEPS(
      KeyLevel.TABLE,
      "steps",
      ClauseNotation.STEPS,
      null,
      "",
      "Transforms that run after the rules above, in the order written."),
  TOPIC(
      KeyLevel.TOP_OR_TABLE,
      "topic",
      ClauseNotation.SETTING,
      SetTopicStep.TYPE,
      "topic",
      "The topic to send records to, with expressions in braces, or the options of SetTopic."),
  KEEP(
      KeyLevel.TABLE,
      "keep",
      ClauseNotation.LIST,
      ListedColumns.TYPE,
      "keep",
      "The source's columns that pass. It makes `unlisted.columns` default to `drop`."),
  UNLISTED(
      KeyLevel.TOP_OR_TABLE,
      "unlisted.columns",
      ClauseNotation.VALUE,
      ListedColumns.TYPE,
      "unlisted.columns",
      "What happens to the source's columns that neither `keep` nor `columns` names."),
  NAMING(
      KeyLevel.TOP_OR_TABLE,
      "naming",
      ClauseNotation.SETTING,
      RenameColumnsStep.TYPE,
      "case",
      "The case of column names, the options of RenameColumns, or `none`."),
  DELETES(
      KeyLevel.TOP_OR_TABLE,
      "deletes",
      ClauseNotation.SWITCH,
      SoftDeleteStep.TYPE,
      "",
      "`soft`, the options of SoftDelete, or `hard`."),
  KEY(
      KeyLevel.TABLE,
      "key",
      ClauseNotation.SETTING,
      SetKeyStep.TYPE,
      "columns",
      "The columns of the key, by their names in the output, or the options of SetKey."),
  UNWRAP(
      KeyLevel.TOP_OR_TABLE,
      "unwrap",
      ClauseNotation.SWITCH,
      UnwrapRowsStep.TYPE,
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

  @SuppressWarnings("ImmutableEnumChecker")
  private final @Nullable StepType type;

  /** The option of the transform that the key fills: with the column, or else with the value. */
  final String option;

  final String description;

  Stage(
      KeyLevel level,
      String key,
      ClauseNotation notation,
      @Nullable StepType type,
      String option,
      String description) {
    this.level = level;
    this.key = key;
    this.notation = notation;
    this.type = type;
    this.option = option;
    this.description = description;
  }

  static List<Stage> at(KeyLevel... levels) {
    return Stream.of(values()).filter(stage -> List.of(levels).contains(stage.level)).toList();
  }

  /** The transform that carries it out. Each of the {@link #STEPS} names its own. */
  StepType type() {
    return requireNonNull(type);
  }

  /** Without those that spell a default out, since clauses merge when their options are equal. */
  Map<String, OptionValue> options(Document object) {
    Map<String, OptionValue> options = OptionValue.byName(object);
    for (Option<?> declared : type().allOptions()) {
      String fallback = Common.ALL.contains(declared) ? null : declared.defaultValue();
      options.computeIfPresent(
          declared.name(),
          (name, given) ->
              given.isNull() || given.text().equalsIgnoreCase(fallback) ? null : given);
    }
    return options;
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

  /** The options of the transform that are written beside the key. */
  List<String> siblings() {
    return this == CAST ? List.of(CastColumnsStep.NARROWING.name()) : List.of();
  }
}
