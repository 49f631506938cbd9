package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the row is in each kind of record, and which records hold none. */
class RecordKindsTest {
  private static final Table PEOPLE = Table.of("*id int32, ssn string?");
  private static final Chain HASH = Chain.of("HashColumns", "columns=id,ssn", "algorithm=SHA-256");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRuleReachesBothImagesAndTheKey(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    Output output = HASH.apply(table.update("{id: 1, ssn: 'a'}", "{id: 1, ssn: 'b'}"));
    output
        .isChange("u", hashed("{id: #1#, ssn: #a#}"), hashed("{id: #1#, ssn: #b#}"))
        .hasKey(hashed("{id: #1#}"));
    assertThat(output.value().get("ts_ms").asInt()).isEqualTo(5);
    assertThat(output.record().kafkaPartition()).isEqualTo(3);
    HASH.apply(table.plain("{id: 1, ssn: 'a'}")).hasRow(hashed("{id: #1#, ssn: #a#}"));
    HASH.apply(table.tombstone("{id: 1}")).hasKey(hashed("{id: #1#}")).hasRow(null);
  }

  @Test
  void anEnvelopeKeepsItsNameAndOneSchemaForBothImages() {
    Schema envelope = HASH.apply(PEOPLE.create("{id: 1}")).record().valueSchema();
    assertThat(envelope.name()).isEqualTo("db.public.people.Envelope");
    assertThat(envelope.field("before").schema()).isSameAs(envelope.field("after").schema());
    assertThat(envelope.field("after").schema().name()).isEqualTo("db.Value");
    assertThat(HASH.apply(PEOPLE.delete("{id: 2}")).record().valueSchema()).isSameAs(envelope);
  }

  @Test
  void aTruncateHasTheSchemaOfItsTablesOtherEvents() {
    Chain chain = Chain.of("CastColumns", "casts=id:int64,ssn:string", "on.error=null");
    Output truncate = chain.apply(PEOPLE.truncate()).isChange("t", null, null).hasKey(null);
    Schema usual = chain.apply(PEOPLE.create("{id: 1}")).record().valueSchema();
    assertThat(chain.apply(PEOPLE.truncate()).record().valueSchema()).isEqualTo(usual);
    assertThat(truncate.record().valueSchema()).isEqualTo(usual);
    assertThat(truncate.record().keySchema()).isNull();
  }

  @Test
  void aTruncateWithoutASchemaOrASourceIsNoRow() {
    SourceRecord truncate =
        Table.of("op string").schemas(false).plain("{before: null, after: null, op: 't'}");
    Chain.of("FilterRows", "where=id = 1").apply(truncate).isUntouched();
  }

