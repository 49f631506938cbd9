package io.rowsmith.transforms;

import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A hiding rule that runs without fault must not leave the value that it was meant for. */
class RawLeftoversTest {
  private static final Table ANY = Table.of("id int32").schemas(false);
  private static final String PLAIN = "algorithm=SHA-256";

  private static Chain pipeline(String entry) {
    return Chain.of("Pipeline", Chain.json("pipeline", "{tables: {people: " + entry + "}}"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOverwriteInAnotherSpellingIsRefused(boolean schemas) {
    Table table = Table.of("*id int32, tax_id string?, home struct(zip string)?").schemas(schemas);
    String row = "{id: 1, tax_id: 'private', home: {zip: 'private'}}";
    for (SourceRecord record : List.of(table.create(row), table.delete(row))) {
      Chain.of("ComputeColumns", "expressions=TaxId = left(tax_id, 2)")
          .fails(record, "'TaxId'", "write 'tax_id'");
      Chain.of("ComputeColumns", "expressions=home.ZIP = null").fails(record, "'home.zip'");
      Chain.of("HashColumns", "columns=tax_id", "target=TAX_ID", PLAIN).fails(record, "'tax_id'");
      Chain.of(
              "MapColumns",
              "unmapped=keep",
              Chain.json(
                  "mappings", "[{target: 'taxid', type: 'expression', args: {expression: '1'}}]"))
          .fails(record, "'tax_id'");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aNewSpellingIsFineAsACopyOrIfTheOldOneGoes(boolean schemas) {
    SourceRecord record =
        Table.of("*id int32, ab string").schemas(schemas).create("{id: 1, ab: 'x'}");
    Chain.of("ComputeColumns", "expressions=a_b = ab")
        .then("DropColumns", "columns=ab")
        .apply(record)
        .hasRow("{id: 1, a_b: 'x'}");
    for (String dropped : List.of("columns=ab", "keep=id,a_b")) {
      Chain.pipeline(
              List.of(
                  List.of("ComputeColumns", "expressions=a_b = upper(ab)"),
                  List.of("DropColumns", dropped)))
          .apply(record)
          .hasRow("{id: 1, a_b: 'X'}");
    }
    Chain.of("ComputeColumns", "expressions=other = upper(ab)")
        .then("RenameColumns", "renames=other:AB")
        .apply(record)
        .hasRow("{id: 1, ab: 'x', AB: 'X'}");
  }

  @Test
  void theSearchBelowTheTopCoversSpellingsGlobsAndOverwrites() {
    SourceRecord record = ANY.plain("{kind: 'I', after: {E_MAIL: 'private'}}");
    Chain.of("DropColumns", "columns=email", "missing.column=ignore")
        .fails(record, "'after.E_MAIL'");
    Chain.of("FilterRows", "where=email = 'a'", "missing.column=ignore")
        .fails(record, "'after.E_MAIL'");
    Chain.of("DropColumns", "columns=*email*").fails(record, "'after.E_MAIL'");
    Chain.of("DropColumns", "columns=*MAIL").fails(record, "'after.E_MAIL'");
    Chain.of("ComputeColumns", "expressions=email = null").fails(record, "'after.E_MAIL'");
    Chain.of("DropColumns", "columns=*email*,after.E_MAIL").apply(record).neverShows("private");
    Chain.of("ComputeColumns", "expressions=email = upper(after.E_MAIL)")
        .apply(record)
        .has("{email: 'PRIVATE'}");
    pipeline("{columns: [{source: '*MAIL', drop: true}, {source: 'after', flatten: true}]}")
        .apply(record)
        .hasRow("{kind: 'I'}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTombstoneIsHeldToTheNearMissesOfItsKey(boolean schemas) {
    Table table = Table.of("*login string").schemas(schemas);
    SourceRecord tombstone = table.tombstone("{login: 'private'}");
    for (String columns : List.of("Login", "lgoin", "*LOGIN*")) {
      Chain.of("HashColumns", "columns=" + columns, PLAIN)
          .fails(tombstone, "'login'", "apply.to=value");
    }
    Chain drop = Chain.of("DropColumns", "columns=lgoin");
    drop.fails(table.delete("{login: 'private'}"), "'login'");
    drop.fails(tombstone, "'login'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTombstonePassesIfItsRowHasTheNamedColumn(boolean schemas) {
    Table table = Table.of("*user_id int32, user_ip string").schemas(schemas);
    SourceRecord tombstone = table.tombstone("{user_id: 1}");
    Chain hash = Chain.of("HashColumns", "columns=user_ip", PLAIN);
    hash.apply(table.delete("{user_id: 1, user_ip: ''}"));
    hash.apply(tombstone).isUntouched();
    Chain.of("HashColumns", "columns=user_ip", PLAIN, "apply.to=value")
        .apply(tombstone)
        .isUntouched();
    Chain.of("DropColumns", "columns=user_ip").apply(tombstone).isUntouched();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKeyThatNoRuleReachesFailsWithItsRow(boolean schemas) {
    Table table = Table.of("*login string").schemas(schemas);
    SourceRecord delete = table.delete("{login: 'private'}");
    Chain hash = Chain.of("HashColumns", "columns=login", PLAIN);
    hash.fails(Table.rekeyed(delete, null, "private"), "key.column");
    hash.fails(Table.rekeyed(table.tombstone("{login: ''}"), null, "private"), "tombstone");
    hash.fails(Table.rekeyed(delete, null, Map.of("LOGIN", "private")), "'LOGIN'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPipelinesGlobCoversEveryFlatteningAndItsSource(boolean schemas) {
    SourceRecord record =
        Table.of("*id int32, a string, b string")
            .schemas(schemas)
            .create("{id: 1, a: '{\"pin\": \"private\"}', b: '{\"pin\": \"private\"}'}");
    String hash = "{source: '*pin', hash: {algorithm: 'SHA-256'}}";
    pipeline(
            "{columns: ["
                + hash
                + ", {source: 'a', flatten: {keys: 'pin:string'}}], steps: [{type: 'FlattenJson', columns: 'b', keys: 'pin:string'}]}")
        .apply(record)
        .neverShows("private");
    String keeping =
        "{columns: ["
            + hash
            + ", {source: 'a', flatten: {keys: 'pin:string', 'keep.source': true}}]";
    pipeline(keeping + "}").fails(record, "inside 'a'", "keep.source");
    pipeline(keeping + ", steps: [{type: 'DropColumns', columns: 'a,b'}]}")
        .apply(record)
        .neverShows("private");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPartitionIsGuardedThroughFlatteningRenamesAndSpellings(boolean schemas) {
    Table table = Table.of("*pin string, meta string").schemas(schemas).on("db.public.people_7");
    SourceRecord record = table.create("{pin: 'private', meta: '{}'}");
    pipeline(
            "{columns: [{source: '*card', drop: true}, {source: 'meta', flatten: {keys: 'card:string'}}]}")
        .fails(record, "people_*");
    pipeline(
            "{columns: [{source: 'pin', dest: 'code'}], steps: [{type: 'HashColumns', columns: 'code', algorithm: 'SHA-256'}]}")
        .fails(table.tombstone("{pin: 'private'}"), "people_*");
    Chain.of("DropColumns", "columns=META", "tables=people").fails(record, "people_*");
  }

  @Test
  void aColumnThatAnotherTransformHashedDoesNotGoOut() {
    Table table = Table.of("*pin string").on("db.public.people_old");
    Chain chain =
        Chain.of("HashColumns", "columns=pin", PLAIN, "tables=people_old")
            .then("HashColumns", "columns=pin", PLAIN, "tables=people");
    String key =
        chain.apply(table.delete("{pin: 'private'}")).neverShows("private").key().toString();
    chain.apply(table.tombstone("{pin: 'private'}")).hasKey(key);
    Chain.of("HashColumns", "columns=pin", PLAIN, "tables=people")
        .fails(table.create("{pin: 'private'}"), "another transform", "'!people_*'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"drop", "fail"})
  void aRejectHoldsNothingOfATableThatMayNotGoOut(String unlisted) {
    Chain.of("ValidateRows", "check=id > 1", "on.error=reject", "reject.topic=bad")
        .then(
            "Pipeline",
            Chain.json("pipeline", "{tables: {orders: {}}, 'unlisted.tables': '" + unlisted + "'}"))
        .apply(Table.of("id int32, *name string").create("{id: 1, name: 'private'}"))
        .neverShows("private");
  }

  @Test
  void aDottedKeyDoesNotShieldTheNestedOne() {
    String both = "{id: 1, m: {'a.b': 'private1', a: {b: 'private2', c: 1}}}";
    String text = "'{\"a.b\":\"private1\",\"a\":{\"b\":\"private2\"}}'";
    Map<String, List<SourceRecord>> records =
        Map.of(
            "m.a.b",
            List.of(ANY.plain(both), ANY.update(both, both), ANY.delete(both)),
            "doc.a.b",
            List.of(
                ANY.plain("{doc: " + text + "}"),
                Table.of("doc Json").create("{doc: " + text + "}")));
    records.forEach(
        (path, list) -> {
          for (SourceRecord record : list) {
            Chain.of("DropColumns", "columns=" + path).apply(record).neverShows("private");
            Chain.of("HashColumns", "columns=" + path, PLAIN).apply(record).neverShows("private");
            Chain.of("ComputeColumns", "expressions=" + path + " = 'x'")
                .apply(record)
                .neverShows("private");
            if (!path.equals("m.a.b") || !record.equals(list.get(2))) {
              Chain.of(
                      "Pipeline",
                      "pipeline=tables: {people: {columns: [{source: "
                          + path
                          + ", drop: true}], steps: [{type: ValidateRows, check: 1 = 2}]}}",
                      "on.error=reject",
                      "reject.topic=rejects")
                  .apply(record)
                  .neverShows("private");
            }
          }
        });
    Chain.of("DropColumns", "columns=m.`a.b`")
        .apply(ANY.create(both))
        .hasRow("{id: 1, m: {a: {b: 'private2', c: 1}}}");
    Chain.of("DropColumns", "columns=a.b")
        .apply(ANY.create("{'a.b': 1, a: {b: 2}}"))
        .hasRow("{a: {b: 2}}");
  }
}
