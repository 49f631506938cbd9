package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;

import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Types that MySQL and SQL Server have beyond PostgreSQL's. */
class ConnectorTypesTest {
  private static final Table TIMES = Table.of("t MicroTime");

  /** The bytes 3 and 1, and eight bytes with every bit set. */
  private static final SourceRecord BITS =
      Table.of("b Bits(12), all Bits(64)").plain("{b: 'AwE=', all: '//////////8='}");

  @ParameterizedTest
  @CsvSource({
    "3020399000000, 838:59:59",
    "-3020399000000, -838:59:59",
    "-1500000, -00:00:01.500",
    "90000000001, 25:00:00.000001",
    "3600000000, 01:00:00"
  })
  void aTimeMayBeLongOrNegative(long micros, String text) {
    SourceRecord row = TIMES.plain("{t: " + micros + "}");
    Chain.of("CastColumns", "casts=t:string").apply(row).hasRow("{t: '" + text + "'}");
    Chain.of("CastColumns", "casts=t:int64")
        .apply(row)
        .hasRow("{t: " + micros + "}")
        .hasType("t", "int64");
    Chain.of("HashColumns", "columns=t", "algorithm=SHA-256")
        .apply(row)
        .hasRow(hashed("{t: #" + text + "#}"));
    Chain.of("FilterRows", "where=t = '%s' and t = time '%s'".formatted(text, text))
        .apply(row)
        .isUntouched();
    Chain.of("ComputeColumns", "expressions=late = t > '100:00:00'; early = t < '00:00:00'")
        .apply(row)
        .has("{late: %s, early: %s}".formatted(micros > 360_000_000_000L, micros < 0));
    Chain.of("CastColumns", "casts=t:time[us]", "narrowing=exact")
        .apply(Table.of("t string").plain("{t: '" + text + "'}"))
        .hasRow("{t: " + micros + "}");
    Chain.of("ComputeColumns", "expressions=t = cast(t as string)", "column.types=t:time[us]")
        .apply(TIMES.schemas(false).plain("{t: " + micros + "}"))
        .hasRow("{t: '" + text + "'}");
  }

  @Test
  void aTimeInMillisecondsCastsToMicrosecondsToo() {
    Chain.of("CastColumns", "casts=t:int64")
        .apply(Table.of("t Time").plain("{t: -2000}"))
        .hasRow("{t: -2000000}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hour(t)",
        "format_date(t, 'HH:mm')",
        "cast(t as time)",
        "cast(t as timetz)",
        "date_add(t, 1, 'hour')"
      })
  void whatNeedsAClockRefusesSuchATime(String expression) {
    Chain.of("ComputeColumns", "expressions=x = " + expression)
        .fails(TIMES.plain("{t: -3600000000}"), "24:00:00", "int64");
  }

  @Test
  void aTimeBeyondMySqlsIsABadValue() {
    Chain.of("CastColumns", "casts=t:string").fails(TIMES.plain("{t: 3020400000000}"), "838:59:59");
  }

  @Test
  void bitsAreAnUnsignedNumberWithTheLowByteFirst() {
    Chain.of("CastColumns", "casts=b:int16,all:decimal(20,0)")
        .then("CastColumns", "casts=all:string")
        .apply(BITS)
        .hasRow("{b: 259, all: '18446744073709551615'}")
        .hasType("b", "int16");
    Chain.of("CastColumns", "casts=all:int64").fails(BITS, "range");
    Chain.of(
            "ComputeColumns",
            "expressions=n = cast(b as int32) + 1; none = try_cast(b as int8); same = nullif(b, 259)")
        .apply(BITS)
        .has("{n: 260, none: null, same: null}");
    Chain.of("ToBoolean", "columns=*", "truthy=[259]").apply(BITS).hasRow("{b: true, all: false}");
    Chain.of("CastColumns", "casts=b:int32", "column.types=b:bits")
        .apply(Table.of("b bytes").schemas(false).plain("{b: 'AwE='}"))
        .hasRow("{b: 259}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b = 259",
        "258 < b",
        "b in (1, 259)",
        "b between 256 and 260",
        "b < `all`",
        "b = '259'",
        "b = 'AwE='",
        "b = from_hex('0301')"
      })
  void bitsCompareAsThatNumber(String where) {
    Chain.of("FilterRows", "where=" + where).apply(BITS).isUntouched();
    Chain.of("FilterRows", "where=not (" + where + ")").apply(BITS).isDropped();
  }

  @Test
  void theTextAndHashOfBitsAreThoseOfTheirBytes() {
    Chain.of("CastColumns", "casts=b:string").apply(BITS).has("{b: 'AwE='}");
    Chain hash = Chain.of("HashColumns", "columns=b", "algorithm=SHA-256");
    hash.apply(BITS).has(hash.apply(Table.of("b bytes").plain("{b: 'AwE='}")).row().toString());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9})
  void aPatternTakesAnyFractionOfASecond(int digits) {
    String pattern = "YYYY-MM-DD HH:mm:ss." + "S".repeat(digits);
    String text = "2026-01-15 10:11:12." + "012345678".substring(0, digits);
    Table table = Table.of("t string");
    Chain.of("ConvertDate", "columns=t", "to=" + pattern)
        .apply(table.plain("{t: '2026-01-15T10:11:12.012345678'}"))
        .hasRow("{t: '" + text + "'}");
    Chain read =
        Chain.of(
            "ComputeColumns",
            "expressions=t = format_date(parse_timestamp(t, '%s'), 'ss.SSSSSSSSS')"
                .formatted(pattern));
    read.apply(table.plain("{t: '" + text + "'}"))
        .hasRow("{t: '" + text.substring(17) + "0".repeat(9 - digits) + "'}");
    read.fails(table.plain("{t: '" + text + "0'}"), "format");
  }

  @ParameterizedTest
  @CsvSource({
    "HH:mm:SS, HH:mm:ss",
    "yyyy-MM-dd HH:mm:ss.SS, YYYY-MM-DD HH:mm:ss.SS",
    "HH:mm:ss.fffffff, HH:mm:ss.SSSSSSS",
    "HH:mm:ss.SSSSSSSSSS, not a date format"
  })
  void otherSpellingsOfSecondsAreRefused(String pattern, String advice) {
    Chain.refuses("ConvertDate", List.of("columns=t", "to=" + pattern), advice);
  }
}