  @Test
  void aNullValueHasItsSchemaRewritten() {
    List<SourceRecord> records = Wire.captured("unwrapped", true);
    Chain chain = Chain.of("DropColumns", "columns=ssn");
    Schema usual =
        chain.apply(records.get(0)).hasColumns("id", "status", "dt").record().valueSchema();
    SourceRecord first = records.get(0);
    SourceRecord delete =
        first.newRecord(
            first.topic(), null, first.keySchema(), first.key(), first.valueSchema(), null, null);
    assertThat(chain.transforms().get(0).apply(delete).valueSchema()).isEqualTo(usual);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRealChangeStreamShowsNoHashedOrDroppedValue(boolean schemas) {
    Chain chain =
        Chain.of("HashColumns", "columns=email", "algorithm=SHA-256")
            .then("DropColumns", "columns=ssn");
    assertThat(Wire.captured("customers", schemas))
        .hasSize(10)
        .allSatisfy(record -> chain.apply(record).neverShows("@", "000-11-"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anUnwrappedDeleteCountsAsABeforeImage(boolean schemas) {
    Table table = Table.of("*id int32, n string?, __deleted string, __op string").schemas(schemas);
    Chain cast = Chain.of("CastColumns", "casts=n:int32", "narrowing=exact");
    cast.apply(table.plain("{id: 1, n: 'x', __deleted: 'true', __op: 'd'}")).has("{n: null}");
    cast.fails(table.plain("{id: 1, n: 'x', __deleted: 'false', __op: 'u'}"), "'n'");
  }

  @Test
  void aRowWithColumnsNamedLikeAnEnvelopesIsARow() {
    for (boolean schemas : new boolean[] {true, false}) {
      Table table = Table.of("op string, before string, after string").schemas(schemas);
      Chain.of("HashColumns", "columns=after", "algorithm=SHA-256")
          .apply(table.plain("{op: 'u', before: 'a', after: 'b'}"))
          .has(hashed("{before: 'a', after: #b#}"));
    }
  }

  @Test
  void aSchemaThatHoldsItselfIsRefusedWhereARuleApplies() {
    SchemaBuilder node = SchemaBuilder.struct().optional().field("id", Schema.INT32_SCHEMA);
    node.field("left", node).field("right", node);
    SourceRecord record = new SourceRecord(null, null, "tree", node, new Struct(node).put("id", 1));
    assertThatThrownBy(() -> HASH.transforms().get(0).apply(record))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("holds itself");
    assertThat(
            Chain.of("HashColumns", "columns=id", "algorithm=SHA-256", "tables=other")
                .transforms()
                .get(0)
                .apply(record))
        .isSameAs(record);
  }

  @Test
  void otherValuesPointAtTheConverter() {
    HASH.fails(
        new SourceRecord(null, null, "t", Schema.STRING_SCHEMA, "hello"), "string", "converter");
    HASH.fails(
        new SourceRecord(null, null, "t", Schema.BYTES_SCHEMA, new byte[1]), "bytes", "converter");
    HASH.fails(new SourceRecord(null, null, "t", null, List.of(1)), "array", "converter");
    HASH.fails(PEOPLE.schemas(false).plain("{schema: {}, payload: {}}"), "schemas.enable=true");
  }

  @ParameterizedTest
  @CsvSource({
    "people, true",
    "public.people, true",
    "db.*.peo*, true",
    "routed, true",
    "'a,people', true",
    "ple, false",
    "db.public, false"
  })
  void tablesMatchTheTopicOrTheKeySchemasName(String tables, boolean matches) {
    SourceRecord made = PEOPLE.create("{id: 1, ssn: 'a'}");
    SourceRecord routed =
        made.newRecord(
            "all.routed",
            null,
            made.keySchema(),
            made.key(),
            made.valueSchema(),
            made.value(),
            null);
    assertThat(
            Chain.of("DropColumns", "columns=ssn", "tables=" + tables)
                .apply(routed)
                .row()
                .has("ssn"))
        .isEqualTo(!matches);
  }

  @Test
  void aTableThatIsMissedOnlyByLetterCaseDoesNotPassRaw() {
    SourceRecord record = PEOPLE.create("{id: 1, ssn: 'a'}");
    Chain.of("DropColumns", "columns=ssn", "tables=PEOPLE")
        .fails(record, "'PEOPLE'", "letter case");
    Chain.of("RenameColumns", "renames=ssn:n", "tables=PEOPLE").fails(record, "letter case");
    Chain.of("RenameColumns", "renames=ssn:n", "tables=PEOPLE", "missing.column=ignore")
        .apply(record)
        .hasRow("{id: 1, ssn: 'a'}");
    String entry = "People: {columns: [{source: ssn, drop: true}]}";
    Chain.of("Pipeline", "pipeline=tables: {'*': {}, " + entry + "}")
        .fails(record, "'People'", "letter case");
    Chain.of("Pipeline", "pipeline=tables: {people: {}, " + entry + "}")
        .apply(record)
        .isUntouched();
  }

  @Test
  void oneTransformServesManyThreadsAndSchemas() {
    Chain chain = Chain.of("HashColumns", "columns=s*", "algorithm=SHA-256");
    List<SourceRecord> records =
        IntStream.range(0, 300)
            .mapToObj(
                i ->
                    Table.of("s%d string".formatted(i % 9))
                        .on("t" + i % 4)
                        .schemas(i % 2 == 0)
                        .plain("{s%d: 'a'}".formatted(i % 9)))
            .toList();
    IntStream.range(0, records.size())
        .parallel()
        .forEach(i -> chain.apply(records.get(i)).hasRow(hashed("{s%d: #a#}".formatted(i % 9))));
  }

  @Test
  void aSourceBlockMayHaveACopyOfItsSchema() {
    SourceRecord record = PEOPLE.create("{id: 1, ssn: 'a'}");
    Struct source = new Struct(Table.schema("struct(connector string)")).put("connector", "mysql");
    ((Struct) record.value()).put("source", source);

    Output output = Chain.of("DropColumns", "columns=ssn").apply(record).hasRow("{id: 1}");

    assertThat(((Struct) output.record().value()).get("source")).isSameAs(source);
  }
}
