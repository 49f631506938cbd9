package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static io.rowsmith.transforms.Table.OLD_KEY;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules reach keys of every form, and two keys never become one. */
class KeysTest {
  private static final Table PEOPLE = Table.of("*code string, name string");
  private static final String ROW = "{code: 'a', name: 'b'}";

  @Test
  void keyColumnNamesAPrimitiveKey() {
    SourceRecord record = Table.rekeyed(PEOPLE.create(ROW), Schema.STRING_SCHEMA, "a");
    Chain.of("HashColumns", "columns=code", "algorithm=SHA-256", "key.column=code")
        .apply(record)
        .hasKey(hashed("#a#"));
    Chain.of("HashColumns", "columns=code", "algorithm=SHA-256").fails(record, "key.column=code");
    Chain.of("DropColumns", "columns=code", "key.column=code").fails(record, "key column");
    Chain.of("FilterRows", "where=code = 'z'", "key.column=code")
        .apply(Table.rekeyed(PEOPLE.tombstone(ROW), null, "a"))
        .isDropped();
  }

  @Test
  void aKeyOfJsonTextCannotKeepAHiddenColumnInSilence() {
    String json = "{\"code\":\"a\"}";
    SourceRecord text = Table.rekeyed(PEOPLE.create(ROW), Schema.STRING_SCHEMA, json);
    SourceRecord bytes =
        Table.rekeyed(PEOPLE.create(ROW), Schema.BYTES_SCHEMA, json.getBytes(UTF_8));
    Chain.of("HashColumns", "columns=code", "algorithm=SHA-256")
        .fails(text, "'code'", "key converter");
    Chain.of("DropColumns", "columns=code").fails(bytes, "'code'", "key converter");
    Chain.of("DropColumns", "columns=name").apply(text).hasColumns("code");
    Chain.of("DropColumns", "columns=code", "apply.to=value").apply(text).hasColumns("name");
  }

  @Test
  void aPrimitiveKeyKeepsItsDeclaredTypeThroughARename() {
    Chain pipeline =
        Chain.of(
            "Pipeline",
            "key.column=day",
            "column.types=day:date",
            "pipeline=tables: {people: {columns: [{source: day, dest: d}], steps: [{type: HashColumns, columns: d, algorithm: SHA-256}]}}");
    pipeline
        .apply(Table.rekeyed(Table.of("day int32").create("{day: 0}"), Schema.INT32_SCHEMA, 0))
        .hasKey(hashed("#1970-01-01#"))
        .hasRow(hashed("{d: #1970-01-01#}"));
  }

  @Test
  void aKeyMayBeAMapWithASchema() {
    Chain chain = Chain.of("HashColumns", "columns=code", "algorithm=SHA-256");
    chain
        .apply(Table.rekeyed(PEOPLE.create(ROW), Table.schema("map(string)"), Map.of("code", "a")))
        .hasKey(hashed("{code: #a#}"));
    Schema numbered = SchemaBuilder.map(Schema.INT32_SCHEMA, Schema.INT32_SCHEMA).build();
    chain.apply(Table.rekeyed(PEOPLE.create(ROW), numbered, Map.of(1, 2))).hasKey("[[1, 2]]");
  }

