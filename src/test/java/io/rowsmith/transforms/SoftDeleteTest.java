package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SoftDeleteTest {
  private static final Table PEOPLE =
      Table.of("*id int32, name string, tier string = 'basic', note string? = 'none'");
  private static final String ROW = "{id: 1, name: 'Ada', tier: 'gold', note: 'n'}";
  private static final String STAND_INS = "{id: 1, name: '', tier: 'basic', note: null}";

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDeleteCarriesOnlyItsKeyAndTheFlag(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    Chain chain = Chain.of("SoftDelete");
    chain.apply(table.update(ROW, ROW)).has("{name: 'Ada', _deleted: false}");
    chain.apply(table.delete(STAND_INS)).isChange("u", "null", "{id: 1, _deleted: true}");
    SourceRecord bare = table.delete(null);
    SourceRecord keyed = table.tombstone(ROW);
    chain
        .apply(Table.rekeyed(bare, keyed.keySchema(), keyed.key()))
        .isChange("u", "null", "{id: 1, _deleted: true}");
    chain.apply(keyed).isDropped();
    chain.apply(table.truncate()).isChange("t", "null", "null");
  }

  @Test
  void otherColumnsAreOptionalAndAStandInCostsNoDefault() {
    Chain chain = Chain.of("SoftDelete");
    chain.apply(PEOPLE.delete(STAND_INS)).hasColumns("id", "_deleted");
    chain
        .apply(PEOPLE.create(ROW))
        .hasType("id", "int32")
        .hasType("name", "string?")
        .hasType("tier", "string? = 'basic'")
        .hasType("note", "string? = 'none'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void withWholeRowsTheLastValuesStay(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    SourceRecord delete = table.delete(ROW);
    Output output =
        Chain.of("SoftDelete", "before.images=full", "column=gone", "time.column=gone_at")
            .apply(
                delete.newRecord(
                    delete.topic(),
                    null,
                    delete.keySchema(),
                    delete.key(),
                    delete.valueSchema(),
                    delete.value(),
                    1_000L))
            .has("{name: 'Ada', gone: true}");
    assertThat(output.value().get("before").get("gone").asBoolean()).isFalse();
    assertThat(output.value().get("before").get("gone_at").isNull()).isTrue();
    assertThat(output.row().get("gone_at").asText())
        .isEqualTo(schemas ? "1000" : "1970-01-01T00:00:01Z");
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void laterRulesSkipWhatTheDeleteLacks(boolean schemas, boolean onePass) {
    Chain.either(
            onePass,
            List.of("SoftDelete"),
            List.of("FilterRows", "where=tier = 'gold'"),
            List.of("ValidateRows", "check=name != ''"),
            List.of("HashColumns", "columns=name", "algorithm=SHA-256"),
            List.of("ComputeColumns", "expressions=label = concat(id, tier); origin = 'crm'"),
            List.of("RenameColumns", "case=upper"),
            List.of("UnwrapRows"))
        .apply(PEOPLE.schemas(schemas).delete(STAND_INS))
        .hasRow("{ID: 1, _DELETED: true, ORIGIN: 'crm'}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPipelineKeepsWhatItComputesFromTheEventAndAFiltersDeleteStaysReal(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    Chain chain =
        Chain.of(
            "Pipeline",
            "pipeline=deletes: soft\nunwrap: true\ntables: {people: {filters: \"name != 'Bo'\", computed: {_op: op(), shout: upper(name)}}}");
    chain.apply(table.delete(STAND_INS)).hasRow("{id: 1, _op: 'd', _deleted: true}");
    chain.reshaping(table.update(ROW, ROW.replace("Ada", "Bo"))).hasKey("{id: 1}").hasRow("null");
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void plainRowsNeedTheirTombstonesAsRows(boolean schemas, boolean onePass) {
    Table table = PEOPLE.schemas(schemas);
    Chain.of("SoftDelete").fails(table.plain(ROW), "tombstones=row");
    List<String> soft = List.of("SoftDelete", "tombstones=row");
    List<String> hash = List.of("HashColumns", "columns=id,name", "algorithm=SHA-256");
    String flagged = "{id: '" + Digest.sha256("1") + "', _deleted: true}";
    Chain.either(onePass, hash, soft).reshaping(table.tombstone(ROW)).hasRow(flagged);
    Chain.either(onePass, soft, hash).reshaping(table.tombstone(ROW)).hasRow(flagged);
    Chain.either(onePass, List.of("UnwrapRows"), soft)
        .reshaping(table.delete(STAND_INS))
        .hasRow("{id: 1, _deleted: true}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTakenNameAndADeleteWithoutAKeyAreErrors(boolean schemas) {
    Chain.of("SoftDelete", "column=note")
        .fails(PEOPLE.schemas(schemas).create(ROW), "already has", "note");
    Chain.of("SoftDelete")
        .fails(Table.of("n int32").schemas(schemas).delete("{n: 1}"), "key", "before.images=full");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anUnwrappedDeleteIsNotLostWhenItComesFirst(boolean schemas) {
    Chain.of("UnwrapRows")
        .then("SoftDelete")
        .fails(PEOPLE.schemas(schemas).delete(STAND_INS), "tombstones=row");
  }
}
