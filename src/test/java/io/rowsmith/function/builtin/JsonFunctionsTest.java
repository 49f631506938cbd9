package io.rowsmith.function.builtin;

import static io.rowsmith.function.builtin.Sample.column;
import static io.rowsmith.function.builtin.Sample.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.DataFault;
import io.rowsmith.error.Fault;
import io.rowsmith.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFunctionsTest {
  private static String with(String expression, Type type, Object value) {
    return text(expression, Map.of("doc", column(type, value)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      nullValues = "NULL",
      textBlock =
          """
          json_extract('{"a": [1.0E+2, -0, 1e999]}', '$.a') | [1.0E+2,-0,1e999]
          json_extract('{"a": [1.0E+2, -0.10]}', '$.a[-1]') | -0.10
          json_extract('{"b": {"a": 1}, "a": "\\u00e9"}', '$.a') | é
          json_extract('{"a": {"b": 1}, "a": {}}', '$.a.b') | NULL
          json_extract('{"a": 1, "a": 2}', '$.*') | 2
          json_extract('{"0": 1}', '$[0]') | NULL
          json_extract('[null, 1]', '$[*]') | NULL
          json_exists('[[], [null]]', '$[1][0]') | true
          json_exists('[1]', '$[?@ > 1]') | false
          json_valid('') | false
          json_valid('1 2') | false
          json_valid('NaN') | false
          json_type('null') | null
          json_type('{}', '$.a') | NULL
          json_length('{"a": 1, "a": 2}') | 1
          json_keys('[1]') | NULL
          json_remove('{"a": 1, "b": 1.10, "a": 2}', '$.a', '$.c') | {"b":1.10}
          json_remove('[[1, 2], 3]', '$..[0]', '$[0]') | [3]
          json_object() | {}
          json_array() | []
          json_object(1, '{"a": 1}') | {"1":"{\\"a\\": 1}"}
          json_object('a"', cast('{"b": 1.0}' as json)) | {"a\\"":{"b":1.0}}
          json_object(split('a,1,b,2', ',')) | {"a":"1","b":"2"}
          json_object(split('a,b', ','), split('1,2', ',')) | {"a":"1","b":"2"}
          json_array(date '2026-01-02', from_hex('ff')) | ["2026-01-02","/w=="]
          to_json(null) | NULL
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
          json_extract(id, '$') | needs JSON text
          json_extract(status, 'plan') | expected '$'
          json_remove('{}', '$') | whole document
          json_object('a') | a value for each key
          json_object(null, 1) | a key of json_object
          json_object(split('a,b', ','), split('1', ',')) | a value for each key
          json_valid(repeat('[', 100000)) | 100 levels
          json_extract(repeat('[', 100000), '$') | 100 levels
          json_length(concat('[', repeat('0,', 2000000), '0]')) | 1,000,000 values
          json_query(concat(repeat('[', 99), repeat(']', 99)), '$..*..*..*..*..*..*..*') | 20 million steps
          json_query(concat(repeat('[', 99), '"', repeat('a', 200000), '"', repeat(']', 99)), '$..*') | 16 MB
          to_json(repeat('"', 9000000)) | 16 MB
          """)
  void refuses(String expression, String cause) {
    assertThatThrownBy(() -> text(expression))
        .isInstanceOf(Fault.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "CANARY",
        "{\"a\": 1, \"b\": CANARY}",
        "{\"a\": [CANARY]}",
        "{\"a\": [1",
        "{\"a\": 1} CANARY",
        "{\"a\": 1, \"b\": \"CANARY\\x\"}",
        "{\"a\": 1,}",
        "[1, 2"
      })
  void malformedJsonIsRefusedEvenAfterTheMatch(String json) {
    for (String expression :
        List.of(
            "json_extract(doc, '$.a')",
            "json_extract(doc, '$[0]')",
            "json_exists(doc, '$.a')",
            "json_query(doc, '$.a')",
            "json_array(doc)")) {
      assertThatThrownBy(() -> with(expression, Type.JSON, json))
          .isInstanceOf(DataFault.class)
          .hasMessageContaining("not valid JSON")
          .hasMessageNotContaining("CANARY");
    }
  }

  @Test
  void aPlainPathStreamsPastTheLimitOfATree() {
    String json = "{\"big\": [" + "0,".repeat(1_100_000) + "0], \"a\": [7]}";
    assertThat(with("json_extract(doc, '$.a[0]')", Type.JSON, json)).isEqualTo("7");
  }

  @Test
  void readsStructsMapsAndArrays() {
    Type struct =
        Type.struct(
            List.of(new Type.Member("raw", Type.JSON), new Type.Member("note", Type.STRING)));
    Map<String, Object> fields = Map.of("raw", "{\"a\": 1.0}", "note", "{}");
    assertThat(with("to_json(doc)", struct, fields))
        .isEqualTo("{\"raw\":{\"a\":1.0},\"note\":\"{}\"}");
    assertThat(with("json_extract(doc, '$.raw.a')", struct, fields)).isEqualTo("1.0");
    assertThat(with("json_type(doc, '$.raw')", Type.ANY, fields)).isEqualTo("string");
    assertThat(with("json_query(doc, '$[1:]')", Type.ANY, Arrays.asList(1L, 2.5, null)))
        .isEqualTo("[2.5,null]");
    assertThat(with("json_object(doc, 1)", Type.ANY, "key")).isEqualTo("{\"key\":1}");
  }
}
