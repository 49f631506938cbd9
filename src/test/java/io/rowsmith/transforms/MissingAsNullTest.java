package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingAsNullTest {
  private static final String NULL = "missing.column=null";

  private static SourceRecord create(boolean schemas) {
    return Table.of("*id int32, phone string, home struct(zip string)")
        .schemas(schemas)
        .create("{id: 1, phone: '555', home: {zip: '0150'}}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void skipsNoCondition(boolean schemas) {
    Chain.of("FilterRows", "where=agreed = true", NULL).apply(create(schemas)).isDropped();
    Chain.of("FilterRows", "where=agreed is null", NULL).apply(create(schemas)).isUntouched();
    Chain.of("ValidateRows", "required=agreed", NULL).fails(create(schemas), "agreed", "required");
    Chain.of(
            "Pipeline",
            "pipeline=tables: {people: {steps: [{type: FilterRows, where: agreed = true, missing.column: null}]}}")
        .apply(create(schemas))
        .isDropped();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void writesEveryTargetAndAddsNoOtherColumn(boolean schemas) {
    Chain.of("ComputeColumns", "expressions=tier = coalesce(level, 'basic')", NULL)
        .then("HashColumns", "columns=email", "algorithm=SHA-256", NULL)
        .then("HashColumns", "columns=email", "target=phone", "algorithm=SHA-256", NULL)
        .apply(create(schemas))
        .hasRow("{id: 1, phone: null, home: {zip: '0150'}, tier: 'basic'}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void stillRefusesAHidingRuleThatMisses(boolean schemas) {
    Chain.of("DropColumns", "columns=phoen", NULL).fails(create(schemas), "'phone'");
    Chain.of("DropColumns", "columns=zip", NULL).fails(create(schemas), "'home.zip'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aMappingWithoutItsSourceStillGivesItsColumn(boolean schemas) {
    String mappings =
        """
        mappings=
        - {source: id}
        - {source: phone, target: tel}
        - {source: nick, target: name}
        - {source: home.city, target: city}
        - {source: home.zip, target: zip}
        - {source: age, type: cast, args: {type: int64}}
        - {source: email, type: hash, args: {algorithm: SHA-256}}
        - {source: dob, type: date, args: {from: YYYYMMDD, to: date}}
        - {source: level, target: tier, type: expression, args: {expression: "coalesce(level, 'basic')"}}
        """;
    Chain.of("MapColumns", mappings, NULL)
        .apply(create(schemas))
        .hasRow(
            "{id: 1, tel: '555', name: null, city: null, zip: '0150', age: null, email: null, dob: null, tier: 'basic'}");
    Chain.of("MapColumns", "mappings=- source: id\n- source: nick", "missing.column=ignore")
        .apply(create(schemas))
        .hasRow("{id: 1}");
    Chain.of(
            "MapColumns",
            "mappings=- {source: phoen, type: hash, args: {algorithm: SHA-256}}",
            "unmapped=keep",
            NULL)
        .fails(create(schemas), "'phone'");
  }

  @Test
  void aResultWithoutItsSourceHasTheTypeThatItsRuleGives() {
    SourceRecord output =
        Chain.of("ToBoolean", "columns=agreed", "target=consent", "truthy=[\"y\"]", NULL)
            .then(
                "MapColumns",
                "mappings=- {source: age, type: cast, args: {type: int64}}\n- source: nick",
                "unmapped=keep",
                NULL)
            .apply(create(true))
            .record();
    assertThat(output.valueSchema().field("after").schema().fields())
        .filteredOn(field -> field.index() > 2)
        .extracting(field -> field.name() + " " + field.schema().type())
        .containsExactly("consent BOOLEAN", "age INT64", "nick STRING");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aColumnThatAlreadyHasAMappingsTargetNameStays(boolean schemas) {
    Chain.of("MapColumns", "mappings=- {source: tel, target: phone}", "unmapped=keep", NULL)
        .apply(create(schemas))
        .hasRow("{id: 1, phone: '555', home: {zip: '0150'}}");
    Chain.of(
            "MapColumns",
            "mappings=- {source: tel, target: phone}\n- {source: phone, target: old}",
            "unmapped=keep",
            NULL)
        .apply(create(schemas))
        .has("{phone: null, old: '555'}");
    Chain.of(
            "MapColumns",
            "mappings=- {source: tel, target: phone, type: hash, args: {algorithm: SHA-256}}",
            "unmapped=keep",
            NULL)
        .fails(create(schemas), "would both be named 'phone'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTargetWithoutItsSourceGetsTheNullValueExceptInADeleteThatHoldsOnlyItsKey(boolean schemas) {
    Table table = Table.of("*id int32, phone string?").schemas(schemas);
    for (boolean onePass : List.of(true, false)) {
      Chain chain =
          Chain.either(
              onePass,
              List.of("SoftDelete"),
              List.of(
                  "ToBoolean",
                  "columns=agreed",
                  "target=consent",
                  "truthy=[\"y\"]",
                  "null.value=false",
                  NULL));

      chain.apply(table.create("{id: 1, phone: '555'}")).has("{consent: false}");
      chain.apply(table.delete("{id: 1, phone: null}")).hasRow("{id: 1, _deleted: true}");
    }
  }

  @Test
  void aMappingLeavesAloneTheFieldsThatAnUpdateDoesNotShow() {
    MongoCollection members = new MongoCollection(true, "1");
    Chain chain =
        Chain.of("MapColumns", "mappings=- {source: nick, target: name}", "unmapped=keep");

    chain.apply(members.update(null, null, "{'n': 1}")).isUntouched();
    chain.apply(members.update(null, null, "{'name': 'Jo'}")).isUntouched();
    chain.apply(members.create("{'_id': 1,'name': 'Jo'}")).isUntouched();
    assertThat(MongoCollection.at(chain.apply(members.create("{'_id':1}")), "/after"))
        .isEqualTo("{'_id':1,'name':null}");
  }
}
