package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.text.NameCase;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamingTest {
  @ParameterizedTest
  @CsvSource({
    "snake,OrderID,order_id",
    "snake,XMLHttpRequest2,xml_http_request2",
    "snake,userIDs,user_ids",
    "snake,__rowId,__row_id",
    "snake,net  weight (kg),net_weight_kg",
    "snake,ÉtatCivil,état_civil",
    "snake,#,#",
    "upper_snake,zipCode,ZIP_CODE",
    "camel,SHIP_TO_ID,shipToId",
    "pascal,_tax rate,_TaxRate",
    "lower,Ship_ToID,ship_toid",
    "upper,lineId,LINEID"
  })
  void spellsTheWordsOfAName(String letterCase, String name, String expected) {
    assertThat(NameCase.valueOf(letterCase.toUpperCase(Locale.ROOT)).apply(name))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void thePatternTheCaseAndSanitisingFollowEachOther(boolean schemas) {
    Table table =
        Table.of("*c_RowId int32, c_3dModel int32, c_Größe int32, _TABLE_x int32, c_Own int32")
            .schemas(schemas);
    Chain chain =
        Chain.of(
            "RenameColumns",
            "renames=c_Own:MyOwn",
            "pattern=^c_(.*)",
            "replacement=$1",
            "case=snake",
            "sanitize=true");
    String row = "{c_RowId: 1, c_3dModel: 2, 'c_Größe': 3, _TABLE_x: 4, c_Own: 5}";
    chain
        .apply(table.withKeyHeader(table.create(row), Table.OLD_KEY, "{c_RowId: 9}"))
        .hasKey("{row_id: 1}")
        .hasHeader(Table.OLD_KEY, "{row_id: 9}")
        .hasRow("{row_id: 1, _3d_model: 2, gr__e: 3, __table_x: 4, MyOwn: 5}");
    chain.apply(table.tombstone(row)).hasKey("{row_id: 1}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aClashNamesBothColumns(boolean schemas) {
    Chain.of("RenameColumns", "case=snake")
        .fails(
            Table.of("ZipCode int32, zip_code int32")
                .schemas(schemas)
                .plain("{ZipCode: 1, zip_code: 2}"),
            "ZipCode",
            "zip_code");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void nestedReachesStructsAndArraysButNotText(boolean schemas) {
    Table table =
        Table.of(
                "HomeAddress struct(ZipCode string), OrderLines array(struct(UnitPrice int32)), RawJson Json")
            .schemas(schemas);
    SourceRecord row =
        table.plain(
            "{HomeAddress: {ZipCode: 'z'}, OrderLines: [{UnitPrice: 1}], RawJson: '{\"KeepMe\": 1}'}");
    Chain.of("RenameColumns", "case=snake", "nested=true")
        .apply(row)
        .hasRow(
            "{home_address: {zip_code: 'z'}, order_lines: [{unit_price: 1}], raw_json: '{\"KeepMe\": 1}'}");
    Chain.of("RenameColumns", "case=snake").apply(row).has("{home_address: {ZipCode: 'z'}}");
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void copiesAndRejectsFollowTheNewNames(boolean schemas, boolean onePass) {
    Table table =
        Table.of("*Id int32, TaxNo string, __before_TaxNo string?, __op string").schemas(schemas);
    Chain chain =
        Chain.either(
            onePass,
            List.of("ValidateRows", "check=Id > 0", "on.error=reject", "reject.topic=bad"),
            List.of("RenameColumns", "case=snake"),
            List.of("DropColumns", "columns=tax_no"));
    chain
        .apply(table.plain("{Id: 1, TaxNo: 'private', __before_TaxNo: 'private', __op: 'u'}"))
        .hasRow("{id: 1, __op: 'u'}");
    chain
        .apply(table.plain("{Id: 0, TaxNo: 'private', __before_TaxNo: 'private', __op: 'u'}"))
        .hasTopic("bad")
        .neverShows("private");
  }

  @Test
  void optionsThatDoNothingAreRefused() {
    Chain.refuses("RenameColumns", List.of("nested=true"), "renames", "case");
    Chain.refuses("RenameColumns", List.of("case=snake", "replacement=x"), "pattern");
    Chain.refuses("RenameColumns", List.of("pattern=a", "replacement=$2"), "group");
    Chain.of("RenameColumns", "pattern=.*")
        .fails(Table.of("a int32").plain("{a: 1}"), "leaves nothing", "'a'");
  }
}
