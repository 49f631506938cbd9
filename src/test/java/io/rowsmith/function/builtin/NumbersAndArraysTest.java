package io.rowsmith.function.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.DataFault;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the manual's examples and the comparison with PostgreSQL leave out. */
class NumbersAndArraysTest {
  private static final Map<String, BoundExpression> COLUMNS =
      Map.of(
          "price", Sample.column(Type.decimal(2), new BigDecimal("19.95")),
          "x", Sample.column(Type.FLOAT64, 1.005),
          "big", Sample.column(Type.INT64, Long.MAX_VALUE),
          "one", Sample.column(Type.INT32, 1L),
          "none", Sample.column(Type.array(Type.INT32), null),
          "floats",
              Sample.column(Type.array(Type.FLOAT64), List.of(1e300, Double.NaN, 1.0, 2.0, 4.0)),
          "numbers", Sample.column(Type.ANY, Arrays.asList(9007199254740993L, null, 0.5)),
          "mixed", Sample.column(Type.ANY, List.of(1L, "1", 1.0, true)),
          "labels", Sample.column(Type.map(Type.STRING, Type.INT32), Map.of("a", 1L)));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      round(price, 1)                                  | 20.0                                 | decimal(*,1)
      round(price, 4)                                  | 19.9500                              | decimal(*,4)
      round(price, one)                                | 20.0                                 | decimal
      round(price, -big)                               | 0                                    | decimal
      round(x, 2)                                      | 1.01                                 | float64
      round_even(x, 2)                                 | 1.0                                  | float64
      round_even(25, -1)                               | 20                                   | int64
      floor(big)                                       | 9223372036854775807                  | int64
      div(price, 0.5)                                  | 39                                   | decimal(*,0)
      power(price, 3)                                  | 7940.149875                          | decimal(*,6)
      power(2.0, -1)                                   | 0.5                                  | float64
      log2(536870912)                                  | 29.0                                 | float64
      clamp(price, 0, 10)                              | 10.00                                | decimal(*,2)
      clamp(date '2020-01-01', '2025-01-01', 'infinity') | 2025-01-01                         | date
      sum(big, 1, -1)                                  | 9223372036854775807                  | int64
      avg(big, big)                                    | 9223372036854775807.000000           | decimal(*,6)
      avg(price, 1)                                    | 10.47500000                          | decimal(*,8)
      stddev(big, big - 1, big - 2)                    | 1.0                                  | float64
      stddev(price)                                    |                                      | float64
      median(floats)                                   | 4.0                                  | float64
      sum(none)                                        |                                      | int64
      sum(array())                                     |                                      | int64
      all(array())                                     |                                      | boolean
      count(none)                                      | 0                                    | int64
      max(numbers)                                     | 9007199254740993                     | any
      element_at(numbers, 1)                           | 9007199254740993                     | any
      element_at(labels, 'a')                          | 1                                    | int32
      array_sort(numbers)                              | [0.5,9007199254740993,null]          | any
      array_distinct(mixed)                            | [1,"1",true]                         | any
      count_distinct(mixed)                            | 3                                    | int64
      array_contains(mixed, true)                      | true                                 | boolean
      array_contains(array(date '2026-01-15'), '2026-01-15') | true                           | boolean
      running_sum(array(null, price, 1))               | [null,19.95,20.95]                   | array<decimal(*,2)>
      moving_avg(floats, 2)                            | [1e+300,"nan","nan",1.5,3.0]         | array<float64>
      moving_avg(array(), big)                         | []                                   | array<decimal(*,6)>
      """)
  void givesThisValueOfThisType(String expression, String value, String type) {
    assertThat(Sample.text(expression, COLUMNS)).isEqualTo(value);
    assertThat(Sample.bind(Expression.parse(expression), COLUMNS).type()).hasToString(type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      abs(-big - 1)             | overflow
      div(-big - 1, -1)         | overflow
      round(big, -1)            | overflow
      sum(big, one)             | overflow
      round(price, big)         | overflow
      log2(one - 1)             | above zero
      clamp(one, 5, 2)          | low bound is above
      sum(mixed)                | expected numbers
      array_sort(mixed)         | cannot compare
      any(mixed)                | needs booleans
      element_at(floats, 0)     | start at 1
      moving_avg(floats, 0)     | at least 1
      """)
  void isADataError(String expression, String cause) {
    assertThatThrownBy(() -> Sample.text(expression, COLUMNS))
        .isInstanceOf(DataFault.class)
        .hasMessageContaining(cause);
  }

  @Property(tries = 200)
  void aMovingAverageIsTheMeanOfEachWindow(@ForAll Random random) {
    List<Long> items =
        random.longs(random.nextInt(12), -5, 9).mapToObj(n -> n > 6 ? null : n).toList();
    int size = 1 + random.nextInt(6);
    List<Object> means = new ArrayList<>();
    for (int end = 1; end <= items.size(); end++) {
      means.add(Total.of(items.subList(Math.max(0, end - size), end)).mean());
    }
    assertThat(
            Sample.text(
                "moving_avg(items, " + size + ")",
                Map.of("items", Sample.column(Type.array(Type.INT32), items))))
        .isEqualTo(Text.of(means));
  }
}
