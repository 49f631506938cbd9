package io.rowsmith.type.date;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Text;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateReaderTest {
  private static Object read(Object value, String... formats) {
    return new DateReader(Arrays.stream(formats).map(DateFormat::parse).toList(), true).read(value);
  }

  /** The dates and times are those of CPython 3.11's strptime. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      %m%d              | 131                      | 1900-01-31
      %m%d              | 11                       | 1900-01-01
      %Y%m%d            | 2026115                  | 2026-11-05
      %Y-%m-%d          | 2026-1- 5                | 2026-01-05
      %d %B %Y          | 5    jANUARY 2026        | 2026-01-05
      %Y-%m-%dT%H       | 2026-01-05t7             | 2026-01-05T07:00:00
      %y                | 68                       | 2068-01-01
      %y                | 69                       | 1969-01-01
      %Y-%j             | 2023-366                 | 2024-01-01
      %G-W%V-%u         | 2020-W53-7               | 2021-01-03
      %G-W%V-%u         | 2020-W01-1               | 2019-12-30
      %Y %U %w          | 2022 00 0                | 2021-12-26
      %Y %W %a          | 2022 09 mon              | 2022-02-28
      %a %Y-%m-%d       | Mon 2026-01-15           | 2026-01-15
      %c                | Sun Jan  3 00:05:09 2021 | 2021-01-03T00:05:09
      %x %X             | 01/03/21 00:05:09        | 2021-01-03T00:05:09
      %I:%M %p          | 12:30 am                 | 00:30:00
      %p %I             | PM 12                    | 12:00:00
      %S.%f             | 1.5                      | 00:00:01.500
      %Y-%m-%d %H%z     | 2026-01-15 10+05:30      | 2026-01-15T10:00:00+05:30
      %Y-%m-%d %H%z     | 2026-01-15 10Z           | 2026-01-15T10:00:00Z
      %z%H              | +010012                  | 12:00:00+01:00
      """)
  void readsAsPythonDoes(String format, String text, String expected) {
    assertThat(Text.of(read(text, format))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      %F %T %Z                 | 2026-01-15 10:11:12 gmt      | 2026-01-15T10:11:12Z
      %-d.%-m.%Y %l%P          | 5.1.2026  3pm                | 2026-01-05T15:00:00
      %s                       | -1                           | 1969-12-31T23:59:59Z
      M/D/YYYY                 | 01/5/2026                    | 2026-01-05
      DD-MMM-YY                | 15-JAN-26                    | 2026-01-15
      MMMM D, YYYY             | May 5, 2026                  | 2026-05-05
      YYYY-MM-DD HH:mm:ss.SSSZ | 2026-01-15 10:11:12.050+02   | 2026-01-15T10:11:12.050+02:00
      epoch_s                  | -0.25                        | 1969-12-31T23:59:59.750Z
      epoch_ns                 | 1                            | 1970-01-01T00:00:00.000000001Z
      epoch_days               | -1                           | 1969-12-31
      epoch_us                 | 9223372036854775807          | infinity
      iso                      | 24:00:00                     | 24:00:00
      """)
  void readsTheOtherFormats(String format, String text, String expected) {
    assertThat(Text.of(read(text, format))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      %Y-%m-%d     | 2026-02-30
      %Y-%m-%d     | 2026-01-15x
      %Y-%m-%d     | 0000-01-15
      %Y-%m-%d     | 926-01-15
      %m-%d        | 02-29
      %d %m        | 1501
      %H:%M:%S     | 23:59:60
      %H:%M:%S     | 24:00:00
      %S.%f        | 1.1234567
      %H%z         | 10z
      %H%z         | 10+01:0030
      %H %Z        | 10 EST
      MM/DD/YYYY   | 1/15/2026
      MM/DD/YYYY   | 15/01/2026
      ss.SSS       | 01.5
      epoch_days   | 1.5
      epoch_s      | 1e30
      epoch_s      | 0.0000000001
      epoch_ms     | tomorrow
      """)
  void refusesWhatIsNoDateWithoutQuotingIt(String format, String text) {
    assertThatThrownBy(() -> read(text, format))
        .isInstanceOf(DataFault.class)
        .hasMessageNotContaining(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      %Y %F                 | twice
      MM/DD/YYYY,YYYY-MM-DD | as a list
      %G-%m                 | ISO week date
      %Y-%V-%u              | ISO week date
      %C%y                  | only be written
      %s %H                 | whole time
      %%                    | no field
      """)
  void refusesFormatsThatNameNoDate(String format, String reason) {
    assertThatThrownBy(() -> DateFormat.parse(format))
        .isInstanceOf(ConfigFault.class)
        .hasMessageContaining(reason);
  }

  @Test
  void givesNumbersBackTheirLeadingZeros() {
    assertThat(read(1152026L, "%m%d%Y")).isEqualTo(LocalDate.of(2026, 1, 15));
    assertThat(Text.of(read(11500L, "%H%M%S"))).isEqualTo("01:15:00");
    assertThat(read(260115L, "YYYYMMDD", "YYMMDD")).isEqualTo(LocalDate.of(2026, 1, 15));
    assertThat(read(new BigDecimal("20260115.00"), "YYYYMMDD"))
        .isEqualTo(LocalDate.of(2026, 1, 15));
  }

  @Test
  void triesTheNextFormatWhenADateDoesNotExist() {
    assertThat(read("15/01/2026", "MM/DD/YYYY", "DD/MM/YYYY")).isEqualTo(LocalDate.of(2026, 1, 15));
    assertThat(read("01/15/2026", "MM/DD/YYYY", "DD/MM/YYYY")).isEqualTo(LocalDate.of(2026, 1, 15));
  }

  @Test
  void trimsAllWhiteSpace() {
    assertThat(read("\u00a02026-01-15\t", "%F")).isEqualTo(LocalDate.of(2026, 1, 15));
    assertThat(read("\u00a0 \n", "%F")).isNull();
  }

  @Test
  void refusesOverlongInput() {
    assertThatThrownBy(() -> DateFormat.parse("%Y" + "-".repeat(1000)))
        .isInstanceOf(ConfigFault.class)
        .hasMessageContaining("1000");
    assertThatThrownBy(() -> read("1" + " ".repeat(100_000) + "1", "%d %m"))
        .isInstanceOf(DataFault.class);
  }
}
