package io.rowsmith.transforms;

import static io.rowsmith.transforms.Table.MARKER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An event that does not tell what the sink holds must leave no stale row or value there. */
class StaleRowsTest {
  private static final String FULL = "before.images=full";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      string?         | null                   | 'in'                   | 'out'                  | v = 'in'
      string          | ''                     | 'in'                   | 'out'                  | v = 'in'
      string          | '0.00'                 | '5.00'                 | '6.00'                 | v = '5.00'
      int32           | 0                      | 5                      | 6                      | v = 5
      float64         | 0.0                    | 5.5                    | 6.5                    | v = 5.5
      boolean         | false                  | true                   | false                  | v
      Json            | '{}'                   | '[1]'                  | '[2]'                  | v = '[1]'
      Date            | 0                      | 5                      | 6                      | cast(v as string) in ('5', '1970-01-06')
      ZonedTimestamp  | '1970-01-01T00:00:00Z' | '2026-01-01T00:00:00Z' | '2020-01-01T00:00:00Z' | v > '2025-01-01'
      array(int32)    | []                     | [1]                    | [1, 2]                 | array_length(v) = 1
      """)
  void aPossibleStandInCountsAsNoBeforeImage(
      String type, String standIn, String in, String out, String where) {
    for (boolean schemas : List.of(true, false)) {
      Table table = Table.of("*id int32, v " + type).schemas(schemas);
      String row = "{id: 1, v: %s}";
      SourceRecord leaves = table.update(row.formatted(standIn), row.formatted(out));
      SourceRecord matches = table.update(row.formatted(standIn), row.formatted(in));
      Chain partial = Chain.of("FilterRows", "where=" + where);
      assertThat(partial.apply(leaves).hasKey("{id: 1}").value().get("op").asText()).isEqualTo("d");
      partial.apply(matches).isChange("u", "null", row.formatted(in));

      Chain full = Chain.of("FilterRows", "where=" + where, FULL);
      full.apply(leaves).isDropped();
      full.apply(matches).isChange("c", "null", row.formatted(in));
    }
  }

  @Test
  void soDoesTheDefault() {
    Table table = Table.of("*id int32, tier string = 'basic'");
    Chain chain = Chain.of("FilterRows", "where=tier = 'gold'");
    chain
        .apply(table.update("{id: 1, tier: 'basic'}", "{id: 1, tier: 'free'}"))
        .isChange("d", "{id: 1, tier: ''}", "null");
    chain.apply(table.update("{id: 1, tier: 'trial'}", "{id: 1, tier: 'free'}")).isDropped();
  }

  @Test
  void aZeroInAKeyColumnIsAStandInOnlyIfTheKeyDiffers() {
    Table table = Table.of("*id int32, n int32");
    Chain chain = Chain.of("FilterRows", "where=id + n > 5");
    chain.apply(table.update("{id: 0, n: 1}", "{id: 0, n: 2}")).isDropped();
    chain
        .apply(table.update("{id: 0, n: 3}", "{id: 4, n: 1}"))
        .isChange("d", "{id: 4, n: 0}", "null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"__op", "__deleted", "_cdc"})
  void aFilterAfterAnUnwrapMayReadOnlyTheKey(String field) {
    for (boolean schemas : List.of(true, false)) {
      SourceRecord row =
          Table.of("*id int32, n int32, " + field + " string?")
              .schemas(schemas)
              .plain("{id: 1, n: 2, " + field + ": null}");
      Chain.of("FilterRows", "where=id = 1 and n = 2")
          .fails(row, "event.where", "ExtractNewRecordState");
      Chain.of("FilterRows", Chain.json("conditions", "[{column: 'n', op: '=', value: 2}]"))
          .fails(row, "event.where");
      Chain.of("FilterRows", "where=id = 1").apply(row).has("{n: 2}");
      Chain.of("FilterRows", "where=id = 1", "apply.to=value").apply(row).has("{n: 2}");
      Chain.of("FilterRows", "event.where=n = 2").apply(row).has("{n: 2}");
      Chain.of("FilterRows", "event.where=n = 3").apply(row).isDropped();
    }
  }

  @Test
  void theNamesOfTheSchemasShowAnUnwrapToo() {
    Chain chain = Chain.of("FilterRows", "where=n = 2");
    chain.fails(Table.of("*id int32, n int32").plain("{id: 1, n: 2}"), "event.where");
    chain.apply(Table.of("id int32, n int32").plain("{id: 1, n: 2}")).isUntouched();
  }

  @Test
  void andSoDoesAHeader() {
    Chain chain = Chain.of("FilterRows", "where=n = 2");
    SourceRecord row = Table.of("*id int32, n int32").schemas(false).plain("{id: 1, n: 2}");
    chain.apply(row).isUntouched();
    row.headers().addString("__op", "u");
    chain.fails(row, "event.where");
  }

  @ParameterizedTest
  @CsvSource({
    "fail, true",
    "fail, false",
    "keep, true",
    "keep, false",
    "omit, true",
    "omit, false"
  })
  void aRowCannotEnterAFilterWithAnUnavailableValue(String mode, boolean schemas) {
    Table table = Table.of("*id int32, n int32, body string").schemas(schemas);
    SourceRecord enters =
        table.update("{id: 1, n: 1, body: ''}", "{id: 1, n: 2, body: '" + MARKER + "'}");
    String option = "unavailable.values=" + mode;
    Chain.of("FilterRows", "where=n = 2", option, "on.error=null")
        .fails(enters, "'body'", "enters the filter", "REPLICA IDENTITY FULL");
    Chain.of("DropColumns", "columns=body")
        .then("FilterRows", "where=n = 2", option)
        .apply(enters)
        .isChange("c", "null", "{id: 1, n: 2}");
    Chain.of("FilterRows", "where=n > 0", option).apply(enters).has("{n: 2}");
    Chain.of("FilterRows", "where=n = 2", option)
        .fails(
            table.update("{id: 1, n: 0, body: ''}", "{id: 1, n: 2, body: '" + MARKER + "'}"),
            "may enter");
  }

  @Test
  void aColumnIsNotOmittedFromARowThatMayBeNewToTheSink() {
    SourceRecord update =
        Table.of("*id int32, n int32, body string")
            .update(null, "{id: 1, n: 2, body: '" + MARKER + "'}");
    Chain.of("FilterRows", "where=n = 2", "unavailable.values=omit").fails(update, "may enter");
    Chain.of("FilterRows", "where=n = 2", "unavailable.values=keep").apply(update).isUntouched();
  }

  @Test
  void inferredKeysNeedABeforeImage() {
    Table table = Table.of("*id int32, m Json?");
    String old = "{id: 1, m: '{\"plan\": \"private\"}'}";
    String next = "{id: 1, m: '{\"seats\": 2}'}";
    Chain chain = Chain.of("FlattenJson", "columns=m", "on.error=null");
    chain.apply(table.create(old)).has("{'m.plan': 'private'}");
    chain
        .fails(table.update(null, next), "keys=plan:string,seats:int64", "keys=infer")
        .hasMessageNotContaining("private");
    chain.fails(table.update("{id: 1, m: ''}", next), "keys=infer");
    chain.apply(table.update(old, next)).hasRow("{id: 1, 'm.plan': null, 'm.seats': 2}");
    chain.apply(table.update("{id: 1, m: null}", next)).has("{'m.seats': 2}");
    chain.apply(table.schemas(false).update(null, next)).has("{'m.seats': 2}");
    chain.fails(Table.of("m Json, __op string").plain("{m: '{}', __op: 'u'}"), "keys=infer");

    Chain.of("FlattenJson", "columns=m", "keys=plan:string,seats:int64")
        .apply(table.update(null, next))
        .hasRow("{id: 1, 'm.plan': null, 'm.seats': 2}");
    Chain.of("FlattenJson", "columns=m", "keys=infer")
        .apply(table.update(null, next))
        .hasRow("{id: 1, 'm.seats': 2}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void withoutAKeyABeforeImageIsTrustedOrTheRecordFails(boolean schemas) {
    Table table = Table.of("n int32, gone string?").schemas(schemas);
    String live = "{n: 1, gone: null}";
    String gone = "{n: 1, gone: 'yes'}";
    Chain keepLive = Chain.of("FilterRows", "where=gone is null");
    keepLive.apply(table.update(live, gone)).isChange("d", live, "null");
    keepLive.apply(table.update(live, "{n: 2, gone: null}")).isUntouched();
    keepLive.apply(table.update(gone, live)).isChange("c", "null", live);
    keepLive.apply(table.delete(gone)).isDropped();
    keepLive.fails(table.update(null, gone), FULL);

    for (SourceRecord doubtful : List.of(table.update(live, live), table.delete(live))) {
      Chain.of("FilterRows", "where=gone = 'yes'").fails(doubtful, FULL);
      Chain.of("FilterRows", "where=gone = 'yes'", FULL).apply(doubtful).isDropped();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStandInIsKnownThroughTheEarlierStepsOfAPipeline(boolean schemas) {
    Table table = Table.of("*id int32, tier string?").schemas(schemas);
    Chain chain =
        Chain.pipeline(
            List.of(
                List.of("RenameColumns", "renames=tier:plan"),
                List.of("ComputeColumns", "expressions=label = coalesce(plan, 'free') || id"),
                List.of("FilterRows", "where=label like 'gold%'")));
    chain
        .apply(table.update("{id: 1, tier: null}", "{id: 1, tier: 'free'}"))
        .isChange("d", "{id: 1, plan: null, label: null}", "null");
    chain.apply(table.update("{id: 0, tier: 'trial'}", "{id: 0, tier: 'free'}")).isDropped();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRowMayEnterWithAMarkerThatThePipelineDrops(boolean schemas) {
    SourceRecord enters =
        Table.of("*id int32, n int32, body string")
            .schemas(schemas)
            .update("{id: 1, n: 1, body: ''}", "{id: 1, n: 2, body: '" + MARKER + "'}");
    for (String source : List.of("body", "bo*", "type(string)")) {
      Chain.of(
              "Pipeline",
              Chain.json(
                  "pipeline",
                  "{tables: {people: {filters: 'n = 2', columns: [{source: '"
                      + source
                      + "', drop: true}]}}}"))
          .apply(enters)
          .isChange("c", "null", "{id: 1, n: 2}");
    }
  }
}
