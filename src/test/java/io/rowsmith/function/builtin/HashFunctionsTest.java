package io.rowsmith.function.builtin;

import static io.rowsmith.function.builtin.Sample.column;
import static io.rowsmith.function.builtin.Sample.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Environment;
import io.rowsmith.function.Evaluator;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.time.Instant;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HashFunctionsTest {
  /** Users store these results. The vectors come from Python's hashlib and uuid. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          42 | 396542 | 5c2b23de-4bad-58ee-a4b3-f22f3b9cfd7d
          42.00 | 396542 | 5c2b23de-4bad-58ee-a4b3-f22f3b9cfd7d
          '42' | 396542 | 5c2b23de-4bad-58ee-a4b3-f22f3b9cfd7d
          from_hex('3432') | 396542 | 5c2b23de-4bad-58ee-a4b3-f22f3b9cfd7d
          '' | 264013 | 1b4db7eb-4057-5ddf-91e0-36dec72071f5
          'é😀' | 736422 | 570461e2-0c94-561f-9e1e-8646068fd096
          1.50 | 572016 | ae6ff9ff-d547-5a98-892b-6f17eef534e2
          timestamptz '2026-01-15T11:00:00+02:00' | 977741 | abe9fe2f-e043-51e7-9b1a-acfcb356138b
          """)
  void bucketsAndIdentifiersNeverChange(String value, String bucket, String identifier) {
    assertThat(text("bucket(" + value + ", 1000003)")).isEqualTo(bucket);
    assertThat(text("uuid5(" + value + ", 'URL')")).isEqualTo(identifier);
    assertThat(text("uuid5(" + value + ", '6BA7B811-9dad-11d1-80b4-00c04fd430c8')"))
        .isEqualTo(identifier);
  }

  @Test
  void uuidDiffersBetweenRows() {
    Evaluator evaluator = Sample.bind(Expression.parse("uuid()"), Map.of()).evaluator();
    assertThat(evaluator.evaluate(new Sample())).isNotEqualTo(evaluator.evaluate(new Sample()));
  }

  @Test
  void hmacWithoutASecretIsRefusedWithTheConfig() {
    Environment noSecret = new Environment(null, Instant.EPOCH);
    assertThatThrownBy(() -> Expression.parse("hmac_sha256(email)").check(Type.ANY, noSecret))
        .isInstanceOf(ConfigFault.class)
        .hasMessageContaining("'secret'");
  }

  @Property(tries = 100)
  void bytesSurviveEncoding(@ForAll byte[] bytes) {
    Map<String, BoundExpression> columns = Map.of("b", column(Type.BYTES, bytes));
    assertThat(text("from_hex(to_hex(from_base64(to_base64(b))))", columns))
        .isEqualTo(Text.of(bytes));
  }

  @Test
  void textSurvivesEncoding() {
    assertThat(text("url_decode(url_encode('1+1 = 100% é😀~*'))")).isEqualTo("1+1 = 100% é😀~*");
    assertThat(text("from_base64('w6nw\r\nn5iA', 'UTF-8')")).isEqualTo("é😀");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          bucket(id, 0) | count from 1
          bucket(id, id - 8) | count from 1
          uuid5(id, '1-1-1-1-1') | is the namespace
          uuid5('6ba7b811-9dad-11d1-80b4-00c04fd430c8', status) | Swap
          from_base64('a*b=') | not Base64
          from_base64('/w==', 'utf8') | not UTF-8
          from_base64('/w==', 'latin1') | only the charset
          from_hex('abc') | pairs of hex digits
          to_hex(255) | needs text or bytes
          url_decode('100%') | two hex digits
          url_decode('%é1') | two hex digits
          url_decode('%E9') | not UTF-8
          to_hex(repeat('a', 9000000)) | 16 MB
          url_encode(repeat(' ', 6000000)) | 16 MB
          """)
  void refuses(String expression, String cause) {
    assertThatThrownBy(() -> text(expression))
        .isInstanceOf(Fault.class)
        .hasMessageContaining(cause);
  }
}
