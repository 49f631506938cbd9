package io.rowsmith.transforms;

import static io.rowsmith.transforms.MongoCollection.at;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MongoDocumentsTest {
  private static final String HEX = "6500000000000000000000aa";
  private static final String OID = "{'$oid': '" + HEX + "'}";
  private static final String PLAIN = "algorithm=SHA-256";

  static String hash(String text) {
    return Chain.of("HashColumns", "columns=a", PLAIN)
        .apply(Table.of("a string").plain("{a: '" + text + "'}"))
        .row()
        .get("a")
        .asText();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void editsBothImagesInPlaceAndLeavesAbsentFieldsAbsent(boolean schemas) {
    MongoCollection members = new MongoCollection(schemas, OID);
    Chain chain = Chain.of("HashColumns", "columns=ssn,home.street", PLAIN);
    String rest = "{'_id': " + OID + ",  'n': {'$numberLong': '5'},'x': 1.50,'ssn': ";
    Output output = chain.apply(members.update(rest + "'a'}", rest + "'b'}", "{'ssn': 'b'}"));
    assertThat(at(output, "/before")).isEqualTo(rest + "'" + hash("a") + "'}");
    assertThat(at(output, "/after")).isEqualTo(rest + "'" + hash("b") + "'}");
    chain.apply(members.create("{'_id': " + OID + "}")).isUntouched();
    chain.apply(members.delete(null)).isUntouched();
    chain.apply(members.tombstone()).isUntouched();
    chain.fails(members.create("{'SSN': 'a'}"), "'SSN'");
    Chain.of("DropColumns", "columns=ssn", "missing.column=fail")
        .fails(members.create("{}"), "'ssn'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {OID + "|" + OID + "|" + HEX, "1004|{'$numberLong': '1004'}|1004", "'kim'|'kim'|kim"})
  void hashesTheIdAlikeInTheKeyTheDocumentAndAFirstTombstone(String key, String id, String text) {
    for (boolean schemas : List.of(true, false)) {
      MongoCollection members = new MongoCollection(schemas, key);
      Chain chain = Chain.of("HashColumns", "columns=_id", PLAIN);
      String hashed = "{id: '\"" + hash(text) + "\"'}";
      chain.apply(members.tombstone()).hasKey(hashed);
      Output created = chain.apply(members.create("{'_id': " + id + "}")).hasKey(hashed);
      assertThat(at(created, "/after")).isEqualTo("{'_id': '" + hash(text) + "'}");
      chain.apply(members.delete(null)).hasKey(hashed);
      chain.apply(members.update(null, null, "{'a': 1}")).hasKey(hashed);
      assertThat(chain.apply(members.tombstone()).record().keySchema())
          .isEqualTo(created.record().keySchema());
      chain.fails(
          Table.rekeyed(members.delete(null), null, "Struct{id=" + key + "}"), "key converter");
      Chain.of("DropColumns", "columns=_id").fails(members.delete(null), "key column");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFieldNamedIdIsNotTheKey(boolean schemas) {
    MongoCollection members = new MongoCollection(schemas, "7");
    Chain chain = Chain.of("HashColumns", "columns=id", PLAIN);
    chain.apply(members.create("{'_id': 7, 'id': 'a'}")).hasKey("{id: '7'}");
    chain.apply(members.tombstone()).isUntouched();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        OID + "| upper(v) | '6500000000000000000000AA'",
        "{'$date': 86400000} | date_trunc('year', v) | {'$date': 0}",
        "{'$date': '1970-01-02T00:00:00Z'} | v | {'$date': 86400000}",
        "{'$date': {'$numberLong': '-1'}} | cast(v as string) | '1969-12-31T23:59:59.999Z'",
        "{'$numberLong': '9007199254740993'} | v + 1 | {'$numberLong': '9007199254740994'}",
        "{'$numberInt': '4'} | v + 1 | 5",
        "{'$numberDecimal': '0.10'} | v * 3 | {'$numberDecimal': '0.30'}",
        "1.5 | v * 2 | 3.0",
        "{'$numberDouble': '-Infinity'} | v | {'$numberDouble': '-Infinity'}",
        "{'$binary': 'AQI=','$type': '00'} | length(v) | 2",
        "{'$binary': {'base64': 'AQI=','subType': '00'}} | v | {'$binary': 'AQI=','$type': '00'}",
        "{'$date': 'soon'} | v | {'$date':'soon'}"
      })
  void readsAndWritesExtendedJsonByItsMeaning(String given, String expression, String result) {
    Output output =
        Chain.of("ComputeColumns", "expressions=r = " + expression)
            .apply(new MongoCollection(true, "1").create("{'v': " + given + "}"));
    assertThat(at(output, "/after")).isEqualTo("{'v': " + given + ",'r':" + result + "}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aValueThatIsOnlyMovedKeepsItsType(boolean schemas) {
    SourceRecord record =
        new MongoCollection(schemas, OID)
            .create("{'_id': " + OID + ",'ref': " + OID + ",'s': ' a'}");
    assertThat(
            at(
                Chain.of("RenameColumns", "renames=ref:owner").then("CleanseText").apply(record),
                "/after"))
        .isEqualTo("{'_id': " + OID + ",'owner': " + OID + ",'s': 'a'}");
    assertThat(at(Chain.of("CastColumns", "casts=ref:string").apply(record), "/after"))
        .contains("'ref': '" + HEX + "'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFilterFollowsDocumentsInAndOut(boolean schemas) {
    MongoCollection members = new MongoCollection(schemas, "1");
    Chain filter = Chain.of("FilterRows", "where=agreed = true");
    filter.apply(members.create("{'_id': 1}")).isDropped();
    Output entered =
        filter.apply(members.update("{'_id': 1}", "{'_id': 1,'agreed': true}", "{'agreed': true}"));
    assertThat(at(entered, "/op")).isEqualTo("c");
    assertThat(at(entered, "/updateDescription")).isNull();
    Output left =
        filter
            .apply(members.update(null, "{'_id': 1,'note': 'CANARY'}", "{'note': 'CANARY'}"))
            .neverShows("CANARY");
    assertThat(at(left, "/op")).isEqualTo("d");
    assertThat(at(left, "/after")).isNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRejectedRecordHoldsNoHiddenValue(boolean schemas) {
    MongoCollection members = new MongoCollection(schemas, "'CANARY'");
    Chain chain =
        Chain.of("CastColumns", "casts=age:int32", "on.error=reject", "reject.topic=bad")
            .then("HashColumns", "columns=_id,home.street", PLAIN);
    for (SourceRecord record :
        List.of(
            members.create("{'_id': 'CANARY','age': 'old','home': {'street': 'CANARY'}}"),
            members.update(null, null, "{'age': 'old','home.street': 'CANARY'}"))) {
      Output output =
          chain.apply(record).neverShows("CANARY").hasKey("{id: '\"" + hash("CANARY") + "\"'}");
      assertThat(output.record().topic()).isEqualTo("bad");
      assertThat(output.value().toString()).contains("old");
    }
    for (SourceRecord broken :
        List.of(
            members.create("{'home': 'CANARY"), members.update(null, null, "{'home': 'CANARY"))) {
      SourceRecord rejected =
          chain.transforms().get(1).apply(chain.transforms().get(0).apply(broken));
      assertThat(Wire.whole(rejected)).startsWith("bad").doesNotContain("CANARY");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void setSchemaMakesAnEnvelopeOfRows(boolean schemas) {
    MongoCollection members = new MongoCollection(schemas, OID);
    Chain chain = Chain.of("SetSchema", "schema=_id:string,at:timestamp");
    Output output =
        chain
            .typed(members.create("{'_id': " + OID + ",'at': {'$date': 5}}"))
            .hasRow("{_id: '" + HEX + "', at: 5}");
    assertThat(((Struct) output.record().key()).get("_id")).isEqualTo(HEX);
    assertThat(chain.typed(members.tombstone()).record().key()).isEqualTo(output.record().key());
    chain.fails(members.update(null, null, "{'at': {'$date': 6}}"), "capture.mode");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void softDeletesAndUnwrappingGiveDocuments(boolean schemas) {
    MongoCollection members = new MongoCollection(schemas, OID);
    List<List<String>> steps =
        List.of(
            List.of("SoftDelete"),
            List.of("UnwrapRows"),
            List.of("HashColumns", "columns=_id", PLAIN));
    for (Chain chain : List.of(Chain.of(steps), Chain.pipeline(steps))) {
      Output output = chain.apply(members.delete(null)).neverShows(HEX);
      assertThat(Wire.json(output.value().asText()))
          .isEqualTo(Wire.json("{_id: '" + hash(HEX) + "', _deleted: true}"));
      chain.fails(members.update(null, null, "{'a': 1}"), "capture.mode");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSignalPassesEveryRule(boolean schemas) {
    Chain.of("FilterRows", "where=agreed = true")
        .apply(
            new MongoCollection(schemas, "'s'")
                .create("{'_id': 's','type': 'execute-snapshot','data': {}}"))
        .isUntouched();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPathReachesIntoACompoundId(boolean schemas) {
    MongoCollection members = new MongoCollection(schemas, "{'shop': 1,'email': 'CANARY'}");
    Chain chain = Chain.of("HashColumns", "columns=_id.email", PLAIN);
    for (SourceRecord record :
        List.of(
            members.tombstone(),
            members.create("{'_id': " + members.id() + "}"),
            members.update(null, null, "{'n': 1}"))) {
      assertThat(chain.apply(record).neverShows("CANARY").key().get("id").asText())
          .isEqualTo(MongoCollection.text("{'shop': 1,'email': '" + hash("CANARY") + "'}"));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTopicFromAFieldNeedsTheDocument(boolean schemas) {
    MongoCollection members = new MongoCollection(schemas, OID);
    Chain route = Chain.of("SetTopic", "topic=m_{region}", "before.images=full");
    assertThat(route.apply(members.create("{'_id': " + OID + ",'region': 'eu'}")).record().topic())
        .isEqualTo("m_eu");
    route.fails(members.update(null, null, "{'n': 1}"), "capture.mode");
    Chain rekey = Chain.of("SetKey", "columns=_id", "format=value");
    for (SourceRecord record :
        List.of(members.update(null, null, "{'n': 1}"), members.tombstone())) {
      assertThat(rekey.apply(record).record().key()).isEqualTo(HEX);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFirstTombstoneWithANumericIdIsNotMissedByAGlob(boolean schemas) {
    MongoCollection members = new MongoCollection(schemas, "1004");
    Chain chain = Chain.of("HashColumns", "columns=*_id", PLAIN);
    chain.fails(members.tombstone(), "list _id by name");
    chain.apply(members.create("{'_id': 1004}"));
    chain.apply(members.tombstone()).hasKey("{id: '\"" + hash("1004") + "\"'}");
  }

  @Test
  void aHiddenSubdocumentIsNotMissedOnceItIsFlattened() {
    Table rows = Table.of("id int32").schemas(false);
    Map<String, String> key = Map.of("id", "a");
    SourceRecord flat = Table.rekeyed(rows.plain("{_id: 'a', home_street: 'private'}"), null, key);
    Chain.of("DropColumns", "columns=home").fails(flat, "'home_*'");
    Chain.of("DropColumns", "columns=home,home_*").apply(flat).hasRow("{_id: 'a'}");
    Chain.of("DropColumns", "columns=home")
        .apply(
            Table.rekeyed(rows.plain("{_id: 'a', home: 'private', home_known: true}"), null, key))
        .hasRow("{_id: 'a', home_known: true}");
  }
}
