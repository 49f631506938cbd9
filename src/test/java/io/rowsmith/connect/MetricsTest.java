package io.rowsmith.connect;

import static io.rowsmith.connect.Changes.columns;
import static io.rowsmith.connect.Changes.pipeline;
import static io.rowsmith.connect.Changes.schemaless;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.transforms.Pipeline;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

/** The beans, as a JMX client finds them. */
class MetricsTest {
  private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();
  private static final String TOPIC = "metered.orders";
  private static final Changes ORDERS =
      new Changes(
          TOPIC,
          columns(
              "id",
              Schema.INT32_SCHEMA,
              "status",
              Schema.OPTIONAL_STRING_SCHEMA,
              "note",
              Schema.OPTIONAL_STRING_SCHEMA));

  private static Set<ObjectName> beans(String topicPattern) throws JMException {
    return SERVER.queryNames(
        new ObjectName("io.rowsmith:type=Table,topic=\"" + topicPattern + "\",*"), null);
  }

  /** The counts of a topic's one bean that are not zero. */
  private static Map<String, Object> counts(String topic) throws JMException {
    assertThat(beans(topic)).hasSize(1);
    ObjectName bean = beans(topic).iterator().next();
    Map<String, Object> counts = new HashMap<>();
    for (MBeanAttributeInfo attribute : SERVER.getMBeanInfo(bean).getAttributes()) {
      counts.put(attribute.getName(), SERVER.getAttribute(bean, attribute.getName()));
    }
    counts.values().removeIf(count -> count.equals(0L));
    return counts;
  }

  @Test
  void eachRecordHasOneOutcome() throws JMException {
    String rules =
        """
        filters: status != 'X'
        steps:
          - {type: ValidateRows, check: "status != 'R'", on.error: reject, reject.topic: rejects}
          - {type: ValidateRows, check: "status != 'F'"}
        """;
    try (Pipeline<SourceRecord> pipeline = pipeline(rules)) {
      repeat(5, () -> pipeline.apply(ORDERS.create(1, "A")));
      repeat(4, () -> pipeline.apply(ORDERS.create(1, "X")));
      repeat(3, () -> pipeline.apply(ORDERS.change("u", ORDERS.row(1, "A"), ORDERS.row(1, "X"))));
      repeat(2, () -> pipeline.apply(ORDERS.create(1, "R")));
      assertThatThrownBy(() -> pipeline.apply(ORDERS.create(1, "F")))
          .isInstanceOf(DataException.class);

      assertThat(counts(TOPIC))
          .isEqualTo(
              Map.of(
                  "RecordsSeen",
                  15L,
                  "RecordsKept",
                  5L,
                  "RecordsFiltered",
                  4L,
                  "RecordsTurnedIntoDeletes",
                  3L,
                  "RecordsRejected",
                  2L,
                  "RecordsFailed",
                  1L));
    }
  }

  @Test
  void aTableThatTheRulesDoNotFitCountsAsFailed() throws JMException {
    try (Pipeline<SourceRecord> pipeline = pipeline("columns: [{source: typo, drop: true}]")) {
      assertThatThrownBy(() -> pipeline.apply(ORDERS.create(1))).hasMessageContaining("typo");
      assertThatThrownBy(() -> pipeline.apply(new SourceRecord(null, null, TOPIC, null, "text")))
          .hasMessageContaining("not a row");

      assertThat(counts(TOPIC)).isEqualTo(Map.of("RecordsSeen", 2L, "RecordsFailed", 2L));
    }
  }

  @Test
  void valuesAreCountedInTheAfterImageAlone() throws JMException {
    String rules =
        """
        steps:
          - {type: ComputeColumns, expressions: 'n = cast(note as int32)', on.error: 'null'}
          - {type: MapValues, columns: status, mapping: {A: Active}, default: Other, null.value: None}
          - {type: CleanseText, columns: note, max.length: 3}
        """;
    try (Pipeline<SourceRecord> pipeline = pipeline(rules)) {
      Struct bad = ORDERS.row(1, "?", "words");
      pipeline.apply(ORDERS.change("u", bad, bad));
      pipeline.apply(ORDERS.change("d", bad, null));
      pipeline.apply(ORDERS.create(1, null, "x"));
      pipeline.apply(ORDERS.create(1, "?", "12"));

      assertThat(counts(TOPIC))
          .isEqualTo(
              Map.of(
                  "RecordsSeen",
                  4L,
                  "RecordsKept",
                  4L,
                  "ValuesNulled",
                  2L,
                  "ValuesDefaulted",
                  3L,
                  "ValuesTruncated",
                  1L));
    }
  }

