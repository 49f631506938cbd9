package io.rowsmith.function.builtin;

import static io.rowsmith.function.builtin.Sample.column;
import static io.rowsmith.function.builtin.Sample.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.DataFault;
import io.rowsmith.error.Fault;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.Notice;
import io.rowsmith.text.Amounts;
import io.rowsmith.text.Needle;
import io.rowsmith.text.NumberStyle;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFunctionsTest {
  private static String with(String expression, String value) {
    return text(expression, Map.of("s", column(Type.STRING, value)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      nullValues = "NULL",
      textBlock =
          """
          upper('ßŉǆıÿ𐐨') | ßŉǄIŸ𐐀
          lower('İΟΔΟΣ') | iοδοσ
          lower('Ⱟ') | Ⱟ
          title_case('ǆUNGLA  o''NEIL') | ǅungla  O'neil
          trim('😀😁a😀', '😀') | 😁a
          length(trim('\u00a0\u2003a\t\u0085')) | 1
          length(ltrim('\t a')) | 3
          rtrim('aaa', 'a') | ~~
          length('é😀') | 2
          CHAR_LENGTH(string_upper('é😀')) | 2
          octet_length('aé✓😀') | 10
          length(from_hex('00ff')) | 2
          concat(null) | ~~
          concat(1.50, true, date '2026-01-02') | 1.50t2026-01-02
          concat(from_hex('0aff'), cast('10:00:00.50+02:00' as timetz)) | \\x0aff10:00:00.5+02
          concat_ws('-', '', null, 'a') | -a
          substring('a😀cd', 2, 2) | 😀c
          substring('abc', -1, 3) | a
          substring('abc', -5) | abc
          substring('abc', 9, 1) | ~~
          substring('abc', 2, 9223372036854775807) | bc
          substring('abc', -9223372036854775808, 2) | ~~
          substring('abc', 9223372036854775807) | ~~
          left('😀😁', 1) | 😀
          left('abc', -9223372036854775808) | ~~
          right('😀😁', -1) | 😁
          right('abc', -9223372036854775808) | ~~
          right('abc', 9223372036854775807) | abc
          lpad('a', 4, '😀b') | 😀b😀a
          lpad('abc', -1) | ~~
          rpad('abc', 9, '') | abc
          replace('aaa', 'aa', 'b') | ba
          replace('abc', '', 'x') | abc
          translate('ab😀', 'a😀ab', '😁x') | 😁x
          reverse('a😀b') | b😀a
          repeat('', 9223372036854775807) | ~~
          repeat('a', -1) | ~~
          split('a,', ',') | ["a",""]
          split('ab', '') | ["ab"]
          split_part('aaa', 'aa', -1) | a
          split_part('a,b', ',', -3) | ~~
          split_part('a,b', ',', 9223372036854775807) | ~~
          split_part('ab', '', -1) | ab
          strpos('😀😁a', 'a') | 3
          strpos('', '') | 1
          strpos('a', null) | NULL
          mask('a😀😁', 1) | **😁
          strip_accents('Ångström ≠ が कि 한') | Angstrom ≠ が कि 한
          slugify('Привет, Мир ❤️ ２') | привет-мир-2
          slugify('--') | ~~
          levenshtein('😀a', 'a') | 1
          levenshtein('', 'abc') | 3
          format_number(-0.004, 2) | 0.00
          format_number(999.5, 0) | 1,000
          format_number(12345678.9, 1, 'en_in') | 1,23,45,678.9
          format_number(-9223372036854775808) | -9,223,372,036,854,775,808
          """)
  void handlesEdges(String expression, String result) {
    assertThat(text(expression)).isEqualTo(result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          substring('a', 1, -1) | negative length
          truncate('a', -1) | negative length
          split_part('a', ',', 0) | no part 0
          length(5) | needs text or bytes
          normalize('a', 'NFX') | no normal form
          format_number(1, -1) | 0 to 100
          format_number(1, 2, 'xx') | not known
          repeat('ab', 9223372036854775807) | 16 MB
          lpad('a', 9223372036854775807) | 16 MB
          replace(repeat('a', 100000), 'a', repeat('b', 100000)) | 16 MB
          mask(repeat('a', 100000), 0, repeat('b', 100000)) | 16 MB
          concat(repeat('a', 9000000), repeat('a', 9000000)) | 16 MB
          split(repeat(',', 2000000), ',') | 16 MB
          normalize(repeat('ﷺ', 1000000), 'NFKD') | 16 MB
          normalize(repeat('\u0301\u0323', 500000)) | combining marks
          levenshtein(repeat('a', 5001), 'a') | 5000 characters
          """)
  void refuses(String expression, String cause) {
    assertThatThrownBy(() -> text(expression))
        .isInstanceOf(Fault.class)
        .hasMessageContaining(cause);
  }

  @Test
  void truncateReportsOnlyWhatItCuts() {
    Sample row = new Sample();
    for (String expression : List.of("truncate('😀😁', 2)", "truncate('😀😁', 1)")) {
      Sample.bind(Expression.parse(expression), Map.of()).evaluator().evaluate(row);
    }
    assertThat(row.notices).containsExactly(Notice.TRUNCATED);
  }

  @Test
  void findsALongNeedleThatAlmostMatchesEverywhere() {
    assertThat(text("strpos(repeat('a', 2000000) || 'b', repeat('a', 1000000) || 'b')"))
        .isEqualTo("1000001");
  }

  @Property(tries = 300)
  void findsLongNeedlesWhereTheJdkDoes(@ForAll long seed) {
    Random random = new Random(seed);
    String text =
        random.ints(400, 0, 12).mapToObj(n -> n == 0 ? "b" : "a").collect(Collectors.joining());
    int start = random.nextInt(300);
    String wanted =
        text.substring(start, start + 33 + random.nextInt(10)) + "ab".charAt(random.nextInt(2));
    int from = random.nextInt(200);
    assertThat(new Needle(wanted).find(text, from)).isEqualTo(text.indexOf(wanted, from));
    assertThat(new Needle(wanted).replace(text, "-")).isEqualTo(text.replace(wanted, "-"));
  }

  @Test
  void normalizesLongTextAsAWhole() {
    String decomposed = "a" + "e\u0301".repeat(100_000);
    assertThat(with("normalize(s)", decomposed))
        .isEqualTo(Normalizer.normalize(decomposed, Normalizer.Form.NFC));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      nullValues = "NULL",
      textBlock =
          """
          $-5 | en | -5.00
          -$5 | en | -5.00
          $ (5.125) | en | -5.13
          5.00- | en | -5.00
          −5 | en | -5.00
          -0.001 | en | 0.00
          $.50 | en | 0.50
          Rs.50 | en | 50.00
          ₹1,25,000.5 | en | 125000.50
          usd 1,250 | en | 1250.00
          CHF 1’250.50 | en | 1250.50
          1.250 | en | 1.25
          1.250 | de | 1250.00
          1\u202f250,5\u00a0€ | fr-FR | 1250.50
          R$ 1.250,00 | pt_BR | 1250.00
          $1,250.00 | es-MX | 1250.00
          12345678901234567890123.455 | en | 12345678901234567890123.46
          ~ ~ | en | NULL
          """)
  void readsAmounts(String amount, String locale, String result) {
    assertThat(with("parse_currency(s, '" + locale + "')", amount)).isEqualTo(result);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.250,00", "1,25", "0,125", "1,2345", "1.2.3", "1.250.000", "1,250 000", "5K", "5 MIL",
            "K$5", "50 CR",
        "50¢", "5%", "1e3", "--5", "-(5)", "(5", "5-6", "$", "12 34", "٥", "USD.50"
      })
  void refusesWhatCouldBeAnotherAmount(String amount) {
    assertThatThrownBy(() -> with("parse_currency(s)", amount)).isInstanceOf(DataFault.class);
  }

  @Property(tries = 200)
  void readsWhatItFormats(@ForAll long cents, @ForAll NumberStyle style) {
    BigDecimal amount = BigDecimal.valueOf(cents, 2);
    assertThat(Amounts.parse(style.format(amount), style)).isEqualTo(amount);
  }
}
