package io.rowsmith.option;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Option.Form;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.UnavailableValue;
import io.rowsmith.type.DeclaredType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options that every transform has, and those that several share. */
public final class Common {
  public static final Option TABLES =
      Option.of(
              "tables",
              Form.LIST,
              "Globs that select the tables to work on, such as `customers` or `public.*`. They are matched against the topic, Debezium's `source` block and the schema names. `!name` excludes a table. Records of other tables pass unchanged. By default every table is selected.")
          .readBy(Common::tables);
  public static final Option MISSING_COLUMN =
      Option.choice(
          "missing.column",
          List.of("fail", "ignore", "null"),
          "What to do when a table lacks a column that a rule names. `ignore` skips that part of the rule. `null` reads the column as NULL, and is the default for MongoDB's documents.");
  static final Option APPLY_TO =
      Option.choice(
          "apply.to",
          List.of("row", "value"),
          "Whether a change to a column is also made in the key and the key headers (`row`), or only in the record's value.");
  static final Option KEY_COLUMN =
      Option.of(
              "key.column",
              Form.TEXT,
              "If the key is a single plain value, the name of its column. Rules for that column then apply to the key too.")
          .parsedBy(ColumnPath::parse);
  static final Option KEY_CHANGES =
      Option.choice(
          "key.changes",
          List.of("fail", "allow"),
          "Whether a key column may be changed in a way that could give two rows the same key. Renames, hashes, casts and one-to-one mappings never need this.");
  static final Option COLUMN_TYPES =
      Option.of(
              "column.types",
              Form.PAIRS,
              "Declares the types of columns that arrive as plain numbers or text, such as `effective:date,premium:base64_decimal(18,2),at:timestamp[s]`.")
          .checkedBy(Common::columnTypes);
  public static final Option ON_ERROR =
      Option.choice(
          "on.error",
          List.of("fail", "null", "reject"),
          "What happens when a value is bad. `fail` raises an error, to which `errors.tolerance` applies. `null` makes the result NULL. `reject` sends a source connector's record to `reject.topic`.");
  static final Option REJECT_TOPIC =
      Option.of("reject.topic", Form.TEXT, "The topic to which `on.error=reject` sends records.")
          .checkedBy((options, self) -> rejectTopic(options));
  static final Option REJECT_DATA =
      Option.choice(
          "reject.data",
          List.of("safe", "raw"),
          "What a rejected record holds. With `safe` it has no value that a rule hides. With `raw` it is the record as it reached this transform, which can be replayed.");
  static final Option COLUMN_DEFAULTS =
      Option.choice(
          "column.defaults",
          List.of("auto", "keep", "drop"),
          "Whether columns keep their defaults in the output's schema. `auto` removes a default when its column is first NULL, because converters would write the default in place of the NULL. `keep` and `drop` never change the schema.");
  static final Option UNAVAILABLE_VALUES =
      Option.choice(
          "unavailable.values",
          List.of("fail", "keep", "omit"),
          "What happens when a rule reads Debezium's marker for an unchanged TOAST value. `fail` makes it a data error. `keep` makes the marker the result. `omit` leaves those columns out of the record, so that an upsert keeps their old values.");
  static final Option ERROR_VALUES =
      Option.of(
              "error.values", Form.BOOLEAN, "Whether errors may show the values that caused them.")
          .withDefault("false");
  static final Option PLACEHOLDER =
      Option.of(
              "unavailable.value.placeholder",
              Form.TEXT,
              "The marker for an unchanged TOAST value, as set on the Debezium connector.")
          .withDefault("__debezium_unavailable_value")
          .parsedBy(UnavailableValue::new);

  public static final List<Option> ALL =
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

  public static final Option COLUMNS =
      Option.of(
              "columns",
              Form.LIST,
              "The columns to work on: names, `a.b` paths, globs such as `*_at`, or `type(date)`.")
          .mandatory()
          .readBy(OptionValue::columns);
  public static final Option TARGET =
      Option.of(
              "target",
              Form.TEXT,
              "The column to write the result to, if `columns` selects only one. The source column is then kept.")
          .checkedBy(
              (options, self) ->
                  Selection.of(
                      options,
                      options.has(COLUMNS) ? options.columns(COLUMNS) : ColumnList.PLAIN_TEXT));
  public static final Option SECRET =
      Option.of(
          "secret",
          Form.PASSWORD,
          "The secret key for hashes (HMAC). Take it from a config provider, and use the same one wherever hashes must join.");

  private Common() {}

  static CommonOptions read(Options options) {
    String rejectTopic = rejectTopic(options);
    ColumnPath keyColumn = options.parseIfGiven(KEY_COLUMN, ColumnPath::parse);
    return new CommonOptions(
        options.has(TABLES) ? options.read(TABLES, Common::tables) : TableGlobs.ALL,
        options.has(MISSING_COLUMN)
            ? options.choice(MISSING_COLUMN, CommonOptions.OnMissing.class)
            : CommonOptions.OnMissing.UNSET,
        options.is(APPLY_TO, "value"),
        keyColumn == null ? null : keyColumn.toString(),
        options.is(KEY_CHANGES, "allow"),
        options.has(COLUMN_TYPES) ? columnTypes(options, COLUMN_TYPES).byName() : new HashMap<>(),
        options.typesNameInput(),
        options.choice(ON_ERROR, CommonOptions.OnError.class),
        rejectTopic,
        options.is(REJECT_DATA, "raw"),
        options.flag(ERROR_VALUES),
        options.choice(COLUMN_DEFAULTS, CommonOptions.ColumnDefaults.class),
        options.choice(UNAVAILABLE_VALUES, CommonOptions.UnavailableValues.class),
        options.parse(
            PLACEHOLDER,
            text ->
                options
                    .shared()
                    .once(UnavailableValue.class, text, () -> new UnavailableValue(text))),
        options.environment());
  }

  private static @Nullable String rejectTopic(Options options) {
    String topic = options.find(REJECT_TOPIC);
    if (topic == null
        ? options.is(ON_ERROR, "reject")
        : !topic.matches("(?!\\.\\.?$)[\\w.-]{1,249}")) {
      throw options.fault(
          REJECT_TOPIC,
          "on.error=reject needs a topic's name here, of letters, digits, '.', '_' and '-'");
    }
    return topic;
  }

  public static TableGlobs tables(OptionValue globs) {
    return TableGlobs.of(globs.list(glob -> glob));
  }

  private record ColumnTypes(Map<String, DeclaredType> byName) {}

  /** Every step of a pipeline inherits the same value, which is read once. */
  private static ColumnTypes columnTypes(Options options, Option option) {
    return options.read(
        option, value -> options.shared().once(ColumnTypes.class, value, () -> columnTypes(value)));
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
