package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsmith.dev.demo.Scenario;
import io.rowsmith.dev.stack.Message;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Worker;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The demo's scenario, with its rules as a pipeline file and as a chain. */
interface WarehouseTests {
  Worker worker();

  @ParameterizedTest
  @CsvSource({
    Scenario.PIPELINE + ",default",
    Scenario.CHAIN + ",default",
    Scenario.PIPELINE + ",full"
  })
  default void theWarehouseFollowsTheSourceAndNothingLeaks(
      String sourceFile, String replicaIdentity) {
    Stack stack = Stack.shared();
    try (Scenario scenario =
        Scenario.onNewDatabases(stack.postgres(), worker().client(), sourceFile)) {
      scenario.origin().execute("alter table customers replica identity " + replicaIdentity);

      scenario.run(step -> {});

      assertThat(scenario.warehouseRows())
          .extracting(row -> row.get("customer_id"))
          .containsExactly("3", "40");
      assertThat(
              scenario
                  .warehouse()
                  .query(
                      "select column_name || ' ' || data_type as c from information_schema.columns where table_name = 'customers'"))
          .extracting(row -> row.get("c"))
          .contains(
              "customer_id bigint",
              "smoker boolean",
              "joined date",
              "annual_premium numeric",
              "metadata_seats integer");

      List<Message> messages = stack.topics().read(scenario.topic());
      assertThat(messages)
          .filteredOn(message -> message.value() == null)
          .extracting(message -> message.keyPayload().toString())
          .contains("{\"customer_id\":4}", "{\"customer_id\":1}");
      assertThat(messages)
          .extracting(message -> message.headers().get("__debezium.oldkey"))
          .containsOnly(null, "{\"customer_id\":4}");
      assertThat(messages)
          .extracting(message -> message.headers().get("__debezium.newkey"))
          .containsOnly(null, "{\"customer_id\":40}");
      assertThat(messages + worker().log())
          .doesNotContain("@example.com", "000-11-", Scenario.ENVIRONMENT.get("HASH_SECRET"));

      JsonNode heartbeat =
          stack
              .topics()
              .await("__debezium-heartbeat." + scenario.origin().name(), 1)
              .get(0)
              .valuePayload();
      assertThat(heartbeat.fieldNames()).toIterable().containsExactly("ts_ms");
    }
  }
}