  @Test
  void aScriptThatOverrunsIsATimeoutAndAFailure() throws JMException {
    try (Pipeline<SourceRecord> pipeline =
        pipeline(
            "steps: [{type: RunPython, target: n, timeout.ms: 50, script: 'while True: retvalue = 1'}]")) {
      assertThatThrownBy(() -> pipeline.apply(ORDERS.create(1))).hasMessageContaining("timeout");

      assertThat(counts(TOPIC))
          .isEqualTo(Map.of("RecordsSeen", 1L, "RecordsFailed", 1L, "PythonTimeouts", 1L));
    }
  }

  @Test
  void aRecordThatBringsNewKeysIsCountedOnce() throws JMException {
    String rules =
        """
        steps:
          - {type: MapValues, columns: status, mapping: {A: Active}, default: Other}
          - {type: FlattenJson, columns: note}
        """;
    try (Pipeline<SourceRecord> pipeline = pipeline(rules)) {
      pipeline.apply(ORDERS.create(1, "?", "{\"a\": 1}"));
      pipeline.apply(schemaless(TOPIC, Map.of("status", "?", "note", Map.of("b", 1))));

      assertThat(counts(TOPIC))
          .isEqualTo(Map.of("RecordsSeen", 2L, "RecordsKept", 2L, "ValuesDefaulted", 2L));
    }
  }

  @Test
  void eachTopicHasABeanUntilTheTransformCloses() throws JMException {
    try (Pipeline<SourceRecord> pipeline = pipeline("computed: {a: 1}", "tables", "orders")) {
      pipeline.apply(ORDERS.create(1));
      pipeline.apply(new Changes(TOPIC, columns("id", Schema.INT64_SCHEMA)).create(1L));
      pipeline.apply(schemaless("metered.unlisted", Map.of()));

      assertThat(counts(TOPIC)).containsEntry("RecordsKept", 2L);
      assertThat(counts("metered.unlisted")).containsEntry("RecordsKept", 1L);
    }
    assertThat(beans("metered.*")).isEmpty();
  }

  @Test
  void topicsBeyondAThousandShareOneBean() throws JMException {
    try (Pipeline<SourceRecord> pipeline = pipeline("computed: {a: 1}")) {
      for (int i = 0; i < 1_005; i++) {
        pipeline.apply(schemaless("metered." + i, Map.of()));
      }

      assertThat(beans("metered.*")).hasSize(1_000);
      assertThat(counts("(other)")).containsEntry("RecordsKept", 5L);
    }
    assertThat(beans("(other)")).isEmpty();
  }

  @Test
  void twoTransformsOfOneTaskDifferByInstanceWhateverTheConnectorIsCalled() throws JMException {
    String connector = "a|b, c=\"*\"]";
    MDC.put("connector.context", "[" + connector + "|task-12] ");
    try (Pipeline<SourceRecord> first = pipeline("computed: {a: 1}");
        Pipeline<SourceRecord> second = pipeline("computed: {b: 1}")) {
      second.apply(first.apply(ORDERS.create(1)));

      assertThat(beans(TOPIC))
          .hasSize(2)
          .allSatisfy(
              bean ->
                  assertThat(bean.getKeyPropertyList())
                      .containsEntry("connector", ObjectName.quote(connector))
                      .containsEntry("task", "12")
                      .containsEntry("transform", "Pipeline"));
    } finally {
      MDC.remove("connector.context");
    }
  }

  private static void repeat(int times, Runnable action) {
    IntStream.range(0, times).forEach(i -> action.run());
  }
}
