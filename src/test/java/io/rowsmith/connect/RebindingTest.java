package io.rowsmith.connect;

import static io.rowsmith.connect.Changes.schemaless;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.SilentListener;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.TableListener;
import io.rowsmith.transforms.DropColumns;
import io.rowsmith.transforms.FlattenJson;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How often rows without a schema have their plan bound again. */
class RebindingTest {
  private final AtomicInteger plans = new AtomicInteger();
  private final TableListener listener =
      new SilentListener() {
        @Override
        public void bound(Plan plan) {
          assertThat(plans.incrementAndGet()).as("plans").isLessThan(5_000);
        }
      };

  @ParameterizedTest
  @ValueSource(ints = {20, 100, 900})
  void sparseRowsComeToShareOnePlan(int columns) {
    Random random = new Random(columns);
    try (DropColumns<SourceRecord> drop = new DropColumns<>()) {
      drop.configure(Map.of("columns", "*7"), topic -> listener);
      for (int i = 0; i < 4_000; i++) {
        if (i == 3_000) {
          plans.set(0);
        }
        Map<String, Object> row = new HashMap<>();
        random.ints(10, 0, columns).forEach(column -> row.put("c" + column, column));
        drop.apply(schemaless("t", row));
      }
    }

    assertThat(plans).hasValue(0);
  }

  @Test
  void aRowOfManyObjectsUnderANestedGlobIsBoundOnceForEachLevel() {
    Map<String, Object> row = new HashMap<>();
    Map<String, Object> expected = new HashMap<>();
    for (int i = 0; i < 3_000; i++) {
      row.put("o" + i, Map.of("ssn", i, "n", i));
      expected.put("o" + i, Map.of("n", i));
    }
    try (DropColumns<SourceRecord> drop = new DropColumns<>()) {
      drop.configure(Map.of("columns", "*.ssn"), topic -> listener);

      assertThat(drop.apply(schemaless("t", row)).value()).isEqualTo(expected);
    }
    assertThat(plans).hasValue(3);
  }

  @Test
  void theKeysOfManyFlattenedColumnsAreLearntInOneBinding() {
    Map<String, Object> row = new HashMap<>();
    Map<String, Object> expected = new HashMap<>();
    for (long i = 0; i < 500; i++) {
      row.put("m" + i, "{\"n\": " + i + "}");
      expected.put("m" + i + ".n", i);
    }
    try (FlattenJson<SourceRecord> flatten = new FlattenJson<>()) {
      flatten.configure(Map.of("columns", "m*"), topic -> listener);

      assertThat(flatten.apply(schemaless("t", row)).value()).isEqualTo(expected);
    }
    assertThat(plans).hasValue(3);
  }
}
