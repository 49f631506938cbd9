package io.rowsmith.connect.metrics;

import static io.rowsmith.connect.Changes.columns;
import static io.rowsmith.connect.Changes.pipeline;
import static io.rowsmith.connect.Changes.schemaless;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.CapturedLog;
import io.rowsmith.connect.Changes;
import io.rowsmith.function.Notice;
import io.rowsmith.rule.Rule;
import io.rowsmith.transforms.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableLogTest {
  private static final String VALUE = "pl4nted";
  private static final Changes ORDERS = orders();

  private final CapturedLog log = new CapturedLog();

  private static Changes orders(String... moreColumns) {
    Map<String, Schema> columns = columns("id", Schema.INT32_SCHEMA, "note", Schema.STRING_SCHEMA);
    List.of(moreColumns).forEach(name -> columns.put(name, Schema.OPTIONAL_STRING_SCHEMA));
    return new Changes("orders", columns);
  }

  @AfterEach
  void noLineHoldsAValue() {
    log.close();
    assertThat(log.lines()).noneMatch(line -> line.contains(VALUE));
  }

  @Test
  void eachSchemaGetsOneLine() {
    try (Pipeline<SourceRecord> pipeline =
        pipeline(
            "filters: note != ''\ncolumns: [{source: 'n*', hash: {algorithm: SHA-256}}, {source: id, dest: key}]")) {
      for (int i = 0; i < 3; i++) {
        SourceRecord create = orders().create(i, VALUE);
        pipeline.apply(create);
        pipeline.apply(
            create.newRecord("orders", null, create.keySchema(), create.key(), null, null, null));
        pipeline.apply(orders("name").create(i, VALUE, VALUE));
      }
    }

    String start =
        "INFO Pipeline on topic 'orders': FilterRows filters on note; HashColumns changes note; ";
    String end = "RenameColumns renames id to key";
    assertThat(log.lines())
        .containsExactly(start + end, start + "HashColumns changes name; " + end);
  }

  @Test
  void aRuleThatMatchesNothingSaysSo() {
    try (Pipeline<SourceRecord> pipeline = pipeline("columns: [{source: '*_at', drop: true}]")) {
      pipeline.apply(ORDERS.create(1, VALUE));
    }

    assertThat(log.lines())
        .containsExactly(
            "INFO Pipeline on topic 'orders': no column matches, so records pass unchanged");
  }

  @Test
  void withoutASchemaOnlyAKeyThatMattersGetsALine() {
    try (Pipeline<SourceRecord> pipeline = pipeline("columns: [{source: '*_at', drop: true}]")) {
      for (String key : List.of("a", "b", "seen\nWARN _at", "c")) {
        pipeline.apply(schemaless("orders", Map.of(key, VALUE)));
      }
    }

    assertThat(log.lines())
        .containsExactly(
            "INFO Pipeline on topic 'orders': no column has matched so far",
            "INFO Pipeline on topic 'orders': DropColumns drops seen WARN _at");
  }

  @Test
  void aFloodOfSchemasIsCutShort() {
    try (Pipeline<SourceRecord> pipeline = pipeline("columns: [{source: note, flatten: true}]")) {
      for (int i = 0; i < 100; i++) {
        pipeline.apply(ORDERS.create(i, "{\"k" + i + "\": \"" + VALUE + "\"}"));
      }
    }

    assertThat(log.lines())
        .hasSize(40)
        .filteredOn(line -> line.contains("inferred the columns of 'note'"))
        .hasSize(20)
        .element(1)
        .asString()
        .endsWith("set keys=k0:string,k1:string");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "CastColumns, casts: 'note:int32', narrowing: exact, on.error: 'null' | column 'note': replaced a bad value with null (1 so far",
        "MapValues, columns: note, mapping: {a: b}, default: c | column 'note': used its default or null.value (1 so far",
        "CleanseText, max.length: 1 | column 'note': truncated a value (1 so far",
        "ValidateRows, check: note = 'a', on.error: reject, reject.topic: bad | sent a record to 'bad', where its headers say why (1 so far"
      })
  void aWarningComesOnceForEachTopic(String step, String warning) {
    try (Pipeline<SourceRecord> pipeline = pipeline("steps: [{type: " + step + "}]")) {
      for (int i = 0; i < 100; i++) {
        pipeline.apply(ORDERS.create(i, VALUE));
        pipeline.apply(schemaless("returns", Map.of("note", VALUE)));
      }
    }

    assertThat(log.lines())
        .filteredOn(line -> line.startsWith("WARN"))
        .allMatch(line -> line.contains(warning))
        .satisfiesExactly(
            line -> assertThat(line).contains("topic 'orders'"),
            line -> assertThat(line).contains("topic 'returns'"));
  }

  @Test
  void aWarningComesAgainAfterAMinute() {
    AtomicLong now = new AtomicLong();
    TableLog table = new TableLog("CleanseText", "orders", now::get);
    Rule rule = new Rule("CleanseText", null, null);

    for (int second = 0; second <= 120; second++) {
      now.set(TimeUnit.SECONDS.toNanos(second));
      table.notice(Notice.TRUNCATED, rule, "note", second + 1);
    }

    assertThat(log.lines())
        .map(line -> line.replaceAll("\\D", ""))
        .containsExactly("1", "61", "121");
  }
}
