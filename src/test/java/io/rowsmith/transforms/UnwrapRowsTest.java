package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnwrapRowsTest {
  private static final Table PEOPLE = Table.of("*id int32, source string?");
  private static final String ROW = "{id: 1, source: 'web'}";

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aChangeBecomesItsRowOrATombstone(boolean schemas) {
    Table table = PEOPLE.schemas(schemas);
    Chain chain = Chain.of("UnwrapRows");
    assertThat((Object) chain.apply(table.update("{id: 1}", ROW)).value())
        .isEqualTo(Wire.json(ROW));
    assertThat(
            chain
                .reshaping(table.delete(ROW))
                .hasKey("{id: 1}")
                .hasRow("null")
                .record()
                .valueSchema())
        .isNull();
    chain.apply(table.tombstone(ROW)).isUntouched();
    chain.apply(table.plain(ROW)).isUntouched();
    chain.fails(table.truncate(), "truncates=drop");
    chain.fails(Table.of("n int32").schemas(schemas).delete("{n: 1}"), "no key");
    Chain.of("UnwrapRows", "truncates=drop").apply(table.truncate()).isDropped();
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void laterRulesSeePlainRows(boolean schemas, boolean onePass) {
    Table table = PEOPLE.schemas(schemas);
    List<String> unwrap = List.of("UnwrapRows");
    Chain.either(onePass, unwrap, List.of("FilterRows", "where=source = 'web'"))
        .fails(table.create(ROW), "unwrapped");
    Output output =
        Chain.either(
                onePass,
                unwrap,
                List.of(
                    "ComputeColumns", "expressions=kind = op(); connector = source('connector')"),
                List.of("DropColumns", "columns=id", "apply.to=value"))
            .apply(table.update(ROW, ROW));
    assertThat((Object) output.value())
        .isEqualTo(Wire.json("{source: 'web', kind: 'c', connector: null}"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTextKeyStillStopsARuleThatHidesItsColumn(boolean onePass) {
    Chain.either(onePass, List.of("UnwrapRows"), List.of("DropColumns", "columns=source"))
        .fails(Table.rekeyed(PEOPLE.delete(ROW), Schema.STRING_SCHEMA, "web"), "key.column=source");
  }
}
