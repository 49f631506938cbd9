package io.rowsmith.transforms;

import static io.rowsmith.transforms.Scripts.record;
import static io.rowsmith.transforms.Scripts.result;
import static io.rowsmith.transforms.Scripts.transform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunPythonTest {
  private static final String MARKER = "__debezium_unavailable_value";
  private static final String DOUBLE = "x = 1\nretvalue = int(record_value['text']) * 2";
  private static final Schema ROW =
      SchemaBuilder.struct()
          .field("text", Schema.STRING_SCHEMA)
          .field("notes", Schema.OPTIONAL_STRING_SCHEMA)
          .build();

  private static Struct row(String text) {
    return new Struct(ROW).put("text", text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x = 1\\nif x | syntax error in line 2
          x = 1\\n\\nreturn x | syntax error in line 3
          if False:\\n  import os | line 2 of the script imports os
          from json import dump_it | dump_it, which json does not have
          """)
  void aFaultyScriptIsRefusedWhenConfiguredAndWhenValidated(String lines, String words) {
    String script = lines.replace("\\n", "\n");
    long threads = Scripts.pythonThreads();
    assertThatThrownBy(() -> transform(script))
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll("script", words);
    assertThat(new RunPython<>().config().validate(Map.of("script", script, "target", "out")))
        .flatMap(ConfigValue::errorMessages)
        .singleElement()
        .asString()
        .contains(words);
    assertThat(Scripts.pythonThreads()).isEqualTo(threads);
  }

  @Test
  void aLocaleWithOtherDigitsIsRefused() {
    Locale before = Locale.getDefault(Locale.Category.FORMAT);
    Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("ar-EG"));
    try {
      assertThatThrownBy(() -> transform(DOUBLE))
          .isInstanceOf(ConfigException.class)
          .hasMessageContaining("-Duser.language.format=en");
    } finally {
      Locale.setDefault(Locale.Category.FORMAT, before);
    }
  }

  @Test
  void aScriptNestedTooDeeplyIsRefused() {
    assertThatThrownBy(() -> transform("x = " + "-".repeat(100_000) + "1"))
        .isInstanceOf(ConfigException.class);
  }

  @Test
  void convertsTheResultExactlyAndReportsAnExceptionWithoutTheValue() {
    try (var python = transform(DOUBLE, "result.type", "decimal(4,1)")) {
      assertThat(result(python, row("21"))).isEqualTo(new BigDecimal("42.0"));
      assertThatThrownBy(() -> result(python, row("500"))).hasMessageContaining("too many digits");
      assertThatThrownBy(() -> result(python, row("CANARY")))
          .isInstanceOf(DataException.class)
          .hasMessageContainingAll("ValueError in line 2", "things", "out")
          .hasMessageNotContaining("CANARY")
          .hasNoCause();
    }
  }

  @Test
  void onErrorCoversExceptionsButNotAMisspeltColumn() {
    Schema other = SchemaBuilder.struct().field("texts", Schema.STRING_SCHEMA).build();
    try (var python = transform(DOUBLE, "on.error", "null")) {
      assertThat(result(python, row("x"))).isNull();
      assertThatThrownBy(() -> result(python, new Struct(other).put("texts", "1")))
          .isInstanceOf(DataException.class)
          .hasMessageContainingAll("KeyError in line 2", "no column 'text'", "texts");
    }
  }

  @Test
  void anIgnoredMissingColumnReadsAsNoneAndATableWithNoneOfThemIsLeftAlone() {
    String script = "retvalue = [record_value['text'], record_value['other']]";
    Schema unrelated = SchemaBuilder.struct().field("id", Schema.INT32_SCHEMA).build();
    try (var python = transform(script, "missing.column", "ignore")) {
      assertThat(result(python, row("a"))).isEqualTo("[\"a\",null]");
      assertThat(python.apply(record(new Struct(unrelated).put("id", 1))).valueSchema())
          .isEqualTo(unrelated);
    }
  }

  @Test
  void onlyAColumnThatTheScriptReadsCountsAsUnavailable() {
    try (var python = transform(DOUBLE)) {
      assertThat(result(python, row("2").put("notes", MARKER))).isEqualTo("4");
      assertThatThrownBy(() -> result(python, row(MARKER)))
          .hasMessageContaining("unavailable.values=keep");
    }
    try (var python = transform(Scripts.RUN_THE_ROWS_CODE)) {
      assertThatThrownBy(() -> result(python, Map.of("code", "pass", "notes", MARKER)))
          .hasMessageContaining("REPLICA IDENTITY FULL");
    }
  }

  @Test
  void nothingCarriesOverFromOneRowToTheNext() {
    String script =
        """
        import decimal
        if 'first' in record_value:
            decimal.getcontext().prec = 2
            decimal = retvalue = left = 'set'
        elif record_value.get('ask') == 'third':
            retvalue = str(decimal.Decimal(1) / 3)
        elif record_value.get('ask') == 'left':
            retvalue = left
        """;
    try (var python = transform(script)) {
      assertThat(result(python, Map.of("first", true))).isEqualTo("set");
      assertThat(result(python, Map.of())).isNull();
      assertThat(result(python, Map.of("ask", "third"))).isEqualTo("0." + "3".repeat(28));
      assertThatThrownBy(() -> result(python, Map.of("ask", "left")))
          .hasMessageContaining("NameError in line 8");
    }
  }

  @Test
  void startUpAndImportsAreNotCounted() {
    try (var python = transform(Scripts.RUN_THE_ROWS_CODE, "timeout.ms", "100")) {
      String code = "import decimal, json, random, hashlib, string\nretvalue = 1";
      assertThat(Scripts.run(python, code)).isEqualTo(1L);
    }
  }

  @Test
  void servesManyThreadsAtOnce() {
    try (var python = transform(DOUBLE, "result.type", "int64")) {
      assertThat(LongStream.range(0, 5000).parallel().mapToObj(n -> result(python, row("" + n))))
          .containsExactlyElementsOf(LongStream.range(0, 5000).mapToObj(n -> 2 * n).toList());
    }
  }

  @Test
  void startsOnlyForARowAndLeavesNoThreadBehind() {
    long threads = Scripts.pythonThreads();
    try (var python = transform(DOUBLE)) {
      assertThat(Scripts.pythonThreads()).isEqualTo(threads);
      result(python, row("1"));
      assertThat(Scripts.pythonThreads()).isEqualTo(threads + 1);
    }
    assertThat(Scripts.pythonThreads()).isEqualTo(threads);
  }

  @Test
  void readsAFileAsWindowsEditorsSaveIt(@TempDir Path folder) throws IOException {
    String script = "\uFEFFimport re\r\nretvalue = '''\u00e9\r\n''' + record_value['text']\r\n";
    Path file = Files.writeString(folder.resolve("script.py"), script);
    try (RunPython<SourceRecord> python = new RunPython<>()) {
      python.configure(Map.of("script.file", file.toString(), "target", "out"));
      assertThat(result(python, row("a"))).isEqualTo("\u00e9\na");
    }
  }

  @Test
  void aKeyColumnChangesOnlyByConsentAndThenInTheKeyToo() {
    SourceRecord keyed =
        new SourceRecord(
            null, null, "things", null, Map.of("text", "4"), null, Map.of("text", "4"));
    try (var python = transform(DOUBLE, "target", "text")) {
      assertThatThrownBy(() -> python.apply(keyed)).hasMessageContaining("key.changes=allow");
    }
    try (var python = transform(DOUBLE, "target", "text", "key.changes", "allow")) {
      SourceRecord output = python.apply(keyed);
      assertThat(output.key()).isEqualTo(Map.of("text", 8L)).isEqualTo(output.value());
    }
  }

  @Test
  void theScriptsOfOneTransformShareOneInterpreter() {
    String mappings =
        """
        [{"source": "text", "target": "twice", "type": "python",
          "args": {"script": "x = 1\\nretvalue = int(record_value['text']) * 2"}},
         {"target": "out", "type": "python", "args": {"script": "exec(record_value.pop('code'))"}}]
        """;
    long threads = Scripts.pythonThreads();
    try (MapColumns<SourceRecord> map = new MapColumns<>()) {
      map.configure(Map.of("mappings", mappings));
      Map<String, Object> row = Map.of("text", "4", "code", "retvalue = record_value['text']");
      assertThat(map.apply(record(row)).value()).isEqualTo(Map.of("twice", 8L, "out", "4"));
      assertThat(Scripts.pythonThreads()).isEqualTo(threads + 1);
    }
    assertThat(Scripts.pythonThreads()).isEqualTo(threads);
  }
}
