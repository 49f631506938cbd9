package io.rowsmith.transforms;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.kafka.connect.source.SourceRecord;

/** Makes up steps and events for one table, with values that some of the steps will refuse. */
record RandomSteps(Random random) {
  static final Table TABLE =
      Table.of(
          "*id int32, *code string, text string? = 'y', must string = 'n', count int32?, price decimal(2), day Date?, at MicroTimestamp,"
              + " zoned ZonedTimestamp?, doc Json?, blob bytes?, tags map(string)?, home struct(zip string, floor int32? = 1, geo struct(lat float64)?)?");
  private static final String COLUMNS =
      "id code text text must must count price day at zoned doc blob tags home home.zip home.floor home.geo home.geo.lat tags.a x y doc.a";

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String column() {
    return pick(COLUMNS.split(" "));
  }

  private String target() {
    return pick("x", "y", "x", "y", "home.x", column());
  }

  private String selection() {
    return random.nextInt(4) > 0
        ? column()
        : pick(
            "t*",
            "home.*",
            "*.zip",
            "tags.*",
            "type(string)",
            "type(date)",
            "type(timestamp)",
            column() + "," + column());
  }

  private String condition() {
    return pick(
        column() + " is not null",
        column() + " is null",
        "count > 0",
        "id = 1",
        "must = 'y'",
        "id = 1 and text != 'n'",
        "10 / count > 1",
        "home.floor = 2",
        "x like '%a%'");
  }

  private String expression() {
    return pick(
        column(),
        column(),
        "cast(" + column() + " as string)",
        "count + 1",
        "10 / count",
        "upper(text)",
        "price * 2",
        "7",
        "null",
        "op()",
        "coalesce(text, must)",
        "previous(" + column() + ")",
        "date_add(at, 1, 'day')",
        "array(day, day)",
        "to_json(" + column() + ")",
        "cast(price as decimal)");
  }

  /** A transform's name and then its options. */
  List<String> step() {
    List<String> step = new ArrayList<>(bareStep());
    for (String option : List.of("on.error=null", "missing.column=ignore", "key.changes=allow")) {
      if (random.nextInt(3) > 0) {
        step.add(option);
      }
    }
    if (random.nextInt(12) == 0) {
      step.add("apply.to=value");
    }
    return step;
  }

  private List<String> bareStep() {
    return switch (random.nextInt(15)) {
      case 0 ->
          List.of(
              "RenameColumns",
              "renames="
                  + pick(column() + ":" + target(), "text:must,must:text", "home:x,home.zip:y"));
      case 1 ->
          List.of(
              "DropColumns",
              pick("columns=", "columns=", "keep=id,code,must,count,") + selection());
      case 2 -> convert("HashColumns", "algorithm=SHA-256");
      case 3 ->
          List.of(
              "CastColumns",
              "narrowing=exact",
              "casts="
                  + selection().split(",", 2)[0]
                  + ":"
                  + pick(
                      "string",
                      "string",
                      "int64",
                      "float64",
                      "decimal(12,3)",
                      "timestamp",
                      "timestamptz",
                      "json"));
      case 4 ->
          convert("ToBoolean", "truthy=[\"y\", \"1\"]", pick("falsy=[\"n\"]", "null.value=true"));
      case 5 ->
          convert(
              "MapValues",
              "mapping={\"y\": \"1\", \"n\": \"2\"}",
              pick("default=0", "unmatched=keep", "result.type=int8"));
      case 6 ->
          List.of(
              "ConvertDate",
              "columns=" + pick("day", "at", "zoned", "text", "type(timestamp)"),
              "to=" + pick("iso", "date", "epoch_ms", "timestamp"));
      case 7 ->
          List.of(
              "FlattenJson",
              "columns=" + pick("doc", "home", "tags", "home.geo", "x"),
              pick("depth=1", "depth=2", "keep.source=true", "keys=a:string,b:int32"));
      case 8, 9 ->
          List.of(
              "FilterRows",
              "where=" + condition(),
              "before.images=" + pick("partial", "partial", "full"));
      case 10 ->
          List.of("FilterRows", "event.where=" + pick("changed(must)", "op() != 'c'", condition()));
      case 11 ->
          List.of(
              "ComputeColumns",
              "expressions=" + target() + " = " + expression() + pick("", "; y = " + expression()));
      case 12 -> List.of("CleanseText", "rules=" + pick("upper", "trim,empty_to_null"));
      case 13 -> List.of("ValidateRows", pick("required=" + selection(), "check=" + condition()));
      default ->
          List.of(
              "MapColumns",
              "unmapped=" + pick("keep", "drop"),
              Chain.json(
                  "mappings",
                  "[{source: 'id'}, {source: 'code', target: '%s', type: 'hash', args: {algorithm: 'SHA-256'}}, {source: '%s', target: 'x'}, {source: '%s', target: 'z', type: 'hash', args: {algorithm: 'SHA-256'}}, {target: 'w', type: 'expression', args: {expression: \"%s\"}}]"
                      .formatted(pick("code", "k"), column(), column(), expression())));
    };
  }

  private List<String> convert(String transform, String... options) {
    List<String> step = new ArrayList<>(List.of(transform));
    step.addAll(List.of(options));
    step.addAll(
        random.nextInt(3) == 0
            ? List.of("columns=" + column(), "target=" + target())
            : List.of("columns=" + selection()));
    return step;
  }

  SourceRecord event(Table table) {
    String key = key();
    return switch (random.nextInt(9)) {
      case 0 -> table.plain(row(key));
      case 1 -> table.create(row(key));
      case 2 -> table.withKeyHeader(table.create(row(key)), Table.OLD_KEY, row(key));
      case 3, 4 -> table.update(row(key), row(key));
      case 5 -> table.update(null, row(key));
      case 6, 7 -> table.delete(row(key));
      default -> table.withKeyHeader(table.tombstone(row(key)), Table.NEW_KEY, row(key));
    };
  }

  String key() {
    return "id: %s, code: '%s'".formatted(pick("1", "1", "2"), pick("y", "n", "7"));
  }

  String row(String key) {
    String marker = "'" + Table.MARKER + "'";
    return "{%s, text: %s, must: %s, count: %s, price: %s, day: %s, at: %s, zoned: %s, doc: %s, blob: %s, tags: %s, home: %s}"
        .formatted(
            key,
            pick("null", "'y'", "'n'", "' '", "'2026-01-15'", marker),
            pick("'y'", "'n'", "'12'"),
            pick("null", "0", "1", "3"),
            pick("1.00", "-12.34"),
            pick("null", "-1", "20468", "20468", "2146033979"),
            pick("0", "1768471872123456"),
            pick("null", "'2026-01-15T10:11:12.123456Z'", "'2026-01-15T10:11:12+02:00'"),
            pick(
                "null", "'{\"a\": \"y\", \"b\": 1}'", "'{\"b\": 2, \"a\": \"n\"}'", "'[]'", marker),
            pick("null", "'AQI='"),
            pick("null", "{}", "{a: 'y'}", "{a: 'n'}"),
            pick(
                "null",
                "{zip: 'y', floor: null, geo: null}",
                "{zip: '12', floor: 2, geo: {lat: 0.5}}"));
  }
}
