package io.rowsmith.type;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
  /** The right column is what CPython's {@code repr} gives. */
  @ParameterizedTest
  @CsvSource({
    "0, 0.0",
    "-0.0, -0.0",
    "100, 100.0",
    "0.0001, 0.0001",
    "0.00001, 1e-05",
    "1e15, 1000000000000000.0",
    "1e16, 1e+16",
    "1.5e16, 1.5e+16",
    "2e23, 2e+23",
    "1e23, 1e+23",
    "0.30000000000000004, 0.30000000000000004",
    "2.82879384806159E17, 2.82879384806159e+17",
    "4.9e-324, 5e-324",
    "1e-323, 1e-323",
    "2.2250738585072014e-308, 2.2250738585072014e-308",
    "1.7976931348623157e308, 1.7976931348623157e+308",
    "NaN, nan",
    "Infinity, inf",
    "-Infinity, -inf"
  })
  void floatsAreWrittenAsPythonWritesThem(double value, String expected) {
    assertThat(Text.of(value)).isEqualTo(expected);
  }

  @Property
  void theTextOfAFloatReadsBackAsIt(@ForAll Random random) {
    double value = Double.longBitsToDouble(random.nextLong());
    float single = Float.intBitsToFloat(random.nextInt());
    assertThat(Casts.exact(Text.of(value), Type.FLOAT64)).isEqualTo(value);
    assertThat(Casts.exact(Text.of(single), Type.FLOAT32)).isEqualTo(single);
  }

  @Test
  void otherValuesHaveOneSpelling() {
    assertThat(Text.of(1.1f)).isEqualTo("1.1");
    assertThat(Text.of(new BigDecimal("1.20E-7"))).isEqualTo("0.000000120");
    assertThat(Text.of(new BigDecimal("12E+3"))).isEqualTo("12000");
    assertThat(Text.of(new byte[] {-5, -1})).isEqualTo("+/8=");
    assertThat(Text.of(Arrays.asList(1L, null, "a\"", Double.NaN, Map.of("on", LocalDate.EPOCH))))
        .isEqualTo("[1,null,\"a\\\"\",\"nan\",{\"on\":\"1970-01-01\"}]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0001-01-01                      | 0001-01-01
      +10000-01-01                    | +10000-01-01
      -0044-03-15                     | -0044-03-15
      2026-01-15Z                     | 2026-01-15
      2026-01-15 10:11                | 2026-01-15T10:11:00
      2026-01-15T24:00:00             | 2026-01-16T00:00:00
      2026-01-15t10:11:12.000z        | 2026-01-15T10:11:12Z
      2026-01-15T10:11:12,5+02        | 2026-01-15T10:11:12.500+02:00
      2026-01-15 10:11:12.0001 -0330  | 2026-01-15T10:11:12.000100-03:30
      2026-01-15T10:11:12.0000001     | 2026-01-15T10:11:12.000000100
      24:00:00                        | 24:00:00
      10:11:12+00:00                  | 10:11:12Z
      -Infinity                       | -infinity
      """)
  void timesAreReadAndWrittenAsIso8601(String text, String expected) {
    assertThat(Text.of(Iso.parse(text))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "2026",
        "2026-1-5",
        "2025-02-29",
        "2026-01-15T",
        "2026-01-15T10",
        "2026-01-15T10:60",
        "839:00:00",
        "24:00:01Z",
        "2026-01-15T24:00:01",
        "10:11:60",
        "10:11:12.",
        "10:11:12.1234567890",
        "10:11+19:00",
        "2026-01-15x",
        "15/01/2026",
        "２０２６-01-15"
      })
  void otherTextIsNoTime(String text) {
    assertThat(Iso.tryParse(text)).isNull();
  }

  @Property
  void aTimestampSurvivesItsTextAndItsCount(@ForAll Random random) {
    long count = random.nextLong() >> (1 + random.nextInt(40));
    int digits = 3 * (1 + random.nextInt(3));
    LocalDateTime time = Epochs.timestamp(count, digits);
    assertThat(Epochs.count(time, digits)).isEqualTo(count);
    assertThat(Iso.parse(Text.of(time))).isEqualTo(time);
  }
}
