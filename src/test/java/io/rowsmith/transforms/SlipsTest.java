package io.rowsmith.transforms;

import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What was most likely written by mistake is refused, with the spelling that works. */
class SlipsTest {
  private static final Table TABLE = Table.of("*id int32, status string, day string");
  private static final String ROW = "{id: 1, status: 'open', day: '03/04/2026'}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
      FilterRows     | where=%s != 'x'
      FilterRows     | event.where=lower(%s) != 'x'
      ValidateRows   | check=%s in ('open', 'status')
      ComputeColumns | expressions=copy = %s
      """)
  void aColumnsNameInDoubleQuotes(String transform, String option) {
    for (boolean schemas : List.of(true, false)) {
      SourceRecord row = TABLE.schemas(schemas).create(ROW);
      Chain.of(transform, option.formatted("\"status\""), "on.error=null")
          .fails(row, "`status`", "'status'");
      Chain.of(transform, option.formatted("`status`")).apply(row).has("{id: 1}");
      Chain.of(transform, option.formatted("'status'")).apply(row).has("{id: 1}");
      Chain.of(transform, option.formatted("\"open\"")).apply(row).has("{id: 1}");
    }
  }

  @Test
  void alsoWhereTheKeyWouldDecide() {
    Chain.of("FilterRows", "where=cast(id as string) = \"status\"")
        .fails(TABLE.create(ROW), "`status`");
  }

  @Test
  void butNotWhereOnlyALiteralCanStand() {
    Chain.of("ComputeColumns", "expressions=at = cast(from_epoch(ms, \"ms\") as string)")
        .apply(Table.of("ms int64").plain("{ms: 1000}"))
        .has("{at: '1970-01-01T00:00:01Z'}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\"\"", "\" \""})
  void aComputedColumnWithNoExpression(String nothing) {
    String pipeline = "pipeline=tables:\n  people:\n    computed:\n      note: ";
    Chain.refuses("Pipeline", List.of(pipeline + nothing), "'note' has no expression");
    Chain.of("Pipeline", pipeline + "\"null\"").apply(TABLE.create(ROW)).has("{note: null}");
    Chain.of("Pipeline", pipeline + "\"''\"").apply(TABLE.create(ROW)).has("{note: ''}");
  }

  @Test
  void anAssignmentWithNoExpression() {
    Chain.refuses("ComputeColumns", List.of("expressions={\"note\": null}"), "no expression");
    Chain.refuses("ComputeColumns", List.of("expressions=note = ; n = 1"), "expected a value");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%H:%M %p", "%k:%M %P", "%R %p"})
  void theHourOf24BesideAmOrPm(String format) {
    Chain.refuses("ConvertDate", List.of("columns=t", "from=" + format), "%I", "%p");
    Chain.refuses("ConvertDate", List.of("columns=t", "to=" + format), "%I", "%p");
    Chain.refuses(
        "ComputeColumns", List.of("expressions=u = parse_timestamp(t, '" + format + "')"), "%I");
    Chain.of("ConvertDate", "columns=t", "from=%I:%M %p", "to=%H:%M (%I %p)")
        .apply(Table.of("t string").plain("{t: '03:30 PM'}"))
        .hasRow("{t: '15:30 (03 PM)'}");
  }

  @Test
  void formatsThatDisagreeAboutAValue() {
    for (Chain chain :
        List.of(
            Chain.of("ConvertDate", "columns=day", "from=[\"MM/DD/YYYY\", \"DD/MM/YYYY\"]"),
            Chain.of(
                "ComputeColumns",
                "expressions=day = cast(parse_date(day, 'MM/DD/YYYY', 'DD/MM/YYYY') as string)"))) {
      chain
          .fails(TABLE.create(ROW), "'MM/DD/YYYY', 'DD/MM/YYYY'", "different dates")
          .hasMessageNotContaining("2026");
      chain.apply(TABLE.create(ROW.replace("03", "13"))).has("{day: '2026-04-13'}");
      chain.apply(TABLE.create(ROW.replace("03", "04"))).has("{day: '2026-04-04'}");
    }
    Chain.of("ConvertDate", "columns=day", "from=DD/MM/YYYY")
        .apply(TABLE.create(ROW))
        .has("{day: '2026-04-03'}");
    Chain.of("ConvertDate", "columns=n", "from=[\"YYYYMMDD\", \"epoch_s\"]")
        .fails(Table.of("n int32").plain("{n: 20260115}"), "different dates");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void toBooleanTrimsTextAndLeavesBooleans(boolean schemas) {
    Chain.of("ToBoolean", "columns=*", "truthy=[\"y\"]", "falsy=[\"n \", \"\"]")
        .apply(
            Table.of("a string, b string, c string, d boolean, e boolean")
                .schemas(schemas)
                .plain("{a: ' Y ', b: 'n', c: '  ', d: true, e: false}"))
        .hasRow("{a: true, b: false, c: false, d: true, e: false}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
      upper(cast(parse_date(status) as string)) | : parse_date(): the value is not
      length(cast(cast(status as int32) as string)) | : cast(): the text is not
      abs(sqrt(-id))                            | : sqrt():
      abs(id / 0)                               | ): division by zero
      """)
  void anErrorNamesTheInnermostFunction(String expression, String message) {
    for (boolean schemas : List.of(true, false)) {
      Chain.of("ComputeColumns", "expressions=x = " + expression)
          .fails(TABLE.schemas(schemas).create(ROW), message)
          .hasMessageNotContainingAny("upper", "length", "abs");
    }
  }
}
