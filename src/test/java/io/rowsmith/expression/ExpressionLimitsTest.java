package io.rowsmith.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.builtin.Sample;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionLimitsTest {
  private static String nest(String pattern, String core, int levels) {
    String[] sides = pattern.split("@", -1);
    return sides[0].repeat(levels) + core + sides[1].repeat(levels);
  }

  private static String onSmallStack(String expression, Type type) throws Exception {
    FutureTask<String> task =
        new FutureTask<>(
            () -> {
              Expression parsed = Expression.parse(expression).check(Type.ANY, Sample.ENVIRONMENT);
              assertThat(parsed.columns()).isNotEmpty();
              return Sample.text(parsed, Map.of("n", Sample.column(type, 1L)));
            });
    new Thread(null, task, "small-stack", 512 << 10).start();
    return task.get();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(@)",
        "abs(@)",
        "coalesce(@, 0)",
        "cast(@ as int64)",
        "case when true then @ end",
        "try(sum(@, 0))",
        "element_at(array(@), 1)",
        "case when false or true and 1 between 0 and 0 + 1 * @ then 1 end",
        "(0 + 1 * @ * 1 * 1 + 0)"
      })
  void theDeepestExpressionRunsOnASmallStack(String pattern) throws Exception {
    int levels = pattern.matches("(try|element_at).*") ? 50 : 100;
    int allowed = pattern.contains("between") ? 70 : pattern.startsWith("(0") ? 99 : levels;
    assertThat(onSmallStack(nest(pattern, "n", allowed), Type.INT32)).isEqualTo("1");
    assertThat(onSmallStack(nest(pattern, "n", allowed), Type.ANY)).isEqualTo("1");
    assertThatThrownBy(() -> Expression.parse(nest(pattern, "n", levels + 1)))
        .isInstanceOf(ConfigFault.class)
        .hasMessageContaining("100 levels");
  }

  @Test
  void longRunsOfOperatorsAreBounded() throws Exception {
    assertThat(onSmallStack("n" + " + n".repeat(499), Type.ANY)).isEqualTo("500");
    assertThat(onSmallStack("n = 0" + " or n = 1".repeat(7000), Type.ANY)).isEqualTo("true");
    for (String source :
        List.of(
            "n" + " + n".repeat(500),
            "n" + " is null".repeat(8000),
            "not ".repeat(16_000),
            "- ".repeat(32_000),
            "(".repeat(65_000),
            "abs(n or n and n is distinct from n = n like n || n + n * ".repeat(100)
                + "n"
                + ")".repeat(100))) {
      assertThatThrownBy(() -> Expression.parse(source))
          .isInstanceOf(ConfigFault.class)
          .hasMessageContaining("the limit");
    }
  }

  @Test
  void theTextMayBeAsLongAs64Kilobytes() {
    String text = "a".repeat((64 << 10) - 2);
    assertThat(Sample.text("'" + text + "'")).isEqualTo(text);
    assertThatThrownBy(() -> Expression.parse("'" + text + "' "))
        .isInstanceOf(ConfigFault.class)
        .hasMessageContaining("64 KB");
  }

  @Test
  void aResultMayBeAsLargeAs16Megabytes() {
    Map<String, BoundExpression> columns =
        Map.of("half", Sample.column(Type.STRING, "a".repeat(8 << 20)));
    assertThat(Sample.text("length(half || half)", columns)).isEqualTo("16777216");
    assertThatThrownBy(() -> Sample.text("half || half || 'a'", columns))
        .isInstanceOf(DataFault.class)
        .hasMessageContaining("16 MB");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "previous(@)",
        "delta(@)",
        "cast(changed(@) as int32)",
        "nullif(@, 5)",
        "length(nullif(cast(@ as string) || '999-01-01', day)) - 9",
        "greatest(@, 0)",
        "case @ when 1 then 1 end",
        "cast((@) between 0 and 5 as int32)"
      })
  void nestedCallsDoNotMultiplyTheWork(String pattern) {
    for (Type type : List.of(Type.INT32, Type.ANY)) {
      AtomicInteger reads = new AtomicInteger();
      BoundExpression counted =
          new BoundExpression(
              type,
              false,
              context -> {
                assertThat(reads.incrementAndGet()).isLessThan(50);
                return 1L;
              });
      Sample.text(
          nest(pattern, "n", 30),
          Map.of("n", counted, "day", Sample.column(Type.ANY, LocalDate.EPOCH)));
    }
  }

  @Test
  void noExpressionExhaustsAHeapOf256Megabytes() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Greedy.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
  }

  /** Expressions that ask for far more memory than there is. Each must end in a data error. */
  static final class Greedy {
    public static void main(String[] arguments) {
      Map<String, BoundExpression> columns =
          Map.of(
              "ones", Sample.column(Type.array(Type.INT32), Collections.nCopies(500_000, 1L)),
              "loose",
                  Sample.column(
                      Type.ANY,
                      Stream.concat(
                              Stream.of(new BigDecimal("1e-9000")),
                              Collections.nCopies(500_000, 1L).stream())
                          .toList()));
      for (String source :
          List.of(
              many("count", "repeat('✓', 16000000)"),
              many("count", "repeat('✓', 8000000) || repeat('a', 8000000)"),
              many("count", "upper(repeat('ﬃ', 5000000))"),
              many("count", "split(repeat('✓,', 450000), ',')"),
              many("count", "running_sum(ones)"),
              many("count", "moving_avg(ones, 400000)"),
              many("count", "rank(ones)"),
              many("array", "ones"),
              "count(repeat('✓', 16000000), repeat('✓', 16000000), cast(array(repeat('✓' || '\u0001', 8000000)) as string))",
              "coalesce(ones, array(1e-9000))",
              "running_sum(loose)",
              "moving_avg(loose, 500000)",
              "array_join(ones, repeat('-', 1000000))",
              "'a' like repeat('%', 16000000)",
              "regex_match('a', repeat('(a)', 5000000))",
              "json_query('[]', '$' || repeat('.a', 8000000))",
              "format_date(now(), repeat('%c', 8000000))",
              "parse_date('a', repeat('%d', 8000000))",
              many(
                  "count",
                  "translate(repeat('✓', 16000000), repeat('a✓', 8000000), repeat('b✓', 100))"),
              many("count", "json_query('[' || repeat('[],', 4000000) || '1]', '$..*')"),
              many("count", "regex_extract_all(repeat('✓', 400000), '.')"),
              nest("repeat(@, 1000)", "'a'", 20),
              nest("power(@, 10)", "1.5 * amount", 3) + " * 1e9999 * 1e9999")) {
        Throwable thrown = catchThrowable(() -> Sample.text(source, columns));
        assertThat(thrown).as(source).isInstanceOf(DataFault.class);
      }
    }

    private static String many(String function, String argument) {
      return function + "(" + String.join(", ", Collections.nCopies(20, argument)) + ")";
    }
  }
}
