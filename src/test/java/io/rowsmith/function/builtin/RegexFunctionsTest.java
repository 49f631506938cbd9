package io.rowsmith.function.builtin;

import static io.rowsmith.function.builtin.Sample.column;
import static io.rowsmith.function.builtin.Sample.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.error.Fault;
import io.rowsmith.text.regex.Regex;
import io.rowsmith.type.Type;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RegexFunctionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      nullValues = "NULL",
      textBlock =
          """
          regex_replace('abc', 'b*', 'X') => XaXXcX
          regex_replace('a😀', '', '-') => -a-😀-
          regex_replace('aaa', '^a', 'b') => baa
          regex_replace('ab cd', '\\b\\w', '<\\&>') => <a>b <c>d
          regex_replace('a5', '(?P<n>\\d)|(x)', '${n}${2}$1 \\$1 \\\\ $') => a55 $1 \\ $
          regex_replace('5', '(\\d)', '$$10') => $50
          regex_extract('a', 'b') => NULL
          regex_extract('a', 'a(b)?') => NULL
          regex_extract('😀b', '(.)b', 0) => 😀b
          regex_extract_all('a ab', 'a(b)?') => [null,"b"]
          regex_extract_all('a', 'b') => []
          regex_split('a😀c', '') => ["a","😀","c"]
          regex_split(',a,,', ',') => ["","a","",""]
          regex_split('a  b', ' *') => ["a","b"]
          regex_split('', ',') => [""]
          regex_count('😀', '') => 2
          regex_match('\u1c80', '(?i)в|x\u1c79') => false
          regex_match(repeat('a', 100000), '^(a+)+b') => false
          regex_match(repeat('ab', 100000), '^(a|b)*$') => true
          length(regex_replace(repeat('a', 200000), '(b?)(c?)', '$1-$2')) => 400001
          """)
  void handlesEdges(String expression, String result) {
    assertThat(text(expression)).isEqualTo(result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          regex_match(status, '(a') => not valid
          regex_match(status, 'a{0,900}**') => not valid
          regex_match(status, '(?=a)') => lookaround
          regex_extract(status, '(a)', 2) => no such group
          regex_extract(status, '(a)', id) => no such group
          regex_replace(status, 'a', '$5') => names a group
          regex_replace(status, '(a)', '${1') => names a group
          regex_replace(repeat('a', 100000), '', repeat('b', 1000)) => 16 MB
          regex_split(repeat('a', 1100000), '') => 16 MB
          regex_count(repeat('a', 100000), 'a*b|a') => limit on work
          """)
  void refuses(String expression, String cause) {
    assertThatThrownBy(() -> text(expression))
        .isInstanceOf(Fault.class)
        .hasMessageContaining(cause);
  }

  static Stream<String> ruinousPatterns() {
    return Stream.of(
        "((a{1000}){1000}){1000}",
        "(a{1000})(?i){1000}",
        "(a{1000})\\Q\\E{1000}",
        "(a{1000}[)]){1000}",
        "(a{1000}[]()][^])][[:alpha:])]\\)\\Q)\\E){1000}",
        "((a?){100}){100}",
        "a?".repeat(5000),
        "^".repeat(5000),
        "(?:".repeat(2000) + ")".repeat(2000),
        "(a)".repeat(101),
        "\\pL".repeat(3000),
        "a".repeat(20_000),
        "(?i)\u1c80",
        "(?i:\\x{1C88})",
        "(?i)[\\x80-\\x{FFFF}]");
  }

  @ParameterizedTest
  @MethodSource("ruinousPatterns")
  void refusesWhatWouldExhaustTheWorker(String pattern) {
    assertThatThrownBy(() -> Regex.compile(pattern))
        .isInstanceOf(ConfigFault.class)
        .message()
        .containsAnyOf("limit", "U+1C80");
  }

  static Stream<String> largestPatterns() {
    return Stream.of(
        "a?".repeat(1090),
        "^".repeat(1190),
        "a{0,1000}",
        "a" + "*(?i)".repeat(1190),
        "(a?){380}",
        "(".repeat(100) + "a{0,800}" + ")*".repeat(100));
  }

  @ParameterizedTest
  @MethodSource("largestPatterns")
  void runsTheLargestPatternsInHalfAnOrdinaryStack(String pattern) throws Exception {
    FutureTask<String> task =
        new FutureTask<>(
            () -> Regex.compile(pattern).extract("b", Regex.compile(pattern).defaultGroup()));
    new Thread(null, task, "small stack", 512 << 10).start();
    assertThat(task.get()).isNullOrEmpty();
  }

  @Property(tries = 2000)
  void anyPatternRunsOrIsRefused(@ForAll long seed) {
    String[] tokens =
        "( ) (?: (?i) [ ] [^ - \\ \\Q \\E \\pL \\x{ } { {30} {0,30} * ? | ^ a . 😀 \u1c80 \uffff"
            .split(" ");
    Random random = new Random(seed);
    String pattern =
        random
            .ints(random.nextInt(10), 0, tokens.length)
            .mapToObj(i -> tokens[i])
            .collect(Collectors.joining());
    Throwable thrown = catchThrowable(() -> Regex.compile(pattern).split("a😀\u1c80-"));
    assertThat(thrown == null || thrown instanceof ConfigFault)
        .as("%s gives %s", pattern, thrown)
        .isTrue();
  }

  @Test
  void aBadPatternFromARowIsNotQuoted() {
    assertThatThrownBy(
            () -> text("regex_match('a', p)", Map.of("p", column(Type.STRING, "(CANARY"))))
        .isInstanceOf(DataFault.class)
        .hasMessageNotContaining("CANARY");
  }
}
