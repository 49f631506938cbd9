package io.rowsmith.transforms;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.type.Json;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JsonTextPathsTest {
  private static final Table JSON = Table.of("*id int32, meta Json?");
  private static final String HASH = "\"" + Digest.sha256("private") + "\"";

  static List<Table> tables() {
    return List.of(JSON, Table.of("*id int32, meta string?"), JSON.schemas(false));
  }

  private static Chain hash(String columns, String... options) {
    return Chain.of(
        "HashColumns",
        (("algorithm=SHA-256;columns=" + columns + ";") + String.join(";", options)).split(";"));
  }

  /** A row whose {@code meta} is this text, with double quotes for its single ones. */
  private static String row(String text) {
    return "{id: 1, meta: " + Json.write(text.replace('\'', '"')) + "}";
  }

  @ParameterizedTest
  @MethodSource("tables")
  void severalRulesEditOneDocument(Table table) {
    List<List<String>> steps =
        List.of(
            List.of("HashColumns", "algorithm=SHA-256", "columns=meta.email"),
            List.of("RenameColumns", "renames=meta.big:huge,meta.items[*].q:n"),
            List.of("CastColumns", "casts=meta.price:decimal(30,2),meta.items[*].n:int32"),
            List.of("DropColumns", "columns=meta.gone"),
            List.of(
                "ComputeColumns", "expressions=meta.next = meta.items[0].n + 1; p = meta.price"));
    String before =
        " {'gone': {}, 'email' : 'private','big':1E+30,'price':'12345678901234567890.5','items':[ {'q':'7'} ]}\n";
    String after =
        " {'email' : "
            + HASH
            + ",'huge':1E+30,'price':12345678901234567890.50,'items':[ {'n':7} ],'next':8}\n";
    for (Chain chain : List.of(Chain.of(steps), Chain.pipeline(steps))) {
      chain.apply(table.create(row(before))).has(row(after)).has("{p: '12345678901234567890.50'}");
    }
  }

  @ParameterizedTest
  @MethodSource("tables")
  void noRepeatedOrEscapedKeyKeepsAHiddenValue(Table table) {
    hash("meta.email")
        .apply(table.create(row("{'email':'private','n':1,'n':2,'e\\u006dail':'priv\\u0061te'}")))
        .has(row("{'n':1,'n':2,'e\\u006dail':" + HASH + "}"));
    for (String path : List.of("meta.a.pin", "meta.*.p*", "*.a.pin")) {
      for (String text :
          List.of("{'a':{'pin':'private'},'a':{}}", "{'a':{'pin':'private','pin':null}}")) {
        hash(path).apply(table.create(row(text))).neverShows("private");
        Chain.of("DropColumns", "columns=" + path)
            .apply(table.create(row(text)))
            .has(row("{'a':{}}"));
      }
    }
    hash("meta.a.pin")
        .apply(table.create(row("{'a.pin':'private'}")))
        .has(row("{'a.pin':" + HASH + "}"));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void anAbsentKeyIsJudgedAsWithoutASchema(Table table) {
    for (String text : List.of("{'n': 1.0}", "{}", "null")) {
      hash("meta.email,meta.a.b").apply(table.create(row(text))).hasRow(row(text));
    }
    hash("meta.email").fails(table.create(row("{'emial':1}")), "meta.email", "meta.emial");
    hash("meta.email").fails(table.create(row("{'u':[{'email':1}]}")), "'meta.u[*].email'");
    hash("meta.*mail").fails(table.create(row("{'EMAIL':1}")), "meta.EMAIL");
    Chain.of("FilterRows", "where=meta.plan = 'a'")
        .fails(table.create(row("{'Plan':'a'}")), "meta.Plan");
  }

  @ParameterizedTest
  @MethodSource("tables")
  void textThatCannotBeEnteredNeverPasses(Table table) {
    for (String text :
        List.of(
            "{'email':'private",
            "[{'email':'private'}]",
            "email=private",
            "'{private}'",
            "{} private")) {
      SourceRecord record = table.create(row(text));
      hash("meta.email").fails(record, "'meta'").hasMessageNotContaining("private");
      hash("meta.e*", "missing.column=ignore").fails(record, "'meta'");
      Chain.of("DropColumns", "keep=id,meta.*", "missing.column=ignore", "on.error=null")
          .apply(record)
          .neverShows("private");
      hash("meta.email", "on.error=null").apply(record).hasRow("{id: 1, meta: null}");
      hash("meta.email").apply(table.update(row(text), row("{}"))).hasBefore("{id: 1, meta: null}");
      for (String path : List.of("meta.email", "meta.*")) {
        Output rejected = hash(path, "on.error=reject", "reject.topic=bad").apply(record);
        assertThat(rejected.neverShows("private").record().topic()).isEqualTo("bad");
      }
      Chain.of("FilterRows", "where=meta.email = 'a'").fails(record, "meta.email");
      Chain.of("ComputeColumns", "expressions=e = meta.email", "on.error=null")
          .apply(record)
          .has(row(text))
          .has("{e: null}");
    }
    hash("*.email").fails(table.create(row("{'email':'private")), "not valid JSON");
    hash("*.email").apply(table.create(row("[urgent] call"))).hasRow(row("[urgent] call"));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void anUnavailableDocumentIsAnUnavailableResult(Table table) {
    SourceRecord record = table.update(row(Table.MARKER), row(Table.MARKER));
    hash("meta.email").fails(record, "meta", "unavailable.values");
    hash("meta.email", "unavailable.values=keep").apply(record).hasRow(row(Table.MARKER));
    hash("meta.a,meta.b", "unavailable.values=omit").apply(record).hasRow("{id: 1}");
    Chain.of("FilterRows", "where=meta.a is null").fails(record, "meta.a");
  }

  @ParameterizedTest
  @MethodSource("tables")
  void valuesAreReadOutOfIt(Table table) {
    SourceRecord record = table.create(row("{'a':{'n':'7','x':1.50},'plan':'gold'}"));
    Chain.of("FilterRows", "where=meta.a.x = 1.5 and meta.none is null")
        .apply(record)
        .isUntouched();
    Chain.of(
            "MapColumns",
            Chain.json(
                "mappings",
                "[{source: 'id', target: 'id'}, {source: 'meta.plan', target: 'plan'}, {source: 'meta.a', target: 'a'},"
                    + " {source: 'meta.a.n', target: 'n', type: 'cast', args: {type: 'int32', narrowing: 'exact'}}]"))
        .apply(record)
        .has("{plan: 'gold', n: 7}");
    Chain.of("FilterRows", "where=meta.plan = 'gold'")
        .then("DropColumns", "columns=meta.a")
        .apply(table.update(null, row("{'plan':'tin','a':1}")))
        .isChange("d", "{id: 1, meta: null}", null);
  }

  @ParameterizedTest
  @MethodSource("tables")
  void aGlobMeetsALimitedNumberOfKeys(Table table) {
    String text =
        IntStream.range(0, 10_001)
            .mapToObj(i -> "{'k" + i + "':1}")
            .collect(joining(",", "[", "]"));
    hash("meta[*].k1*").fails(table.create(row(text)), "10,000 different keys");
  }

  @Test
  void textLiesInArraysMapsKeysAndOtherText() {
    String raw = Json.write("{\"pin\":\"private\"}");
    String hidden = Json.write("{\"pin\":" + HASH + "}");
    Table table = Table.of("*k Json, docs array(Json), attrs map(string), outer Json");
    String row = "{k: %1$s, docs: [%1$s], attrs: {a: %1$s, b: 'x'}, outer: %2$s}";
    for (Table holder : List.of(table, table.schemas(false))) {
      Chain chain = hash("k.pin,docs[*].pin,attrs.a.pin,outer.inner.pin");
      String given = row.formatted(raw, Json.write("{\"inner\":" + raw + "}"));
      chain
          .apply(holder.create(given))
          .hasRow(row.formatted(hidden, Json.write("{\"inner\":" + hidden + "}")))
          .hasKey("{k: " + hidden + "}");
      chain.apply(holder.tombstone(given)).hasKey("{k: " + hidden + "}");
      Chain.of("DropColumns", "columns=k.pin").fails(holder.create(given), "key column");
    }
  }

  @Test
  void aDefaultStaysOnlyIfItHasNothingToHide() {
    for (String text : List.of("{}", "{\"theme\":\"dark\"}", "{\"email\":\"private\"}")) {
      Schema meta = SchemaBuilder.string().defaultValue(text).build();
      Schema row =
          SchemaBuilder.struct()
              .field("id", Schema.INT32_SCHEMA)
              .field("meta", meta)
              .optional()
              .build();
      Output output =
          hash("meta.email").apply(new Table("t", row, List.of("id"), true).create(row("{}")));
      assertThat(output.neverShows("private").schemaOf("meta").defaultValue())
          .isEqualTo(text.contains("private") ? null : text);
    }
  }

  @Test
  void aRequiredColumnGetsAStandInInBefore() {
    hash("meta.email")
        .apply(Table.of("*id int32, meta Json").delete(row("{'email':'private")))
        .neverShows("private");
  }

  @Test
  void aNewColumnStandsBesideAPlainString() {
    Table table = Table.of("*id int32, meta string");
    Chain chain = Chain.of("ComputeColumns", "expressions=meta.size = length(meta)");
    chain.apply(table.create(row("abc"))).has("{'meta.size': 3}");
    chain.fails(table.create(row("{'size':1}")), "cast 'meta' to json");
  }
}
