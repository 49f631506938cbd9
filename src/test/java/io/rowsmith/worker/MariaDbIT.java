package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Jars;
import io.rowsmith.dev.stack.MariaDb;
import io.rowsmith.dev.stack.Message;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Wait;
import io.rowsmith.dev.stack.Worker;
import io.rowsmith.dev.stack.WorkerOptions;
import java.util.List;
import org.junit.jupiter.api.Test;

/** MariaDB's events hold a value in more places: in the statement, and in a snapshot's progress. */
class MariaDbIT {
  private static final String NOTIFICATIONS = "maria_notifications";
  private static final String REJECTS = "maria_rejects";

  private static final String PIPELINE =
      """
      unlisted.tables: fail
      tables:
        shop.customers:
          filters: status = 'active'
          columns:
            - {source: ssn, drop: true}
            - {source: email, hash: {algorithm: SHA-256}}
            - {source: zip, cast: int32, narrowing: exact}
            - {source: shift, cast: string}
            - {source: flags, cast: int32}
        shop.visits: {}
      """;

  private static final String RULES_IN_SQL =
      """
      select sha2(email, 256) as email, status, note, tier, cast(zip as signed) as zip, shift,
             flags + 0 as flags
      from customers where status = 'active' and zip regexp '^[0-9]+$'
      """;

  private static final String TABLES =
      """
      create table customers (
        email varchar(80) primary key, ssn varchar(20), status varchar(10), note text,
        tier varchar(10) default 'basic', zip varchar(10), shift time, flags bit(10));
      create table visits (id int primary key);
      create table signals (id varchar(42) primary key, type varchar(32), data varchar(2048));
      insert into customers values
        ('pr1vate1@x.example', 'pr1vate-1', 'active', 'moves', null, '1', '838:59:59', 513),
        ('pr1vate2@x.example', 'pr1vate-2', 'closed', 'pr1vate', 'gold', '2', '10:00:00', 1),
        ('pr1vate3@x.example', null, 'active', 'leaves', default, '3', null, null);
      """;

  private static final String CHANGES =
      """
      insert into customers values
        ('pr1vate4@x.example', 'pr1vate-4', 'active', 'goes', null, '4', '-01:00:00', 0),
        ('pr1vate5@x.example', 'pr1vate-5', 'closed', 'pr1vate', null, '5', null, null),
        ('pr1vate6@x.example', 'pr1vate-6', 'active', 'rejected', null, 'six', null, null),
        ('pr1vate7@x.example', 'pr1vate-7', 'active', 'stays', null, '7', '-01:00:00', 1023);
      update customers set ssn = 'pr1vate-8' where zip = '7';
      update customers set email = 'pr1vate9@x.example' where email = 'pr1vate1@x.example';
      update customers set status = 'active', note = 'enters' where ssn = 'pr1vate-2';
      update customers set status = 'closed', note = 'pr1vate' where zip = '3';
      delete from customers where ssn = 'pr1vate-4';
      insert into visits values (1);
      """;

  @Test
  void theWarehouseEqualsTheRulesAndNoStatementOrNotificationLeaks() {
    assumeTrue(
        MariaDb.isInstalled() || "true".equals(System.getenv("CI")),
        "Needs MariaDB's server and client, which .ci/run installs on Debian and Ubuntu");
    Stack stack = Stack.shared();
    WorkerOptions options =
        WorkerOptions.defaults()
            .withPlugins(
                WorkerOptions.BUILT_PLUGIN, Jars.debeziumMariaDbSource(), Jars.debeziumSink());

    try (MariaDb origin = new MariaDb(stack.newFolder("mariadb"));
        Worker worker = stack.startWorker(options)) {
      origin.execute(TABLES);
      try (Replication replication =
          new Replication(worker, source(origin, stack), "maria_shop_customers")) {
        replication.awaitRows(origin.query(RULES_IN_SQL));
        origin.execute(CHANGES);
        replication.awaitRows(origin.query(RULES_IN_SQL));

        assertThat(payloads("maria_shop_visits"))
            .as("statements reach the transform, and stay where nothing is hidden")
            .extracting(event -> event.at("/source/query").asText())
            .containsExactly("insert into visits values (1)");
        assertThat(payloads(REJECTS))
            .extracting(event -> event.at("/after/zip").asText())
            .containsExactly("six");

        snapshotAgain(origin, worker);
        replication.awaitRows(origin.query(RULES_IN_SQL));
        replication.assertNothingLeaked();
      }
    }
  }

  private static Connector source(MariaDb origin, Stack stack) {
    return origin
        .source("maria", stack.broker())
        .with("include.query", "true")
        .with("topic.delimiter", "_")
        .with("provide.transaction.metadata", "true")
        .with("heartbeat.interval.ms", "1000")
        .with("signal.data.collection", MariaDb.DATABASE + ".signals")
        .with("notification.enabled.channels", "sink")
        .with("notification.sink.topic.name", NOTIFICATIONS)
        .withTransform(
            "rules",
            "Pipeline",
            "pipeline",
            PIPELINE,
            "on.error",
            "reject",
            "reject.topic",
            REJECTS);
  }

  /** An incremental snapshot reports the last key of each chunk. */
  private static void snapshotAgain(MariaDb origin, Worker worker) {
    origin.execute(
        """
        insert into signals
        values ('again', 'execute-snapshot', '{"data-collections": ["shop.customers"]}')
        """);
    Wait.until(
        "the incremental snapshot",
        () -> {
          worker.client().requireHealthy(source(origin, Stack.shared()));
          return payloads(NOTIFICATIONS).stream()
              .filter(notification -> notification.path("id").asText().equals("again"))
              .map(notification -> notification.path("type").asText())
              .toList()
              .containsAll(List.of("IN_PROGRESS", "COMPLETED"));
        });
  }

  private static List<JsonNode> payloads(String topic) {
    return Stack.shared().topics().await(topic, 1).stream().map(Message::valuePayload).toList();
  }
}
