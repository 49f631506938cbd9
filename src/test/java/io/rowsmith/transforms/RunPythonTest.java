package io.rowsmith.transforms;

import static io.rowsmith.transforms.Scripts.record;
import static io.rowsmith.transforms.Scripts.transform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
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

  /** A step for each test. They are tables of one pipeline, so that they share one process. */
  private static final String TABLES =
      """
      tables:
        plain: {steps: [{type: RunPython, target: out, script: DOUBLE}]}
        exact: {steps: [{type: RunPython, target: out, script: DOUBLE, result.type: 'decimal(4,1)'}]}
        lenient: {steps: [{type: RunPython, target: out, script: DOUBLE, on.error: 'null'}]}
        keyed: {steps: [{type: RunPython, target: text, script: DOUBLE}]}
        rekeyed: {steps: [{type: RunPython, target: text, script: DOUBLE, key.changes: allow}]}
        anything: {steps: [{type: RunPython, target: out, script: "exec(record_value.pop('code'))", timeout.ms: 100}]}
        sparse:
          steps:
            - type: RunPython
              target: out
              script: retvalue = [record_value['text'], record_value['other']]
              missing.column: ignore
        forgetful:
          steps:
            - type: RunPython
              target: out
              script: |
                import decimal
                if 'first' in record_value:
                    decimal.getcontext().prec = 2
                    decimal = retvalue = left = 'set'
                elif record_value.get('ask') == 'third':
                    retvalue = str(decimal.Decimal(1) / 3)
                elif record_value.get('ask') == 'left':
                    retvalue = left
                elif record_value.get('ask') == 'flags':
                    retvalue = any(decimal.getcontext().flags.values())
      """
          .replace("DOUBLE", '"' + DOUBLE.replace("\n", "\\n") + '"');

  private static Pipeline<SourceRecord> pipeline;

  @BeforeAll
  static void start() {
    pipeline = new Pipeline<>();
    pipeline.configure(Map.of("pipeline", TABLES));
  }

  @AfterAll
  static void stop() {
    pipeline.close();
  }

  private static Object result(String table, Object row) {
    return Scripts.out(pipeline.apply(record(table, row)));
  }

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
    assertThatThrownBy(() -> transform(script))
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll("script", words);
    assertThat(new RunPython<>().config().validate(Map.of("script", script, "target", "out")))
        .flatMap(ConfigValue::errorMessages)
        .singleElement()
        .asString()
        .contains(words);
  }

  @Test
  void tooLittleMemoryForPythonItselfIsRefused() {
    assertThatThrownBy(() -> transform(DOUBLE, "memory.mb", "16"))
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll("memory.mb", "64");
  }

  @Test
  void aScriptNestedTooDeeplyIsRefused() {
    assertThatThrownBy(() -> transform("x = " + "-".repeat(100_000) + "1"))
        .isInstanceOf(ConfigException.class);
  }

  @Test
  void convertsTheResultExactlyAndReportsAnExceptionWithoutTheValue() {
    assertThat(result("exact", row("21"))).isEqualTo(new BigDecimal("42.0"));
    assertThatThrownBy(() -> result("exact", row("500"))).hasMessageContaining("too many digits");
    assertThatThrownBy(() -> result("exact", row("CANARY")))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("ValueError in line 2", "exact", "out")
        .hasMessageNotContaining("CANARY")
        .hasNoCause();
  }

  @Test
  void onErrorCoversExceptionsButNotAMisspeltColumn() {
    Schema other = SchemaBuilder.struct().field("texts", Schema.STRING_SCHEMA).build();
    assertThat(result("lenient", row("x"))).isNull();
    assertThatThrownBy(() -> result("lenient", new Struct(other).put("texts", "1")))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("KeyError in line 2", "no column 'text'", "texts");
  }

  @Test
  void anIgnoredMissingColumnReadsAsNoneAndATableWithNoneOfThemIsLeftAlone() {
    Schema unrelated = SchemaBuilder.struct().field("id", Schema.INT32_SCHEMA).build();
    assertThat(result("sparse", row("a"))).isEqualTo("[\"a\",null]");
    assertThat(pipeline.apply(record("sparse", new Struct(unrelated).put("id", 1))).valueSchema())
        .isEqualTo(unrelated);
  }

  @Test
  void onlyAColumnThatTheScriptReadsCountsAsUnavailable() {
    assertThat(result("plain", row("2").put("notes", MARKER))).isEqualTo("4");
    assertThatThrownBy(() -> result("plain", row(MARKER)))
        .hasMessageContaining("unavailable.values=keep");
    assertThatThrownBy(() -> result("anything", Map.of("code", "pass", "notes", MARKER)))
        .hasMessageContaining("REPLICA IDENTITY FULL");
  }

  @Test
  void nothingCarriesOverFromOneRowToTheNext() {
    assertThat(result("forgetful", Map.of("first", true))).isEqualTo("set");
    assertThat(result("forgetful", Map.of())).isNull();
    assertThat(result("forgetful", Map.of("ask", "third"))).isEqualTo("0." + "3".repeat(28));
    assertThat(result("forgetful", Map.of("ask", "flags"))).isEqualTo(false);
    assertThatThrownBy(() -> result("forgetful", Map.of("ask", "left")))
        .hasMessageContaining("NameError in line 8");
  }

  @Test
  void startUpAndImportsAreNotCounted() {
    String code = "import decimal, json, random, hashlib, string\nretvalue = 1";
    assertThat(result("anything", Map.of("code", code))).isEqualTo(1L);
  }

  @Test
  void servesManyThreadsAtOnce() {
    assertThat(LongStream.range(0, 5000).parallel().mapToObj(n -> result("plain", row("" + n))))
        .containsExactlyElementsOf(LongStream.range(0, 5000).mapToObj(n -> "" + 2 * n).toList());
  }

  @Test
  void readsAFileAsWindowsEditorsSaveIt(@TempDir Path folder) throws IOException {
    String script = "\uFEFFimport re\r\nretvalue = '''\u00e9\r\n''' + record_value['text']\r\n";
    Path file = Files.writeString(folder.resolve("script.py"), script);
    try (RunPython<SourceRecord> python = new RunPython<>()) {
      python.configure(Map.of("script.file", file.toString(), "target", "out"));
      assertThat(Scripts.result(python, row("a"))).isEqualTo("\u00e9\na");
    }
  }

  @Test
  void aKeyColumnChangesOnlyByConsentAndThenInTheKeyToo() {
    assertThatThrownBy(() -> pipeline.apply(keyed("keyed"))).hasMessageContaining("key.changes");
    SourceRecord output = pipeline.apply(keyed("rekeyed"));
    assertThat(output.key()).isEqualTo(Map.of("text", 8L)).isEqualTo(output.value());
  }

  private static SourceRecord keyed(String topic) {
    return new SourceRecord(
        null, null, topic, null, Map.of("text", "4"), null, Map.of("text", "4"));
  }

  @Test
  void oneProcessChecksAndRunsTheScriptsOfATransformAndEndsWithIt() {
    String mappings =
        """
        [{"source": "text", "target": "twice", "type": "python",
          "args": {"script": "retvalue = 2 * int(record_value['text'])"}},
         {"target": "out", "type": "python", "args": {"script": "retvalue = record_value['text']"}}]
        """;
    List<ProcessHandle> before;
    try (MapColumns<SourceRecord> map = new MapColumns<>()) {
      map.configure(Map.of("mappings", mappings));
      before = Scripts.processes();
      assertThat(map.apply(record(Map.of("text", "4"))).value())
          .isEqualTo(Map.of("twice", 8L, "out", "4"));
      assertThat(Scripts.processes()).isEqualTo(before);
    }
    assertThat(Scripts.processes()).hasSize(before.size() - 1);
  }
}
