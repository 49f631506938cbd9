package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.SilentListener;
import io.rowsmith.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The places besides the row and key where Debezium and Iceberg put a column's value. */
class CopiesOfColumnsTest {
  private static final Table PEOPLE = Table.of("*id int32, ssn string?, email string?");
  private static final String ROW = "{id: 1, ssn: 'SECRET', email: 'a@example.com'}";

  private final Chain drop = Chain.of("DropColumns", "columns=ssn");
  private final Chain hash = Chain.of("HashColumns", "columns=ssn", "secret=s");

  private static SourceRecord withStatement(String op, String after, boolean schemas) {
    String image = "struct(id int32, ssn string?)?";
    Schema envelope =
        Table.schema(
            "struct(before %s, after %1$s, op string, source struct(connector string, query string?, redo_sql string?))"
                .formatted(image));
    SchemaAndValue value =
        Wire.read(
            schemas ? envelope : null,
            Wire.json(
                "{before: null, after: %s, op: '%s', source: {connector: 'mysql', query: 'SECRET', redo_sql: 'SECRET'}}"
                    .formatted(after, op)));
    return new SourceRecord(null, null, "db.people", value.schema(), value.value());
  }

  private static SourceRecord with(
      SourceRecord record, String header, Schema schema, Object value) {
    record.headers().add(header, value, schema);
    return record;
  }

