package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

class SetSchemaTest {
  private static final String SCHEMA =
      "schema=id:int32,born:date,fee:base64_decimal(9,2),pets:array<struct<name:string,since:date>>";
  private final Table table = Table.of("*id int64").schemas(false);
  private final Chain declare = Chain.of("SetSchema", SCHEMA);

  @Test
  void typesAPlainRowAndItsKey() {
    Output output =
        declare
            .typed(table.plain("{pets: [{since: 2}], fee: 'MQY=', born: '1970-01-02', id: 7}"))
            .hasColumns("id", "born", "fee", "pets")
            .hasType("born", "date?")
            .has("{id: 7, born: 1, pets: [{name: null, since: 2}]}");
    assertThat(((Struct) output.record().value()).get("fee")).hasToString("125.50");
    assertThat(((Struct) output.record().key()).get("id")).isEqualTo(7);
  }

  @Test
  void givesEveryChangeOneEnvelopeAndEveryKeyOneSchema() {
    SourceRecord created = declare.typed(table.create("{id: 7, born: 3}")).record();
    SourceRecord deleted =
        declare
            .typed(table.withKeyHeader(table.delete("{id: 7}"), Table.NEW_KEY, "{id: 8}"))
            .isChange("d", "{id: 7, born: null, fee: null, pets: null}", null)
            .hasHeader(Table.NEW_KEY, "{id: 8}")
            .record();
    assertThat(created.valueSchema().name()).isEqualTo("db.public.people.Envelope");
    assertThat(deleted.valueSchema()).isEqualTo(created.valueSchema());
    assertThat(declare.typed(table.truncate()).record().valueSchema())
        .isEqualTo(created.valueSchema());
    assertThat(deleted.headers().lastWithName(Table.NEW_KEY).schema())
        .isEqualTo(created.keySchema());
    assertThat(declare.typed(table.tombstone("{id: 7}")).record().key()).isEqualTo(created.key());
  }

  @Test
  void typesAPlainKeyThatHasAName() {
    SourceRecord record = Table.rekeyed(table.plain("{id: 7}"), null, "7");
    assertThat(declare.typed(record).record().key()).isEqualTo("7");
    Chain named = Chain.of("SetSchema", SCHEMA, "key.column=id");
    assertThat(named.typed(record).record().keySchema().type()).isEqualTo(Schema.Type.INT32);
    named.fails(Table.rekeyed(record, null, "007"), "key");
  }

  @Test
  void losesNoColumnInSilence() {
    declare.fails(table.plain("{id: 7, nick: 'x'}"), "'nick'", "unlisted.columns=drop");
    declare.fails(table.plain("{id: 7, born: 'soon'}"), "'born'");
    Chain drop = Chain.of("SetSchema", "schema=id:int32,born:date", "unlisted.columns=drop");
    drop.typed(table.plain("{id: 7, nick: 'x'}")).hasRow("{id: 7, born: null}");
    drop.fails(table.plain("{id: 7, Born: 1}"), "'Born'");
    drop.fails(table.plain("{id: 7, __deleted: 'true'}"), "__deleted");
    Chain.of("SetSchema", "schema=born:date", "unlisted.columns=drop")
        .fails(table.tombstone("{id: 7}"), "'id'", "key");
  }

  @Test
  void keepsDroppedColumnsOutOfRejectedRecords() {
    Chain.of("SetSchema", SCHEMA, "unlisted.columns=drop", "on.error=reject", "reject.topic=bad")
        .apply(table.plain("{id: 7, born: 'soon', nick: 'CANARY'}"))
        .hasRow("{id: 7, born: 'soon'}")
        .neverShows("CANARY");
  }

  @Test
  void laterRulesSeeTheSchemaChainedOrInAPipeline() {
    List<List<String>> steps =
        List.of(
            List.of("RenameColumns", "renames=dob:born"),
            List.of("SetSchema", "schema=id:int32,born:date"),
            List.of("ComputeColumns", "expressions=at = struct('day', born, 'n', id)"),
            List.of("FilterRows", "where=born > date '2000-01-01'"));
    for (SourceRecord record :
        List.of(table.plain("{id: 7, dob: 20000}"), table.update(null, "{id: 7, dob: 3}"))) {
      assertThat(Wire.whole(Chain.pipeline(steps).typed(record).record()))
          .isEqualTo(Wire.whole(Chain.of(steps).typed(record).record()));
    }
  }

  @Test
  void replacesASchemaThatIsThere() {
    Table typed = Table.of("*id int64, born string");
    Chain.of("SetSchema", "schema=born:date,id:int32")
        .apply(typed.create("{id: 7, born: '1970-01-03'}"))
        .hasColumns("born", "id")
        .hasRow("{born: 2, id: 7}");
    Chain.of("SetSchema", "schema=id:int32").fails(typed.create("{id: 7, born: ''}"), "'born'");
  }

  @Test
  void refusesPathsAndRepeats() {
    Chain.refuses("SetSchema", List.of("schema=a.b:int32"), "struct<");
    Chain.refuses("SetSchema", List.of("schema=a:int32,a:date"), "twice");
  }

  @Test
  void deliveryFollowsTheSchemaChainedOrInAPipeline() {
    List<List<String>> steps =
        List.of(
            List.of("SetSchema", "schema=id:int32,pets:array<struct<chip:string>>"),
            List.of("HashColumns", "columns=pets[*].chip", "algorithm=SHA-256"),
            List.of("SoftDelete"),
            List.of("SetKey", "columns=id", "format=value"),
            List.of("UnwrapRows"));
    for (SourceRecord record :
        List.of(table.create("{id: 7, pets: [{chip: 'CANARY'}]}"), table.delete("{id: 7}"))) {
      SourceRecord fused = Chain.pipeline(steps).typed(record).neverShows("CANARY").record();
      assertThat(fused.key()).isEqualTo(7);
      assertThat(Wire.whole(fused)).isEqualTo(Wire.whole(Chain.of(steps).typed(record).record()));
    }
  }
}
