package io.rowsmith.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.error.Fault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.builtin.Sample;
import io.rowsmith.type.Type;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
  private static final Map<String, BoundExpression> COLUMNS =
      Map.of(
          "n", Sample.column(Type.INT32, 7L),
          "unknown", Sample.column(Type.BOOLEAN, null),
          "ratio", Sample.column(Type.FLOAT32, 1.1f),
          "day", Sample.column(Type.DATE, LocalDate.of(2026, 1, 15)),
          "never", Sample.column(Type.LOCAL_MICROS, LocalDateTime.MAX),
          "odd `name", Sample.column(Type.STRING, "odd"),
          "address.city", Sample.column(Type.STRING, "Oulu"),
          "loose_number", Sample.column(Type.ANY, 2.5),
          "loose_day", Sample.column(Type.ANY, "2026-01-15"),
          "loose_null", Sample.column(Type.ANY, null));

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
      1 + 2 * 3 - -4 % 3                         # 8
      10 - 2 - 3                                 # 5
      n / 2                                      # 3.500000000000
      2.00 / 3                                   # 0.666666666667
      1 / 700 * 100                              # 0.142857142900
      coalesce(loose_null, n) / 2                # 3.5
      coalesce(loose_null, n) / 7                # 1
      0.1 + 0.2 = 0.3                            # true
      -9223372036854775808                       # -9223372036854775808
      9223372036854775808 + .5e0                 # 9223372036854775808.5
      'a' || 1 + 2 || day                        # a32026-01-15
      'it''s ' || "a ""b"" \\n"                  # it's a "b" \\n
      `odd ``name` || address . city             # oddOulu
      n /* seven */ + 1 -- and one               # 8
      NOT n Between 1 AND 5 aNd TRUE             # true
      false and 1 / 0 = 1                        # false
      n not in (1, null)                         #
      n in ('7', 8.5)                            # true
      unknown is not true and unknown is not false # true
      n > 1 is true                              # true
      n is distinct from null                    # true
      unknown is not distinct from null          # true
      case n when 1 then 'a' when 7 then 'b' end # b
      case when unknown then 1 / 0 else 2 end    # 2.000000000000
      cast(n as double precision)                # 7.0
      cast(n as Decimal( 5 , 2 ))                # 7.00
      cast(day as timestamp[us])                 # 2026-01-15T00:00:00
      try_cast(1.5 as int32)                     #
      array[1, n] = array(1.0, 7)                # true
      ratio = 1.1                                # true
      day < '2026-01-15T00:00:01'                # true
      day between date '2026-01-01' and never    # true
      never || ''                                # infinity
      current_date > '2020-01-01' and current_timestamp >= current_date # true
      loose_number * 2                           # 5.0
      loose_number > '2'                         # true
      loose_day = day                            # true
      nullif(loose_day, day)                     #
      nullif(loose_day, date '2020-01-01')       # 2026-01-15
      loose_null + 1                             #
      coalesce(loose_null, n)                    # 7
      previous(amount * 2) + delta(id)           # 200.00
      substring('abcde' from 2 for 3)            # bcd
      substring('abcde' FROM n - 3)              # de
      substring('abcde' for 2)                   # ab
      substring('NB-2041x' from '[0-9]+')        # 2041
      substring('NB-2041', '(.)-')               # B
      trim(both 'x' from 'xxaxx')                # a
      trim('x' from 'xax')                       # a
      trim(LEADING '0' from '0070')              # 70
      '[' || trim(trailing from ' a ') || ']'    # [ a]
      normalize('ﬁ', NFKC)                       # fi
      pow(2, 3)                                  # 8.0
      try(fail('no'))                            #
      """)
  void evaluates(String expression, String expected) {
    assertThat(Sample.text(expression, COLUMNS)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
      n +                  # 3  # expected a value but the expression ends
      n == 1               # 2  # Write =
      n::text              # 1  # cast(value as type)
      1 < n < 3            # 6  # cannot be chained
      n 1                  # 2  # expected an operator or the end
      'open                # 0  # quote is not closed
      n /* open            # 2  # comment is not closed
      (n + 1               # 6  # expected ')'
      2nd + 1              # 0  # backticks
      1 + end              # 4  # backticks
      n is 5               # 5  # null, true, false or distinct from
      n between 1 or 2     # 12 # expected 'and'
      n not 5              # 6  # in, between, like or ilike
      1 + ruond(n)         # 4  # Did you mean 'round'?
      1 + round()          # 4  # Write round(number, [places])
      cast(n as itn32)     # 10 # Did you mean 'int32'?
      date '2026-02-30'    # 5  # ISO 8601
      """)
  void badSyntaxIsRefusedWithACaret(String expression, int position, String message) {
    assertThatThrownBy(() -> Expression.parse(expression))
        .isInstanceOf(ConfigFault.class)
        .hasMessageContaining(message)
        .hasMessageEndingWith(caret(expression, position));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
      n + status                 # 2 # needs a number for 'right', not string
      status > 5                 # 7 # cannot compare string with int32
      n = 'seven'                # 2 # 'seven' is not a number
      n > '1e99999'              # 2 # at most 10000 digits
      day = '15.1.2026'          # 4 # ISO 8601
      n and true                 # 2 # needs a boolean
      1 + coalesce(n, day)       # 4 # cannot mix int32 with date
      status like 'a\\'          # 7 # ends in a backslash
      fail(status)               # 0 # needs a literal
      'a' = any(array(status))   # 6 # array_contains
      """)
  void wrongTypesAreRefusedWithACaret(String expression, int position, String message) {
    assertThatThrownBy(() -> Sample.bind(Expression.parse(expression), COLUMNS))
        .isInstanceOf(BindFault.class)
        .hasMessageContaining(message)
        .hasMessageEndingWith(caret(expression, position));
  }

  private static String caret(String line, int position) {
    return "\n  " + line + "\n  " + " ".repeat(position) + "^";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '~',
      textBlock =
          """
      n / 0                            # division by zero
      loose_number % 0                 # division by zero
      9223372036854775807 + n          # overflow
      loose_day + 1                    # not string
      loose_day > 5                    # cannot compare
      1 + fail('stop here')            # stop here
      cast(fail('stop here') as int32) # stop here
      try_cast(n / 0 as int32)         # division by zero
      """)
  void badValuesAreDataErrors(String expression, String message) {
    BoundExpression bound = Sample.bind(Expression.parse(expression), COLUMNS);
    assertThatThrownBy(() -> bound.evaluator().evaluate(new Sample()))
        .isInstanceOf(DataFault.class)
        .hasMessageContaining(message);
  }

  @Test
  void theCaretShowsOnlyThePartOfTheLineAroundTheFault() {
    assertThatThrownBy(() -> Assignment.parseAll("a = 1;\nb = " + "1 + ".repeat(100) + "?;\nc = 2"))
        .hasMessageEndingWith(caret("..." + "1 + ".repeat(15) + "?;", 63));
  }

  @Test
  void assignmentsSplitAtSemicolonsOutsideQuotes() {
    assertThat(Assignment.parseAll("a = 'x;y'; `b.c`.d = a = 'z';"))
        .extracting(assignment -> assignment.target().parts() + " " + assignment.value().text())
        .containsExactly("[a] 'x;y'", "[b.c, d] a = 'z'");
  }

  @Test
  void aCheckWithoutColumnsFindsWhatNoSchemaCouldMend() {
    assertThatThrownBy(() -> Expression.parse("a || b").check(Type.BOOLEAN, Sample.ENVIRONMENT))
        .isInstanceOf(ConfigFault.class)
        .hasMessageContaining("needs a boolean");
    assertThat(
            Expression.parse("a > 1 and b like c")
                .check(Type.BOOLEAN, Sample.ENVIRONMENT)
                .columns())
        .hasToString("[a, b, c]");
  }

  @Property(tries = 5000)
  void anyRunOfTokensGivesAValueOrAFault(@ForAll Random random) {
    String[] tokens =
        "n n day loose_null 1 2.5 1e9999 1e '' 'a' ' \" ` ( ( ) ) [ ] , . ; + - * / % || = < != -- /* \n 😀 \uD83D not and or in is null true between like case when then else end cast( as int32 decimal( distinct from array[ date round( sum("
            .split(" ");
    String source =
        random
            .ints(1 + random.nextInt(9), 0, tokens.length)
            .mapToObj(i -> tokens[i])
            .collect(Collectors.joining(random.nextInt(4) == 0 ? "" : " "));
    Throwable thrown =
        catchThrowable(
            () ->
                Expression.parse(source)
                    .bind(
                        Type.ANY,
                        path -> COLUMNS.getOrDefault(path.toString(), COLUMNS.get("n")),
                        Sample.ENVIRONMENT)
                    .evaluator()
                    .evaluate(new Sample()));
    if (thrown != null) {
      assertThat(thrown).as(source).isInstanceOf(Fault.class);
    }
    if (thrown instanceof ConfigFault || thrown instanceof BindFault) {
      assertThat(thrown).as(source).hasMessageEndingWith("^");
    }
  }
}
