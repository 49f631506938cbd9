package io.rowsmith.option;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Option.Form;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.CommonOptions.ColumnDefaults;
import io.rowsmith.rule.CommonOptions.OnError;
import io.rowsmith.rule.CommonOptions.OnMissing;
import io.rowsmith.rule.CommonOptions.UnavailableValues;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.UnavailableValue;
import io.rowsmith.type.DeclaredType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The options that every transform has, and those that several share. */
public final class Common {
  public static final Option<TableGlobs> TABLES =
      Option.of(
              "tables",
              Form.LIST,
              "Globs that select the tables to work on, such as `customers` or `public.*`. They are matched against the topic, Debezium's `source` block and the schema names. `!name` excludes a table. Records of other tables pass unchanged. By default every table is selected.")
          .readBy(Common::tables);
  public static final Option<OnMissing> MISSING_COLUMN =
      Option.choice(
              "missing.column",
              List.of("fail", "ignore", "null"),
              "What to do when a table lacks a column that a rule names. `ignore` skips that part of the rule. `null` reads the column as NULL, and is the default for MongoDB's documents.")
          .parsedBy(text -> OnMissing.valueOf(text.toUpperCase(Locale.ROOT)));
  static final Option<String> APPLY_TO =
      Option.choice(
          "apply.to",
          List.of("row", "value"),
          "Whether a change to a column is also made in the key and the key headers (`row`), or only in the record's value.");
  static final Option<String> KEY_COLUMN =
      Option.of(
              "key.column",
              Form.TEXT,
              "If the key is a single plain value, the name of its column. Rules for that column then apply to the key too.")
          .holding("column")
          .parsedBy(text -> ColumnPath.parse(text).toString());
  static final Option<String> KEY_CHANGES =
      Option.choice(
          "key.changes",
          List.of("fail", "allow"),
          "Whether a key column may be changed in a way that could give two rows the same key. Renames, hashes, casts and one-to-one mappings never need this.");
  static final Option<ColumnTypes> COLUMN_TYPES =
      Option.of(
              "column.types",
              Form.PAIRS,
              "Declares the types of columns that arrive as plain numbers or text, such as `effective:date,premium:base64_decimal(18,2),at:timestamp[s]`.")
          .readWith(Common::columnTypes);
  public static final Option<OnError> ON_ERROR =
      Option.choice(
          "on.error",
          OnError.class,
          "What happens when a value is bad. `fail` raises an error, to which `errors.tolerance` applies. `null` makes the result NULL. `reject` sends a source connector's record to `reject.topic`.");
  static final Option<String> REJECT_TOPIC =
      Option.of("reject.topic", Form.TEXT, "The topic to which `on.error=reject` sends records.")
          .parsedBy(Common::rejectTopic);
  static final Option<String> REJECT_DATA =
      Option.choice(
          "reject.data",
          List.of("safe", "raw"),
          "What a rejected record holds. With `safe` it has no value that a rule hides. With `raw` it is the record as it reached this transform, which can be replayed.");
  static final Option<ColumnDefaults> COLUMN_DEFAULTS =
      Option.choice(
          "column.defaults",
          ColumnDefaults.class,
          "Whether columns keep their defaults in the output's schema. `auto` removes a default when its column is first NULL, because converters would write the default in place of the NULL. `keep` and `drop` never change the schema.");
  static final Option<UnavailableValues> UNAVAILABLE_VALUES =
      Option.choice(
          "unavailable.values",
          UnavailableValues.class,
          "What happens when a rule reads Debezium's marker for an unchanged TOAST value. `fail` makes it a data error. `keep` makes the marker the result. `omit` leaves those columns out of the record, so that an upsert keeps their old values.");
  static final Option<Boolean> ERROR_VALUES =
      Option.flag("error.values", "Whether errors may show the values that caused them.");
  static final Option<UnavailableValue> PLACEHOLDER =
      Option.of(
              "unavailable.value.placeholder",
              Form.TEXT,
              "The marker for an unchanged TOAST value, as set on the Debezium connector.")
          .withDefault("__debezium_unavailable_value")
          .readWith(Shared.parsedOnce(UnavailableValue.class, UnavailableValue::new));

