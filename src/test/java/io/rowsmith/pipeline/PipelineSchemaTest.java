package io.rowsmith.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.rowsmith.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The published JSON Schema is up to date, and a validator agrees with the parser. */
class PipelineSchemaTest {
  private static final Path PUBLISHED = Path.of("docs", "pipeline.schema.json");
  private static final SchemaRegistry VALIDATOR =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
  private static final Schema SCHEMA = VALIDATOR.getSchema(PipelineSchema.build());

  @Test
  void thePublishedFileIsUpToDate() throws IOException {
    DefaultPrettyPrinter layout =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
            .withObjectIndenter(new DefaultIndenter("  ", "\n"));
    String text =
        new ObjectMapper().writer(layout).writeValueAsString(PipelineSchema.build()) + "\n";
    if (Boolean.getBoolean("manual.rewrite")) {
      Files.writeString(PUBLISHED, text);
    }
    assertThat(Files.readString(PUBLISHED))
        .withFailMessage(
            "%s is stale. Run: mvn test -Dtest=PipelineSchemaTest -Dmanual.rewrite=true", PUBLISHED)
        .isEqualToNormalizingNewlines(text);
  }

  @Test
  void itIsAValidSchema() {
    Schema draft =
        VALIDATOR.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()));
    assertThat(draft.validate(PipelineSchema.build())).isEmpty();
  }

  @Test
  void theExamplesAreValid() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("config-examples"))) {
      List<Path> pipelines = files.filter(file -> file.endsWith("pipeline.yaml")).toList();
      assertThat(pipelines)
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(SCHEMA.validate(Files.readString(file), InputFormat.YAML)).isEmpty());
    }
  }

  /**
   * Each line is a whole file, a table's entry after {@code table}, or a step after {@code step}.
   */
  private static Stream<String> files(String lines) {
    return lines
        .lines()
        .map(line -> line.replaceFirst("^step (.*)", "table steps: [{type: $1}]"))
        .map(line -> line.replaceFirst("^table (.*)", "tables: {t: {$1}}"));
  }

  static Stream<String> valid() {
    return files(
        """
        {}
        {"$schema": "pipeline.schema.json", "unlisted.tables": "DROP", "keyed.hashes": false}
        lookups:
        tables: {'a, b*': , c: {filters: , columns: , computed: , steps: }}
        lookups: {s: {mapping: {A: 1, B: null}, null.value: 0, case.sensitive: 'False', result.type: int8}}
        {"lookups": {"s": {"mapping": [["a", "b"]]}}, "tables": {"t": {"steps": [{"type": "MapValues", "columns": "a", "lookup": "s"}]}}}
        table filters: a > 1
        table filters: []
        table filters: [{column: a, op: NOT  IN, value: [1, x, null]}, {column: 7, op: is null, or: 'true'}]
        table columns: [{source: a, drop: true}, {source: 2026, dest: 2027, hash: false}]
        table columns: [{source: a, cast: int8, narrowing: Exact, flatten: 'TRUE'}]
        table columns: [{source: a, hash: {algorithm: md5, target: b}, flatten: {keys: {x: string}, depth: '2'}}]
        table computed: {a: 1, b: true, c: 'null', d: upper(e)}
        step io.rowsmith.transforms.RenameColumns, renames: 'a:b,c:d'
        step RenameColumns, renames: {a: b, c: 1}, tables: [x, y], on.error: null
        step RenameColumns, renames: ['a:b'], missing.column: IGNORE, key.column: , apply.to: ''
        step DropColumns, keep: [a, 1], error.values: true, column.types: {a: date}
        step HashColumns, columns: '["a", "b"]', algorithm: MD5
        step CastColumns, casts: {a: 'decimal(18,2)'}, on.error: reject, reject.topic: bad
        step ToBoolean, columns: a, truthy: [y, 1, true], falsy: '["n"]', null.value: false
        step ConvertDate, columns: a, from: [YYYYMMDD, iso], to: date
        step ConvertDate, columns: a, from: '%Y'
        step MapValues, columns: a, mapping: '{"a": "b"}', default: {none: true}
        step FlattenJson, columns: a, depth: 3, keep.source: true, delimiter: _
        step FilterRows, conditions: [{column: a, op: '=', value: 1}], event.where: true
        step ComputeColumns, expressions: {a: 1, b: 'null'}
        step ComputeColumns, expressions: [a = 1, b = 2]
        step CleanseText
        step CleanseText, rules: [trim, UPPER], max.length: 5
        step ValidateRows, required: a, check: b > 0
        step MapColumns, mappings: [{source: a}, {source: b, type: Cast, args: {type: int64}}, {source: c, type: one-to-one, args: }]
        step MapColumns, mappings: [{target: a, type: expression, args: {expression: 1}}, {source: b, type: boolean, args: {truthy: [y]}}]
        """);
  }

  static Stream<String> invalid() {
    return files(
        """
        []
        table: {}
        unlisted.tables: skip
        unlisted.tables:
        tables: [a]
        lookups: {s: {mapping: {a: b}, columns: a}}
        table colums: []
        table filters: {column: a, op: is null}
        table computed: {a: null}
        table filters: [{column: a}]
        table filters: [{column: a, op: '==', value: 1}]
        table filters: [{column: a, op: '=', value: {b: 1}}]
        table columns: {source: a}
        table columns: [{drop: true}]
        table columns: [{source: a, drop: maybe}]
        table columns: [{source: a, hash: }]
        table columns: [{source: a, narrowing: exact}]
        table columns: [{source: a, hash: {secret: s}}]
        table columns: [{source: a, flatten: {columns: b}}]
        table computed: [a = 1]
        table steps: [{columns: a}]
        step Pipeline
        step HashColumns
        step HashColumns, columns: null
        step HashColumns, columns: a, algorithm: CRC
        step HashColumns, columns: a, secret: s
        step HashColumns, columns: a, lookup: s
        step HashColumns, columns: a, predicate: p
        step HashColumns, columns: a, on.eror: null
        step HashColumns, columns: [[a]]
        step RenameColumns, renames: {a: [b]}
        step ToBoolean, columns: a, truthy: {y: true}
        step FlattenJson, columns: a, depth: deep
        step FlattenJson, columns: a, keep.source: 1
        step FilterRows, conditions: [{column: a, op: '=', vaule: 1}]
        step RunPython, script: retvalue = 1
        step MapColumns, mappings: [{source: a, type: bool}]
        step MapColumns, mappings: [{source: a, type: hash, args: {target: b}}]
        step MapColumns, mappings: [{source: a, type: boolean, args: {falsy: [n]}}]
        """);
  }

  private static void parse(String text) {
    try (Pipeline<SourceRecord> pipeline = new Pipeline<>()) {
      pipeline.configure(Map.of("pipeline", text));
    }
  }

  @ParameterizedTest
  @MethodSource("valid")
  void bothAccept(String text) {
    parse(text);
    assertThat(SCHEMA.validate(text, InputFormat.YAML)).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("invalid")
  void bothRefuse(String text) {
    assertThatThrownBy(() -> parse(text))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("line 1");
    assertThat(SCHEMA.validate(text, InputFormat.YAML)).isNotEmpty();
  }
}
