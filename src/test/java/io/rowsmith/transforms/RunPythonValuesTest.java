package io.rowsmith.transforms;

import static io.rowsmith.transforms.Scripts.result;
import static io.rowsmith.transforms.Scripts.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RunPythonValuesTest {
  private static final String IMPORTS =
      """
      import collections, datetime, decimal, functools, hashlib, itertools, json, math, operator
      import random, re, string, time
      from datetime import date, datetime as dt, timedelta, timezone
      from decimal import Decimal
      """;

  private static RunPython<SourceRecord> python;

  @BeforeAll
  static void start() {
    python = Scripts.transform(IMPORTS + Scripts.RUN_THE_ROWS_CODE, "timeout.ms", "60000");
  }

  @AfterAll
  static void stop() {
    python.close();
  }

  private static Struct row(String code, Schema schema, Object value) {
    Schema row =
        SchemaBuilder.struct().field("code", Schema.STRING_SCHEMA).field("v", schema).build();
    return new Struct(row).put("code", code).put("v", value);
  }

  private static Schema debezium(SchemaBuilder base, String name) {
    return base.name("io.debezium.time." + name).build();
  }

  static Stream<Arguments> inputs() {
    Schema point = SchemaBuilder.struct().field("x", Schema.OPTIONAL_INT8_SCHEMA).build();
    return Stream.of(
        arguments(
            SchemaBuilder.string().optional().defaultValue("x").build(), null, "NoneType None"),
        arguments(Schema.INT64_SCHEMA, Long.MIN_VALUE, "int -9223372036854775808"),
        arguments(Schema.FLOAT64_SCHEMA, 2.0, "float 2.0"),
        arguments(Schema.FLOAT32_SCHEMA, 0.5f, "float 0.5"),
        arguments(Schema.BOOLEAN_SCHEMA, true, "bool True"),
        arguments(Schema.STRING_SCHEMA, "\u00e9\ud83d\ude00", "str \u00e9\ud83d\ude00"),
        arguments(Schema.BYTES_SCHEMA, new byte[] {0, -1}, "bytes b'\\x00\\xff'"),
        arguments(Decimal.schema(2), new BigDecimal("1.10"), "Decimal 1.10"),
        arguments(Decimal.schema(3), new BigDecimal("-0.005"), "Decimal -0.005"),
        arguments(Decimal.schema(-2), new BigDecimal("12E+2"), "Decimal 1200"),
        arguments(debezium(SchemaBuilder.int32(), "Date"), -719162, "date 0001-01-01"),
        arguments(debezium(SchemaBuilder.int64(), "MicroTime"), 1L, "time 00:00:00.000001"),
        arguments(
            debezium(SchemaBuilder.string(), "ZonedTime"), "10:00:00+02:00", "time 10:00:00+02:00"),
        arguments(
            debezium(SchemaBuilder.int64(), "MicroTimestamp"),
            -1L,
            "datetime 1969-12-31 23:59:59.999999"),
        arguments(Timestamp.SCHEMA, new Date(0), "datetime 1970-01-01 00:00:00+00:00"),
        arguments(
            debezium(SchemaBuilder.string(), "ZonedTimestamp"),
            "2026-01-15T10:00:00-05:30",
            "datetime 2026-01-15 10:00:00-05:30"),
        arguments(
            SchemaBuilder.array(Schema.OPTIONAL_INT32_SCHEMA).build(),
            Arrays.asList(1, null),
            "list [1, None]"),
        arguments(
            SchemaBuilder.map(Schema.INT32_SCHEMA, point).build(),
            Map.of(1, new Struct(point)),
            "dict {1: {'x': None}}"));
  }

  @ParameterizedTest
  @MethodSource("inputs")
  void valuesArriveAsPythonsOwn(Schema schema, Object value, String expected) {
    String code = "v = record_value['v']\nretvalue = type(v).__name__ + ' ' + str(v)";
    assertThat(result(python, row(code, schema, value))).isEqualTo(expected);
  }

  static Stream<Arguments> inputsWithNoMatch() {
    return Stream.of(
        arguments(debezium(SchemaBuilder.int64(), "NanoTimestamp"), 1L, "no nanoseconds"),
        arguments(debezium(SchemaBuilder.int64(), "MicroTime"), 86_400_000_000L, "24:00:00"),
        arguments(debezium(SchemaBuilder.int32(), "Date"), -719163, "from 1 to 9999"),
        arguments(debezium(SchemaBuilder.int32(), "Date"), 2146033979, "infinite"));
  }

  @ParameterizedTest
  @MethodSource("inputsWithNoMatch")
  void aValueThatPythonCannotHoldIsReported(Schema schema, Object value, String words) {
    assertThatThrownBy(() -> result(python, row("pass", schema, value)))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("column 'v'", words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          2.0 | 2.0
          2e23 | 2e+23
          2 ** 70 | 1180591620717411303424
          True | true
          Decimal('1.10') * 2 | 2.20
          Decimal('1E+3') | 1000
          type('Price', (Decimal,), {})('-0.50') | -0.50
          b'\\xff' | /w==
          b'\\x01' | AQ==
          date(33, 1, 2) | 0033-01-02
          dt(2026, 1, 15, 10, 0, 0, 500000) | 2026-01-15T10:00:00.500
          dt(2026, 1, 15, tzinfo=timezone.utc) | 2026-01-15T00:00:00Z
          datetime.time(1, 2) | 01:02:00
          {'a': (1, 2.0, None), 3: date(2026, 1, 1)} | {"a":[1,2.0,null],"3":"2026-01-01"}
          collections.Counter('aa') | {"a":2}
          type('Code', (str,), {})('x') | x
          re.IGNORECASE | 2
          """)
  void withASchemaTheResultIsCanonicalText(String expression, String expected) {
    assertThat(result(python, row("retvalue = " + expression, Schema.INT32_SCHEMA, 1)))
        .isEqualTo(expected);
  }

  @Test
  void withoutASchemaTheResultKeepsItsJsonType() {
    assertThat(run(python, "retvalue = [1, 2.0, True, None, 'a', {'on': date(2026, 1, 2)}]"))
        .isEqualTo(Arrays.asList(1L, 2.0, true, null, "a", Map.of("on", "2026-01-02")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          retvalue = {1} | Python set
          retvalue = [timedelta(1)] | Python timedelta
          retvalue = Decimal('NaN') | NaN
          retvalue = {1: 1, '1': 2} | same text
          retvalue = chr(0xd83d) | surrogate
          retvalue = 10 ** 20000 | 10000 digits
          retvalue = 'a' * 2 ** 25 | 16 MB
          retvalue = []; retvalue.append(retvalue) | 100 levels
          retvalue = dt(2026, 1, 1, tzinfo=timezone(timedelta(hours=23))) | 18 hours
          """)
  void aResultThatNoColumnCanHoldIsReported(String code, String words) {
    assertThatThrownBy(() -> run(python, code))
        .isInstanceOf(DataException.class)
        .hasMessageContaining(words);
  }

  @Test
  void aDecimalColumnIsTheDecimalThatScriptsImport() {
    String code = "v = record_value['v']\nretvalue = [isinstance(v, Decimal), v + Decimal('0.1')]";
    assertThat(result(python, row(code, Decimal.schema(2), new BigDecimal("0.00"))))
        .isEqualTo("[true,0.10]");
  }

  @Test
  void theQuickPathsOfDecimalsGiveTheLibrarysDigitsAndFlags() throws IOException {
    String code = Files.readString(Path.of("src/test/resources/python/decimals.py"));
    assertThat(result(python, Map.of("code", code, "rounds", 3000))).isEqualTo(List.of());
  }

  @Test
  void changingTheRowChangesNothing() {
    byte[] bytes = "a".getBytes(UTF_8);
    String code = "record_value['list'].append(2)\ndel record_value['bytes']";
    Map<String, Object> row = Map.of("code", code, "list", List.of(1), "bytes", bytes);
    Map<?, ?> output = (Map<?, ?>) python.apply(Scripts.record(row)).value();
    assertThat(output.get("list")).isEqualTo(List.of(1));
    assertThat(output.get("bytes")).isEqualTo(bytes);
  }

  /** Each answer is CPython 3.12's on Linux, in UTC. The tests run in another zone and locale. */
  @ParameterizedTest
  @CsvFileSource(resources = "/python/cpython.tsv", delimiter = '\t', quoteCharacter = '`')
  void modulesGiveCPythonsAnswers(String expression, String expected) {
    String code =
        """
        at = dt(2026, 1, 5, 15, 4, 5, 60)
        try:
            retvalue = ascii(%s)
        except Exception as error:
            retvalue = type(error).__name__
        """;
    assertThat(run(python, code.formatted(expression))).isEqualTo(expected);
  }

  @Test
  void anUnknownStrftimeCodeIsAnError() {
    assertThatThrownBy(() -> run(python, "date(2026, 1, 1).strftime('%Q')"))
        .hasMessageContaining("ValueError");
  }
}
