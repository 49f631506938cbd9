package io.rowsmith.transforms;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.CapturedLog;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlattenJsonTest {
  private static final Table TABLE = Table.of("*id int32, m Json?");

  private static String row(String json) {
    return Wire.object().put("id", 1).put("m", Wire.json(json).toString()).toString();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void keysFixTheColumns(boolean schemas) {
    Chain chain =
        Chain.of(
            "FlattenJson",
            "columns=m",
            "keys=plan:string,seats:int32,more.price:decimal(6,2),more:json");
    chain
        .apply(TABLE.schemas(schemas).plain(row("{plan: 'x', other: 1, more: {price: 1.25}}")))
        .hasRow(
            "{id: 1, 'm.plan': 'x', 'm.seats': null, 'm.more.price': 1.25, 'm.more': '{\"price\":1.25}'}");
    chain.apply(TABLE.schemas(schemas).plain("{id: 1, m: null}")).has("{'m.plan': null}");
    chain.fails(TABLE.schemas(schemas).plain(row("{seats: 1.5}")), "m.seats");
  }

  @Test
  void anInferredSchemaOnlyGrows() {
    Chain chain = Chain.of("FlattenJson", "columns=m");
    chain
        .apply(TABLE.plain(row("{a: 1, none: null}")))
        .hasRow("{id: 1, 'm.a': 1}")
        .hasType("m.a", "int64?");
    chain
        .apply(TABLE.update(row("{old: true}"), row("{a: 1.5, b: [1]}")))
        .isChange(
            "u",
            "{id: 1, 'm.a': null, 'm.b': null, 'm.old': true}",
            "{id: 1, 'm.a': 1.5, 'm.b': '[1]', 'm.old': null}");
    chain.fails(TABLE.plain(row("{a: 'text'}")), "m.a", "'keys'");
    chain.fails(TABLE.plain(row("{a: 9007199254740993}")), "m.a", "'keys'");
    chain
        .apply(TABLE.plain(row("{}")))
        .hasColumns("id", "m.a", "m.b", "m.old")
        .hasType("m.a", "float64?");
    chain.apply(TABLE.on("other").plain(row("{a: 'text'}"))).hasRow("{id: 1, 'm.a': 'text'}");
  }

  @Test
  void theKeysThatWereInferredAreLoggedReadyToUse() {
    try (CapturedLog log = new CapturedLog();
        RowTransform<SourceRecord> transform = Chain.create("FlattenJson")) {
      transform.configure(Chain.options("columns=m"));
      transform.apply(TABLE.plain(row("{plan: 'private', 'a b': 1}")));
      assertThat(log.lines())
          .anyMatch(line -> line.endsWith("keys=plan:string,`a b`:int64"))
          .noneMatch(line -> line.contains("private"));
    }
  }

  @Test
  void whatLiesBelowTheDepthStaysWhole() {
    String row = row("{a: {b: {c: 1}, d: [2]}}");
    Chain chain = Chain.of("FlattenJson", "columns=m", "depth=2");
    chain.apply(TABLE.plain(row)).hasRow("{id: 1, 'm.a.b': '{\"c\":1}', 'm.a.d': '[2]'}");
    chain.apply(TABLE.schemas(false).plain(row)).hasRow("{id: 1, 'm.a.b': {c: 1}, 'm.a.d': [2]}");
  }

  @Test
  void structsAndMapsKeepTheirTypes() {
    Chain.of("FlattenJson", "columns=s,m", "keep.source=true")
        .apply(
            Table.of("s struct(day Date, inner struct(n int8)), m map(int16)")
                .plain("{s: {day: 1, inner: {n: 2}}, m: {k: 3}}"))
        .hasColumns("s", "m", "s.day", "s.inner", "m.k")
        .has("{'s.day': 1, 's.inner': {n: 2}, 'm.k': 3}")
        .hasType("s.day", "Date?")
        .hasType("m.k", "int16?");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void underscoresGiveAvroNamesThatMustNotClash(boolean schemas) {
    Chain chain = Chain.of("FlattenJson", "columns=m", "delimiter=_");
    chain.apply(TABLE.schemas(schemas).plain(row("{'é-1': 1}"))).hasRow("{id: 1, m___1: 1}");
    chain.fails(TABLE.schemas(schemas).plain(row("{'a b': 1, 'a-b': 2}")), "'a b'", "'a-b'");
    chain.fails(
        Table.of("m string, m_x int32")
            .schemas(schemas)
            .on("clash")
            .plain("{m: '{\"x\": 1}', m_x: 2}"),
        "m_x");
  }

  static Stream<String> unfit() {
    return Stream.of(
        "{private",
        "[\"private\"]",
        "7",
        "",
        "{} private",
        "{\"a\":".repeat(101) + "1" + "}".repeat(101),
        IntStream.range(0, 1001)
            .mapToObj(i -> "\"k" + i + "\": 1")
            .collect(joining(",", "{", "}")));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("unfit")
  void textThatIsNoObjectOrPastALimitIsABadValue(String text) {
    String row = Wire.object().put("id", 1).put("m", text).toString();
    for (Table table : List.of(TABLE, TABLE.schemas(false))) {
      Chain.of("FlattenJson", "columns=m")
          .fails(table.create(row), "'m'")
          .hasMessageNotContaining("private");
      Chain.of("FlattenJson", "columns=m").apply(table.delete(row)).hasBefore("{id: 1}");
      Chain.of("FlattenJson", "columns=m", "on.error=null")
          .apply(table.create(row))
          .hasRow("{id: 1}");
    }
  }

  @Test
  void aNameThatTwoColumnsWouldGiveFailsOnlyThatRow() {
    Table table = Table.of("a Json, a_b Json");
    Chain chain = Chain.of("FlattenJson", "columns=a,a_b", "delimiter=_");
    chain.fails(table.plain("{a: '{\"b_c\": 1}', a_b: '{\"c\": 2}'}"), "a_b_c", "keys");
    chain
        .apply(table.plain("{a: '{\"b_c\": 1}', a_b: '{\"d\": 2}'}"))
        .hasRow("{a_b_c: 1, a_b_d: 2}");
  }

  private static Chain flattens(String... columns) {
    return Chain.pipeline(
        Stream.of(columns).map(column -> List.of("FlattenJson", "columns=" + column)).toList());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void stepsInARowLearnFromOneRecordEvenWhereOneReadsAnother(boolean schemas) {
    Table table = Table.of("*id int32, a Json?, b Json?").schemas(schemas);
    flattens("a", "b", "a.x")
        .apply(table.plain("{id: 1, a: '{\"x\": {\"y\": 1}}', b: '{\"z\": 2}'}"))
        .hasRow("{id: 1, 'a.x.y': 1, 'b.z': 2}");
  }

  @Test
  void aNameThatTwoStepsMeetInOneRecordFailsThatRecordAlone() {
    Table table = Table.of("*id int32, a Json?, a_b Json?");
    Chain chain =
        Chain.pipeline(
            List.of(
                List.of("FlattenJson", "columns=a", "delimiter=_"),
                List.of("FlattenJson", "columns=a_b", "delimiter=_")));
    chain.fails(table.plain("{id: 1, a: '{\"b_c\": 1}', a_b: '{\"c\": 2}'}"), "the same name");
    chain
        .apply(table.plain("{id: 1, a: '{\"b_c\": 1}', a_b: '{\"d\": 2}'}"))
        .hasRow("{id: 1, a_b_c: 1, a_b_d: 2}");
  }
}