  @Test
  void applyToValueLeavesTheKeyAndItsHeaders() {
    Chain.of("HashColumns", "columns=code", "algorithm=SHA-256", "apply.to=value")
        .apply(PEOPLE.withKeyHeader(PEOPLE.create(ROW), OLD_KEY, "{code: 'z'}"))
        .has(hashed("{code: #a#}"))
        .hasKey("{code: 'a'}")
        .hasHeader(OLD_KEY, "{code: 'z'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ToBoolean | columns=code | truthy=["a"] | true
      ComputeColumns | expressions=code = upper(code) | on.error=fail | "A"
      MapValues | columns=code | mapping={"a": "x", "b": "x"} | "x"
      CleanseText | columns=code | rules=upper | "A"
      """)
  void aChangeThatCouldMergeKeysNeedsConsent(
      String transform, String first, String second, String result) {
    for (Table table : List.of(PEOPLE, PEOPLE.schemas(false))) {
      for (SourceRecord record : List.of(table.create(ROW), table.tombstone(ROW))) {
        Chain.of(transform, first, second).fails(record, "'code'", "key.changes=allow");
        Chain.of(transform, first, second, "key.changes=allow")
            .apply(record)
            .hasKey("{code: " + result + "}");
      }
    }
  }

  @Test
  void evenWithConsentAKeyComesRepeatablyFromKeyColumns() {
    Chain.of("ComputeColumns", "expressions=code = name", "key.changes=allow")
        .fails(PEOPLE.create(ROW), "key columns alone", "'name'");
    Chain.of("ComputeColumns", "expressions=code = uuid()", "key.changes=allow")
        .fails(PEOPLE.create(ROW), "the same every time");
    Chain.of("HashColumns", "columns=name", "algorithm=SHA-256", "target=code", "key.changes=allow")
        .fails(PEOPLE.create(ROW), "key columns alone");
  }

  @Test
  void aMappingMustBeOneToOne() {
    String mapping = Chain.json("mapping", "{a: 'x', b: 'y'}");
    Chain.of("MapValues", "columns=code", mapping).apply(PEOPLE.create(ROW)).hasKey("{code: 'x'}");
    for (String loose : List.of("default=z", "unmatched=keep", "case.sensitive=false")) {
      Chain.of("MapValues", "columns=code", mapping, loose)
          .fails(PEOPLE.create(ROW), "key.changes=allow");
    }
  }

  @Test
  void twoSpellingsOfANumberDoNotBecomeOneKey() {
    Chain cast = Chain.of("CastColumns", "casts=code:int32", "narrowing=exact", "on.error=null");
    cast.apply(PEOPLE.create("{code: '7', name: ''}"))
        .hasKey("{code: 7}")
        .hasType("code", "int32?");
    cast.fails(PEOPLE.create("{code: '007', name: ''}"), "'code'", "key.changes=allow");
    cast.fails(PEOPLE.tombstone("{code: 'x'}"), "'code'");
  }

  @Test
  void aTargetLeavesTheKeyAlone() {
    Chain.of("ToBoolean", "columns=code", "target=flag", "truthy=[\"a\"]")
        .apply(PEOPLE.create(ROW))
        .hasKey("{code: 'a'}")
        .has("{flag: true}");
  }

  @Test
  void withoutASchemaASelectionByTypeRefusesOnlyAKeyOfThatType() {
    Table table = Table.of("*id int32, day int32, note string").schemas(false);
    String row = "{id: 1, day: 365, note: '{\"a\": 2}'}";
    Chain dates = Chain.of("ConvertDate", "columns=type(date)", "column.types=day:date");
    dates.apply(table.create(row)).hasKey("{id: 1}").has("{id: 1, day: '1971-01-01'}");
    dates.apply(table.tombstone(row)).hasKey("{id: 1}");
    Chain.of("FlattenJson", "columns=type(string)")
        .apply(table.create(row))
        .hasKey("{id: 1}")
        .hasRow("{id: 1, day: 365, 'note.a': 2}");

    Chain upper = Chain.of("CleanseText", "columns=type(string)", "rules=upper");
    upper.apply(table.create("{id: 1, note: 'n'}")).hasRow("{id: 1, note: 'N'}");
    upper.fails(table.create("{id: 'k', note: 'n'}"), "'id'", "key.changes");
    upper.fails(table.tombstone("{id: 'k'}"), "'id'", "key.changes");
  }

  @Test
  void aMisspeltKeyColumnCannotLeaveTheKeyRaw() {
    SourceRecord record =
        Table.rekeyed(
            Table.of("email string, n int32").create("{email: 'e', n: 1}"),
            Schema.STRING_SCHEMA,
            "e");
    Chain.of("HashColumns", "columns=email", "algorithm=SHA-256", "key.column=emial")
        .fails(record, "key.column", "'emial'", "'email'");
    Chain.of("DropColumns", "columns=n", "key.column=account").apply(record).hasKey("'e'");
  }
}
