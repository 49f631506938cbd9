package io.rowsmith.function.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.type.Type;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateFunctionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      year('2025-12-31T23:00:00-05:00')                                   | 2025
      week('2021-01-03')                                                  | 53
      hour('24:00:00')                                                    | 24
      hour('2026-01-15')                                                  | 0
      hour(convert_timezone('2026-07-15T14:00:00Z', 'europe/paris'))      | 16
      date_add('2024-02-29', 1, 'YEAR')                                   | 2025-02-28
      date_add('2024-03-31', -1, 'quarter')                               | 2023-12-31
      date_add('2024-02-29', 36, 'hours')                                 | 2024-03-01T12:00:00
      date_add(from_epoch(0), 1, 'us')                                    | 1970-01-01T00:00:00.000001Z
      date_add('2026-01-15 10:00', 1, 'ns')                               | 2026-01-15T10:00:00.000000001
      date_add('23:30', 1, 'hour')                                        | 00:30:00
      date_add('00:30', -9223372036854775807, 'hour')                     | 17:30:00
      date_add(null, 1, 'day')                                            |
      date_diff('2026-01-15T15:59:00Z', '2026-01-15T10:00:00Z', 'hour')   | -5
      date_diff('2026-01-15T10:00:00+02:00', '2026-01-15 10:00', 'hour')  | 2
      date_diff('2026-01-01', '2026-01-14', 'week')                       | 1
      date_diff('2026-01-15', '2026-07-14', 'quarter')                    | 1
      date_diff('08:00', '24:00:00', 'hour')                              | 16
      date_trunc('week', '1969-12-31 23:00')                              | 1969-12-29T00:00:00
      date_trunc('month', '2026-03-15')                                   | 2026-03-01T00:00:00Z
      date_trunc('century', '2000-12-31 10:00')                           | 1901-01-01T00:00:00
      date_trunc('millennium', '2001-01-01 10:00')                        | 2001-01-01T00:00:00
      date_trunc('decade', '1969-01-01 10:00')                            | 1960-01-01T00:00:00
      date_trunc('milliseconds', '1969-01-01 10:00:00.123456')            | 1969-01-01T10:00:00.123
      date_trunc('month', '2026-03-31T12:00:00Z', 'Europe/Paris')         | 2026-03-01T00:00:00+01:00
      date_trunc('hour', '2026-11-01T06:30:00Z', 'America/New_York')      | 2026-11-01T01:00:00-05:00
      make_date(-44, 3, 15)                                               | -0043-03-15
      make_timestamp(2026, 12, 31, 24, 0, 0)                              | 2027-01-01T00:00:00
      make_timestamp(2026, 1, 1, 0, 0, 59.9999999)                        | 2026-01-01T00:01:00
      parse_date('2026-01-15T23:00:00-05:00')                             | 2026-01-15
      parse_date('2026-01-15', null)                                      |
      parse_timestamp('1704067200', 'epoch_s')                            | 2024-01-01T00:00:00Z
      parse_timestamp('01/15/2026', 'MM/DD/YYYY')                         | 2026-01-15T00:00:00
      format_date('infinity', '%Y')                                       | infinity
      format_date('2024-01-01', 'epoch_s')                                | 1704067200
      to_epoch('1969-12-31T23:59:59.5Z')                                  | -1
      to_epoch('1970-01-01T01:00:00+01:00', 'epoch_ms')                   | 0
      from_epoch(1.000001)                                                | 1970-01-01T00:00:01.000001Z
      from_epoch(1.5, 'milliseconds')                                     | 1970-01-01T00:00:00.001500Z
      from_epoch(-1, 'days')                                              | 1969-12-31
      convert_timezone('2026-01-15', 'Pacific/Honolulu')                  | 2026-01-15
      convert_timezone('2026-03-08 02:30', 'America/New_York', 'UTC')     | 2026-03-08T07:30:00Z
      convert_timezone('2026-11-01 01:30', 'America/New_York', 'UTC')     | 2026-11-01T05:30:00Z
      window_start('1969-12-31T23:59:59Z', 'hour')                        | 1969-12-31T23:00:00Z
      window_start('2026-01-15T10:00:00.999Z', '250ms')                   | 2026-01-15T10:00:00.750Z
      window_start('2026-01-15', '1 week')                                | 2026-01-12
      window_end('2026-01-15T10:00:00Z', '5 minutes')                     | 2026-01-15T10:05:00Z
      window_end('2026-01-15', '6 hours')                                 | 2026-01-15T06:00:00
      date_add(timestamp '2026-01-15 10:00:00.000001', 1, 'day')          | 2026-01-16T10:00:00.000001
      year(current_date) > 2020                                           | true
      """)
  void evaluates(String expression, String expected) {
    assertThat(Sample.text(expression)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      year(from_epoch(id + 2146033972, 'days'))                            | infinite
      date_add('2026-01-15', 9223372036854775807, 'year')               | overflow
      date_add('2026-01-15', 999997973, 'year')                         | overflow
      date_diff('0001-01-01', '2026-01-15', 'ns')                       | overflow
      window_end('2026-01-15', '999999999999999999 days')               | overflow
      make_date(2026, 2, 29)                                            | no date
      make_date(0, 1, 1)                                                | no date
      make_date(2026, 4294967297, 1)                                    | no date
      make_timestamp(2026, 1, 1, 24, 0, 1)                              | no time
      parse_date('2026-02-30', 'YYYY-MM-DD')                            | 'YYYY-MM-DD'
      format_date('10:00', '%Y')                                        | no date
      from_epoch(1e300)                                                 | too large
      convert_timezone('2026-01-15T10:00:00+02:00', 'UTC', 'Asia/Tokyo') | offset of its own
      """)
  void reportsBadValues(String expression, String words) {
    assertThatThrownBy(() -> Sample.text(expression))
        .isInstanceOf(DataFault.class)
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      year(status)                                    | Parse it first
      date_add('2026-01-15', 1, status)               | literal
      date_add('2026-01-15', 1, 'fortnight')          | not a unit
      date_add('2026-01-15', 1, 'M')                  | not a unit
      date_add('10:00', 1, 'day')                     | time of day
      date_diff('10:00', '2026-01-15', 'day')         | two times
      format_date('2026-01-15', 'yyyy-MM-dd')         | 'YYYY-MM-DD'
      parse_date(id)                                  | epoch unit
      to_epoch('2026-01-15', 'month')                 | not an epoch unit
      convert_timezone('2026-01-15', 'Europe/Pariss') | 'Europe/Paris'
      window_start('2026-01-15', 5)                   | needs a size
      window_start('2026-01-15', '0 days')            | needs a size
      """)
  void refusesBadCallsBeforeAnyRow(String expression, String words) {
    assertThatThrownBy(() -> Sample.bind(Expression.parse(expression), Map.of()))
        .isInstanceOfAny(BindFault.class, ConfigFault.class)
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      parse_date('1', c)           | secret %Y
      parse_date('1', c)           | secret %Q
      format_date('2026-01-15', c) | secret
      convert_timezone(now(), c)   | secret
      date_trunc(c, now())         | secret
      """)
  void neverQuotesAFormatThatCameFromARow(String expression, String value) {
    Map<String, BoundExpression> columns = Map.of("c", Sample.column(Type.STRING, value));
    assertThatThrownBy(() -> Sample.text(expression, columns))
        .isInstanceOf(DataFault.class)
        .hasMessageNotContaining("secret");
  }
}
