package io.rowsmith.cli;

import static io.rowsmith.cli.Rowsmith.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsmith.cli.Rowsmith.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreviewTest {
  static final String RULES =
      """
      tables:
        public.orders:
          filters: status != 'test'
          columns:
            - {source: card, drop: true}
            - {source: id, cast: int64, dest: order_id}
      """;

  private static final String ROW =
      """
      {"type":"struct","optional":true,"name":"shop.public.orders.Value","field":"%s","fields":[
      {"type":"int32","optional":false,"field":"id"},
      {"type":"string","optional":true,"default":"new","field":"status"},
      {"type":"string","optional":true,"default":"none","field":"note"},
      {"type":"double","optional":true,"field":"weight"},
      {"type":"string","optional":true,"field":"card"}]}""";

  @TempDir Path folder;

  static String event(String op, String before, String after) {
    return """
        {"topic":"shop.public.orders",
        "key":{"schema":{"type":"struct","optional":false,"fields":[{"type":"int32","optional":false,"field":"id"}]},"payload":{"id":1}},
        "value":{"schema":{"type":"struct","optional":false,"name":"shop.public.orders.Envelope","fields":[%s,%s,{"type":"string","optional":false,"field":"op"}]},
        "payload":{"before":%s,"after":%s,"op":"%s"}},"headers":{"origin":"eu"}}"""
            .formatted(ROW.formatted("before"), ROW.formatted("after"), before, after, op)
            .replace("\n", "")
        + "\n";
  }

  static final String PAID =
      "{\"id\":1,\"status\":\"paid\",\"note\":null,\"weight\":\"NaN\",\"card\":\"0000\"}";
  private static final String TEST = PAID.replace("paid", "test");
  private static final String EVENTS =
      event("c", "null", PAID) + event("u", PAID, TEST) + event("c", "null", TEST);

  private Rowsmith rowsmith() {
    return new Rowsmith(folder).file("rules.yaml", RULES);
  }

  @Test
  void showsEachRecordAsADiffAndTheSchemaOnce() {
    Run run = rowsmith().file("in.jsonl", EVENTS).run("preview", "rules.yaml", "in.jsonl").exits(0);

    assertThat(run.out())
        .containsOnlyOnce("Schema of shop.public.orders")
        .contains("  - id: int32 not null\n  + order_id: int64 not null\n")
        .contains(
            "  after\n  - id: 1\n  + order_id: 1\n    status: \"paid\"\n    note: null\n    weight: \"nan\"\n  - card: \"0000\"\n")
        .contains("in.jsonl, line 2  shop.public.orders  update -> delete")
        .contains("dropped: FilterRows (line 3) keeps only status != 'test'")
        .contains("3 records: 2 kept, 1 dropped")
        .containsPattern("FilterRows \\(line 3\\) +3 +2 +1 +0  \\(1 turned into a delete\\)")
        .doesNotContain("\033");
    assertThat(run.err()).doesNotContain("error", "kept");
  }

  @Test
  void showsAChangedNestedColumnAsATree() {
    Run run =
        rowsmith()
            .file(
                "nested.yaml",
                """
                tables:
                  "*":
                    columns:
                      - {source: meta.pin, drop: true}
                      - {source: "lines[*].n", cast: string}
                """)
            .file(
                "in.jsonl",
                """
                {"schema":{"type":"struct","fields":[{"type":"string","field":"meta"},{"type":"array","field":"lines","items":{"type":"struct","fields":[{"type":"int32","field":"n"}]}}]},\
                "payload":{"meta":"{\\"pin\\":7,\\"tags\\":[1]}","lines":[{"n":2}]}}
                """)
            .run("preview", "nested.yaml", "in.jsonl")
            .exits(0);

    assertThat(run.out())
        .contains("  - lines[*].n: int32 not null\n  + lines[*].n: string not null\n")
        .contains("    meta (JSON text)\n  -   pin: 7\n      tags: [1]\n")
        .contains("    lines\n      [0]\n  -     n: 2\n  +     n: \"2\"\n");
  }

  @Test
  void writesEachKeptRecordInItsOwnFormAndGoesOnAfterBadLines() {
    String converted =
        "{\"schema\":{\"type\":\"struct\",\"fields\":[{\"type\":\"int32\",\"field\":\"id\"},{\"type\":\"string\",\"field\":\"status\"},{\"type\":\"string\",\"field\":\"card\"}]},\"payload\":{\"id\":%s,\"status\":\"paid\",\"card\":\"0\"}}\n";
    Run run =
        rowsmith()
            .input(
                "{\"id\":7,\"status\":\"pa\u00efd\",\"card\":\"1\",\"exact\":12345678901234567890.123}\n"
                    + "{\"id\": hush\n\n"
                    + converted.formatted("8")
                    + converted.formatted("\"hush\"")
                    + "{\"id\":\"hush\",\"status\":\"paid\"}\n"
                    + EVENTS)
            .run("preview", "rules.yaml", "-", "--output", "jsonl", "--topic", "shop.public.orders")
            .exits(1);

    List<JsonNode> lines = run.jsonLines();
    assertThat(lines).hasSize(4);
    assertThat(run.out())
        .startsWith(
            "{\"order_id\":7,\"status\":\"pa\u00efd\",\"exact\":12345678901234567890.123}\n");
    assertThat(lines.get(1).get("payload")).isEqualTo(json("{\"order_id\":8,\"status\":\"paid\"}"));
    assertThat(lines.get(2).at("/key/payload")).isEqualTo(json("{\"order_id\":1}"));
    assertThat(lines.get(2).at("/value/payload/after"))
        .isEqualTo(json("{\"order_id\":1,\"status\":\"paid\",\"note\":null,\"weight\":\"NaN\"}"));
    assertThat(lines.get(2).at("/headers/origin").asText()).isEqualTo("eu");
    assertThat(lines.get(3).at("/value/payload/op").asText()).isEqualTo("d");
    assertThat(run.err())
        .contains(
            "line 2: the text is not valid JSON",
            "line 5: Cannot read JSON: payload.id is not a number",
            "line 6: Pipeline's CastColumns")
        .contains("6 records: 4 kept, 1 dropped, 1 failed; 2 more could not be read")
        .doesNotContain("hush");
  }

  @Test
  void runsKafkasTransformsAndPredicatesAndReportsWhatNeverMatched() {
    Run run =
        rowsmith()
            .file(
                "chain.properties",
                """
                transforms=tombstones,typo,other,flat,stamp
                transforms.tombstones.type=org.apache.kafka.connect.transforms.Filter
                transforms.tombstones.predicate=empty
                transforms.typo.type=io.rowsmith.transforms.DropColumns
                transforms.typo.columns=voucher,id
                transforms.other.type=DropColumns
                transforms.other.tables=invoices
                transforms.other.columns=total
                transforms.flat.type=FlattenJson
                transforms.flat.columns=details
                transforms.stamp.type=org.apache.kafka.connect.transforms.InsertField$Value
                transforms.stamp.static.field=region
                transforms.stamp.static.value=${env:REGION}
                predicates=empty
                predicates.empty.type=org.apache.kafka.connect.transforms.predicates.RecordIsTombstone
                """)
            .variable("REGION", "north")
            .input("null\n{\"id\":1,\"card\":\"0\",\"details\":{\"plan\":\"basic\"}}\n")
            .run("preview", "chain.properties", "-", "--topic", "orders")
            .exits(0);

    assertThat(run.out())
        .contains("dropped: tombstones (Filter), since empty (RecordIsTombstone) is true")
        .contains("+ details.plan: \"basic\"", "+ region: \"north\"")
        .contains("typo (DropColumns): no row has 'voucher'\n")
        .contains("other (DropColumns): no record of a table that matches 'invoices' reached it");
  }

  @Test
  void theOtherNameOfAColumnIsNoUnmatchedRule() {
    assertThat(
            rowsmith()
                .file(
                    "either.yaml",
                    "tables: {t: {columns: [{source: [a, b], cast: string, dest: c}]}}")
                .input("{\"a\":1}\n")
                .run("preview", "either.yaml", "-", "--topic", "t")
                .exits(0)
                .out())
        .contains("1 kept")
        .doesNotContain("never matched");
  }

  @Test
  void saysSoWhenOnlyTombstonesReachedARule() {
    assertThat(
            rowsmith()
                .input("null\n")
                .run("preview", "rules.yaml", "-", "--topic", "public.orders")
                .exits(0)
                .out())
        .contains("DropColumns (line 5): only tombstones reached it");
  }

  @Test
  void printsTheKeysThatPinAnInferredFlatten() {
    Run run =
        new Rowsmith(folder)
            .file(
                "c.json",
                "{\"transforms\": \"f\", \"transforms.f.type\": \"FlattenJson\", \"transforms.f.columns\": \"details\"}")
            .input("id;details\n1;\"{\"\"plan\"\": \"\"a\"\"}\"\n2;\"{\"\"seats\"\": 2}\"\n")
            .run("preview", "c.json", "-", "-o", "summary")
            .exits(0);

    assertThat(run.out())
        .contains("  transforms.f.keys=plan:string,seats:int64\n")
        .doesNotContain("line 2");
  }

  @Test
  void takesASecretFromAPlaceholderOrTheEnvironmentAndSaysWhenItUsesAStandIn() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file(
                "c.json",
                "{\"transforms\": \"h\", \"transforms.h.type\": \"HashColumns\", \"transforms.h.columns\": \"text\", \"transforms.h.secret\": \"${file:%s:hash}\"}"
                    .formatted(folder.resolve("vault.properties")))
            .file("p.yaml", "tables: {'*': {columns: [{source: text, hash: true}]}}")
            .input("{\"text\": \"what do ya want for nothing?\"}\n");
    // RFC 4231, test case 2.
    String expected =
        "{\"text\":\"5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843\"}\n";

    assertThat(rowsmith.run("preview", "c.json", "-").exits(0).err())
        .contains(
            "${file:vault.properties:hash} has no value here",
            "a stand-in",
            "--set transforms.h.secret=");
    Run advised =
        rowsmith.run("preview", "c.json", "-", "-o", "jsonl", "--set", "transforms.h.secret=Jefe");
    assertThat(advised.out()).isEqualTo(expected);
    assertThat(advised.err()).doesNotContain("stand-in");
    assertThat(rowsmith.run("preview", "p.yaml", "-").exits(0).err())
        .contains("a stand-in", "set ROWSMITH_SECRET");
    assertThat(
            rowsmith
                .file("vault.properties", "hash=Jefe")
                .run("preview", "c.json", "-", "-o", "jsonl")
                .out())
        .isEqualTo(expected);
    assertThat(
            rowsmith
                .variable("ROWSMITH_SECRET", "Jefe")
                .run("preview", "p.yaml", "-", "-o", "jsonl")
                .out())
        .isEqualTo(expected);
  }

  @Test
  void keepsCsvCellsAsTextUnlessTypesAreDeclared() {
    Run run =
        new Rowsmith(folder)
            .file("p.yaml", "tables: {'*': {filters: amount > 9, computed: {twice: amount * 2}}}")
            .file(
                "in.csv",
                "\uFEFFExport;;\r\n\r\nzip;amount;note\r\n00123;10;\"a;b\"\r\n00124;9;\r\n")
            .run("preview", "p.yaml", "in.csv", "-o", "jsonl", "--set", "column.types=amount:int32")
            .exits(0);

    assertThat(run.out())
        .isEqualTo("{\"zip\":\"00123\",\"amount\":10,\"note\":\"a;b\",\"twice\":20}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "topic: everything\ntables: {t: {topic: own}}",
        "naming: snake\ntables: {t: {naming: upper}}",
        "deletes: soft\ntables: {t: {deletes: {column: gone}}}",
        "unwrap: true\ntables: {t: {unwrap: false}}",
        "tables: {'t*': {naming: snake}, t: {naming: upper}}"
      })
  void aSettingThatAnEntryOverridesIsNoUnmatchedRule(String pipeline) {
    assertThat(previewOfAnInsert(pipeline)).contains("1 kept").doesNotContain("never matched");
  }

  @Test
  void aSettingForAnotherTableIsAnUnmatchedRule() {
    assertThat(previewOfAnInsert("tables: {t: {naming: upper}, u: {naming: snake}}"))
        .contains("no record of a table that matches 'u' reached it");
  }

  private String previewOfAnInsert(String pipeline) {
    return rowsmith()
        .file("settings.yaml", pipeline)
        .input(
            "{\"before\":null,\"after\":{\"a\":1},\"source\":{\"connector\":\"postgresql\"},\"op\":\"c\"}\n")
        .run("preview", "settings.yaml", "-", "--topic", "t")
        .exits(0)
        .out();
  }
}