  private static SourceRecord with(SourceRecord record, String header, String value) {
    return with(record, header, Schema.OPTIONAL_STRING_SCHEMA, value);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStatementGoesWhereARuleHidesOrFilters(boolean schemas) {
    SourceRecord create = withStatement("c", "{id: 1, ssn: 'x'}", schemas);
    for (Chain chain : List.of(drop, hash, Chain.of("FilterRows", "where=id > 0"))) {
      assertThat((Object) chain.apply(create).value().get("source"))
          .isEqualTo(Wire.json("{connector: 'mysql', query: null, redo_sql: null}"));
      chain.apply(withStatement("t", null, schemas)).neverShows("SECRET");
    }
    Output renamed = Chain.of("RenameColumns", "renames=ssn:number").apply(create);
    assertThat(renamed.value().at("/source/query").asText()).isEqualTo("SECRET");
  }

  @Test
  void aStatementCanBeCopiedOnPurpose() {
    Chain.of("ComputeColumns", "expressions=statement = source('query')")
        .then("DropColumns", "columns=ssn")
        .apply(withStatement("c", "{id: 1, ssn: 'x'}", true))
        .has("{statement: 'SECRET'}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anUnwrappedStatementGoesEvenIfRenamedOrOnATombstone(boolean schemas) {
    Table table =
        Table.of(
                "*id int32, ssn string?, __query string?, __source_redo_sql string?, __source struct(query string?)?")
            .schemas(schemas);
    SourceRecord row =
        table.plain(
            "{id: 1, ssn: 'x', __query: 'SECRET', __source_redo_sql: 'SECRET', __source: {query: 'SECRET'}}");
    Chain.pipeline(
            List.of(
                List.of("RenameColumns", "renames=__query:sql"),
                List.of("DropColumns", "columns=ssn")))
        .apply(with(row, "__source_query", "SECRET"))
        .has("{sql: null}")
        .neverShows("SECRET");
    for (Chain chain : List.of(drop, Chain.of("FilterRows", "where=id > 0"))) {
      chain.apply(with(table.tombstone("{id: 1}"), "__query", "SECRET")).hasHeader("__query", null);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHeaderGetsTheRuleOfItsColumn(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    String digest = hash.apply(table.plain(ROW)).row().get("ssn").toString();
    for (SourceRecord record : List.of(table.plain(ROW), table.tombstone(ROW))) {
      with(with(record, "__before_ssn", "SECRET"), "__after_email", "A@example.com");
      hash.apply(record)
          .hasHeader("__before_ssn", digest)
          .hasHeader("__after_email", "'A@example.com'");
      assertThat(drop.apply(record).record().headers())
          .extracting(Header::key)
          .containsExactly("__after_email");
      Chain.of("RenameColumns", "renames=ssn:number")
          .then("HashColumns", "columns=number", "secret=s", "apply.to=value")
          .apply(record)
          .hasHeader("__before_number", digest);
      Chain.of("ComputeColumns", "expressions=email = lower(email); ssn = left(email, 1)")
          .apply(record)
          .hasHeader("__after_email", "'a@example.com'")
          .neverShows("SECRET");
    }
  }

  @Test
  void aHeaderWithABadValueOrALostTypeBecomesNull() {
    Chain.of("CastColumns", "casts=ssn:int64", "narrowing=exact")
        .apply(with(PEOPLE.plain("{id: 1, ssn: '7', email: null}"), "__before_ssn", "SECRET"))
        .hasHeader("__before_ssn", null);
    Chain.of("HashColumns", "columns=type(string)", "secret=s")
        .apply(with(PEOPLE.plain(ROW), "__before_ssn", Schema.INT32_SCHEMA, 123456789))
        .hasHeader("__before_ssn", null);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWholeImageGetsTheRules(boolean schemas) {
    Table table =
        Table.of(
                "*id int32, ssn string?, email string?, __before struct(id int32, ssn string?, email string?)?")
            .schemas(schemas);
    SourceRecord record = table.plain("{id: 1, ssn: 'SECRET', email: null, __before: " + ROW + "}");
    record.headers().add("__before", Wire.read(schemas ? PEOPLE.row() : null, Wire.json(ROW)));
    drop.apply(record).has("{__before: {id: 1, email: 'a@example.com'}}").neverShows("SECRET");
    hash.apply(record).neverShows("SECRET");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void icebergsKeyGetsTheRulesOfTheKey(boolean schemas) {
    Table table =
        Table.of("*id int32, *ssn string, _cdc struct(op string, key struct(id int32, ssn string))")
            .schemas(schemas);
    SourceRecord record =
        table.plain("{id: 1, ssn: 'SECRET', _cdc: {op: 'I', key: {id: 1, ssn: 'SECRET'}}}");
    Output hashed = hash.then("RenameColumns", "renames=id:k").apply(record).neverShows("SECRET");
    assertThat((Object) hashed.row().at("/_cdc/key")).isEqualTo(hashed.key());
    Chain.of("DropColumns", "columns=ssn", "apply.to=value")
        .apply(record)
        .hasRow("{id: 1, _cdc: {op: 'I', key: {id: 1}}}");
  }

  @Test
  void icebergsPlainKeyIsTheKeyColumn() {
    Table table = Table.of("ssn string, _cdc struct(op string, key string)");
    SourceRecord record =
        Table.rekeyed(
            table.plain("{ssn: 'SECRET', _cdc: {op: 'I', key: 'SECRET'}}"),
            Schema.STRING_SCHEMA,
            "SECRET");
    Output output =
        Chain.of("HashColumns", "columns=ssn", "secret=s", "key.column=ssn")
            .apply(record)
            .neverShows("SECRET");
    assertThat((Object) output.row().at("/_cdc/key")).isEqualTo(output.key());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void icebergsDeleteIsABeforeImage(boolean schemas) {
    Table table = Table.of("*id int32, joined string?, _cdc struct(op string)").schemas(schemas);
    Chain chain =
        Chain.of("ConvertDate", "columns=joined", "to=date")
            .then("ComputeColumns", "expressions=kind = op()");
    chain
        .apply(table.plain("{id: 1, joined: 'never', _cdc: {op: 'D'}}"))
        .has("{joined: null, kind: 'd'}");
    chain.apply(table.plain("{id: 1, joined: null, _cdc: {op: 'U'}}")).has("{kind: 'u'}");
    chain.fails(table.plain("{id: 1, joined: 'never', _cdc: {op: 'I'}}"), "joined");
  }

  @Test
  void theListenerHearsOnlyOfTheTablesOwnPlan() {
    List<Plan> plans = new ArrayList<>();
    try (RowTransform<SourceRecord> transform = Chain.create("HashColumns")) {
      transform.configure(
          Chain.options("columns=id", "secret=s"),
          topic ->
              new SilentListener() {
                @Override
                public void bound(Plan plan) {
                  plans.add(plan);
                }
              });
      Output output =
          new Chain(List.of(transform))
              .apply(with(PEOPLE.create(ROW), Table.OLD_KEY, "{\"id\":1}"));
      assertThat(output.record().headers().lastWithName(Table.OLD_KEY).value())
          .isEqualTo(output.key().toString());
    }
    assertThat(plans).hasSize(1);
  }
}