  public static final List<Option<?>> ALL =
      List.of(
          TABLES,
          MISSING_COLUMN,
          APPLY_TO,
          KEY_COLUMN,
          KEY_CHANGES,
          COLUMN_TYPES,
          ON_ERROR,
          REJECT_TOPIC,
          REJECT_DATA,
          ERROR_VALUES,
          COLUMN_DEFAULTS,
          UNAVAILABLE_VALUES,
          PLACEHOLDER);

  public static final Option<ColumnList> COLUMNS =
      Option.columns(
              "columns",
              "The columns to work on: names, `a.b` paths, globs such as `*_at`, or `type(date)`.")
          .mandatory();
  public static final Option<ColumnPath> TARGET =
      Option.of(
              "target",
              Form.TEXT,
              "The column to write the result to, if `columns` selects only one. The source column is then kept.")
          .holding("column")
          .readWith(Common::target);
  public static final Option<String> SECRET =
      Option.of(
          "secret",
          Form.PASSWORD,
          "The secret key for hashes (HMAC). Take it from a config provider, and use the same one wherever hashes must join.");

  /** The name of the option by which a user vouches for the {@code before} of every event. */
  public static final String BEFORE_IMAGES = "before.images";

  private static final String NEEDS_TOPIC =
      "on.error=reject needs a topic's name here, of letters, digits, '.', '_' and '-'";

  private Common() {}

  /** That option, which is true for {@code full}. The text says what a step then does. */
  public static Option<Boolean> fullBeforeImages(String description) {
    return Option.choice(BEFORE_IMAGES, List.of("partial", "full"), description)
        .parsedBy("full"::equals);
  }

  static CommonOptions read(Options options) {
    if (!options.has(REJECT_TOPIC) && options.get(ON_ERROR) == OnError.REJECT) {
      throw options.fault(REJECT_TOPIC, NEEDS_TOPIC);
    }
    return new CommonOptions(
        options.getOr(TABLES, TableGlobs.ALL),
        options.getOr(MISSING_COLUMN, OnMissing.UNSET),
        options.is(APPLY_TO, "value"),
        options.find(KEY_COLUMN),
        options.is(KEY_CHANGES, "allow"),
        options.getOr(COLUMN_TYPES, new ColumnTypes(new HashMap<>())).byName(),
        options.typesNameInput(),
        options.get(ON_ERROR),
        options.find(REJECT_TOPIC),
        options.is(REJECT_DATA, "raw"),
        options.get(ERROR_VALUES),
        options.get(COLUMN_DEFAULTS),
        options.get(UNAVAILABLE_VALUES),
        options.get(PLACEHOLDER),
        options.environment());
  }

  private static String rejectTopic(String topic) {
    if (!topic.matches("(?!\\.\\.?$)[\\w.-]{1,249}")) {
      throw new ConfigFault(NEEDS_TOPIC);
    }
    return topic;
  }

  private static ColumnPath target(OptionValue name, Options others) {
    if (others.getOr(COLUMNS, ColumnList.PLAIN_TEXT).single() == null) {
      throw new ConfigFault("it needs 'columns' to name exactly one column");
    }
    return ColumnList.name(name.text());
  }

  public static TableGlobs tables(OptionValue globs) {
    return TableGlobs.of(globs.list(glob -> glob));
  }

  record ColumnTypes(Map<String, DeclaredType> byName) {}

  /** Every step of a pipeline inherits the same value, which is read once. */
  private static ColumnTypes columnTypes(OptionValue value, Options others) {
    return others.shared().once(ColumnTypes.class, value, () -> columnTypes(value));
  }

  private static ColumnTypes columnTypes(OptionValue value) {
    Map<String, DeclaredType> types = new HashMap<>();
    value.pairs(
        "column:type",
        (column, type) -> {
          if (types.put(ColumnList.name(column).toString(), DeclaredType.parse(type)) != null) {
            throw new ConfigFault("'" + column + "' is given twice");
          }
        });
    return new ColumnTypes(types);
  }
}
