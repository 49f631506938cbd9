package io.rowsmith.faults;

import static io.rowsmith.faults.RandomWrites.PERSONAL;
import static io.rowsmith.faults.RandomWrites.TABLES;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Message;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Wait;
import io.rowsmith.dev.stack.Worker;
import io.rowsmith.dev.stack.WorkerOptions;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.Test;

/** Keeps a warehouse exact, and personal values in, while workers die and the source changes. */
class FaultsIT {
  private static final String SECRET = "only-for-this-test";
  private static final int WRITES_BETWEEN_FAULTS = 150;

  /** What {@code pipeline.yaml} says, written in SQL. */
  private static final String RULES_IN_SQL =
      """
      select id as member_id, keyed_hash(passport) as passport, revision, status, note,
             keyed_hash(email) as email, keyed_hash(backup_email) as backup_email,
             case tier when 'G' then 'Gold' when 'S' then 'Silver' else 'None' end as tier,
             zip::int, to_date(joined, 'MM/DD/YYYY') as joined, premium::numeric(14,4),
             installments, weight, created_at, seen_at, paid_ms,
             premium::numeric(14,4) * 12 as annual,
             round(premium / installments, 2) as installment,
             trim_scale(weight * 2) as doubled, round(premium * premium * premium, 12) as cubed,
             created_at + interval '13 months' as renews_at,
             seen_at + interval '90 minutes' as seen_next_at,
             jsonb_build_object('note', note, 'premium', premium::numeric(14,4)) as summary,
             metadata ->> 'plan' as metadata_plan,
             (metadata ->> 'seats')::int as metadata_seats,
             (metadata ->> 'rate')::numeric(9,3) as metadata_rate,
             nullif(metadata -> 'extras', 'null') as metadata_extras,
             timestamp 'epoch' + paid_ms * interval '1 millisecond' as paid_at
      from %s where status <> 'X' and not %s
      """;

  private final Stack stack = Stack.shared();
  private final Set<String> earlierTopics = stack.topics().names();
  private final Database origin = stack.postgres().createDatabase("members");
  private final Database warehouse = stack.postgres().createDatabase("warehouse");
  private final String rejectTopic = origin.name() + ".rejects";
  private final Connector source =
      Connector.source(origin)
          .with("slot.retry.delay.ms", "500")
          .with("slot.max.retries", "120")
          .withTransform(
              "rules", "Pipeline",
              "pipeline.file",
                  Path.of("src/test/resources/io/rowsmith/faults/pipeline.yaml")
                      .toAbsolutePath()
                      .toString(),
              "secret", "${env:HASH_SECRET}",
              "on.error", "reject",
              "reject.topic", rejectTopic);
  private final List<Connector> connectors =
      Stream.concat(Stream.of(source), TABLES.stream().map(table -> sink(table))).toList();
  private final WorkerOptions cluster =
      WorkerOptions.defaults()
          .withSetting("group.id", origin.name())
          .withEnvironment(Map.of("HASH_SECRET", SECRET));

  @Test
  void warehouseEqualsTheRulesInSqlAfterEveryFault() throws SQLException {
    origin.execute(
        """
        create extension pgcrypto;
        create function keyed_hash(text) returns text return encode(hmac($1, '%s', 'sha256'), 'hex');
        """
            .formatted(SECRET));
    try (RandomWrites writes = new RandomWrites(origin);
        Worker first = stack.startWorker(cluster)) {
      connectors.forEach(first.client()::start);
      // Debezium repeats a snapshot whose end was not committed, and so misses deletes in between.
      first.client().awaitCommittedSnapshot(source);
      writes.start();
      awaitProgress(writes, first);

      first.restart();
      awaitProgress(writes, first);

      try (Worker second = stack.startWorker(cluster)) {
        awaitTasksOn(second, first);
        writes.addColumn();
        awaitProgress(writes, second);

        // Every task moves in order, and back again after a crash.
        first.stop();
        awaitTasksOn(second);
        awaitProgress(writes, second);
        first.restart();
        second.kill();
        awaitTasksOn(first);
        awaitProgress(writes, first);

        writes.finish();
        TABLES.forEach(table -> assertEqualsTheRules(table, first));
        assertColumnTypes();
        assertRejected(writes.badRevisions());
        assertNothingLeaked(first.log(), second.log(), stack.broker().log());
      }
    }
  }

  private String topic(String table) {
    return origin.name() + ".public." + table;
  }

  /**
   * The default header converter makes a map of an old key, which the sink refuses if its columns
   * differ in type.
   */
  private Connector sink(String table) {
    return Connector.sink(topic(table), warehouse, table)
        .with("header.converter", "org.apache.kafka.connect.storage.StringConverter");
  }

  /** Waits until the tasks run on exactly these workers. The first one is asked. */
  private void awaitTasksOn(Worker... workers) {
    Set<String> ids = Stream.of(workers).map(Worker::id).collect(Collectors.toSet());
    Wait.until(
        "tasks on " + ids,
        () ->
            connectors.stream()
                .map(connector -> workers[0].client().status(connector).path("tasks").path(0))
                .map(
                    task ->
                        task.path("state").asText().equals("RUNNING")
                            ? task.path("worker_id").asText()
                            : "")
                .collect(Collectors.toSet())
                .equals(ids));
  }

  /**
   * Waits until changes made from now on reach the warehouse, so that a fault hits work in flight.
   */
  private void awaitProgress(RandomWrites writes, Worker worker) {
    long now =
        Long.parseLong(origin.query("select last_value from revisions").get(0).get("last_value"));
    writes.awaitMore(WRITES_BETWEEN_FAULTS);
    Wait.until(
        "new changes in the warehouse",
        () -> {
          connectors.forEach(worker.client()::requireHealthy);
          return TABLES.stream().allMatch(table -> hasRevisionAfter(table, now));
        });
  }

  private boolean hasRevisionAfter(String table, long revision) {
    return !warehouse.query("select from pg_tables where tablename = '" + table + "'").isEmpty()
        && !warehouse.query("select from " + table + " where revision > " + revision).isEmpty();
  }

  private static List<String> someMissing(List<String> rows, List<String> from) {
    return rows.stream().filter(row -> !from.contains(row)).limit(3).toList();
  }

  private void assertEqualsTheRules(String table, Worker worker) {
    List<String> expected =
        rows(origin, "(" + RULES_IN_SQL.formatted(table, RandomWrites.BAD) + ")");
    assertThat(expected).hasSizeGreaterThan(50);
    try {
      Wait.patiently("the warehouse")
          .atMost(Duration.ofMinutes(1))
          .until(
              () -> {
                connectors.forEach(worker.client()::requireHealthy);
                return rows(warehouse, table).equals(expected);
              });
    } catch (ConditionTimeoutException stillDifferent) {
      List<String> actual = rows(warehouse, table);
      throw new AssertionError(
          table
              + " lacks "
              + someMissing(expected, actual)
              + "\nand should not have "
              + someMissing(actual, expected),
          stillDifferent);
    }
  }

  /**
   * As {@code jsonb} text, which shows each value's type, scale and zone, whatever the columns'
   * order.
   */
  private static List<String> rows(Database database, String from) {
    return database
        .query("select to_jsonb(t) as row from " + from + " t order by member_id")
        .stream()
        .map(row -> row.get("row"))
        .toList();
  }

  /**
   * The sink made the tables from our schemas. It stores any decimal of variable scale as a float.
   */
  private void assertColumnTypes() {
    Map<String, String> types = new HashMap<>();
    warehouse
        .query(
            "select attname, format_type(atttypid, atttypmod) from pg_attribute where attrelid = 'members_full'::regclass")
        .forEach(column -> types.put(column.get("attname"), column.get("format_type")));
    assertThat(types)
        .containsAllEntriesOf(
            Map.of(
                "member_id",
                "bigint",
                "premium",
                "numeric(14,4)",
                "doubled",
                "double precision",
                "joined",
                "date",
                "renews_at",
                "timestamp(6) with time zone",
                "seen_next_at",
                "timestamp(6) without time zone",
                "summary",
                "json"));
  }

  private void assertRejected(Set<Long> badRevisions) {
    List<Message> rejected = stack.topics().read(rejectTopic);
    Set<Long> revisions = new HashSet<>();
    Set<String> causes = new HashSet<>();
    for (Message message : rejected) {
      revisions.add(message.valuePayload().at("/after/revision").asLong());
      Map<String, String> headers = message.headers();
      causes.add(headers.get("rowsmith.error.topic") + " " + headers.get("rowsmith.error.column"));
      assertThat(headers.get("rowsmith.error.message")).doesNotContain(PERSONAL);
      assertThat(message.toString()).doesNotContain(RandomWrites.HIDDEN);
    }
    assertThat(revisions).containsExactlyInAnyOrderElementsOf(badRevisions);
    assertThat(causes)
        .isSubsetOf(
            TABLES.stream()
                .flatMap(
                    table ->
                        Stream.of("joined", "tier", "zip", "installment", "metadata")
                            .map(column -> topic(table) + " " + column))
                .toList())
        .hasSizeGreaterThan(5);
  }

  private void assertNothingLeaked(String... logs) {
    Set<String> topics = new TreeSet<>(stack.topics().names());
    topics.removeAll(earlierTopics);
    topics.remove(rejectTopic);
    List<Message> messages =
        topics.stream().flatMap(topic -> stack.topics().read(topic).stream()).toList();
    assertThat(messages)
        .as("changes of key, which put whole keys in headers")
        .anyMatch(message -> message.headers().containsKey("__debezium.oldkey"));
    Stream<String> texts =
        Stream.concat(
            messages.stream().map(Message::toString), Stream.of(logs).flatMap(String::lines));
    assertThat(texts.filter(text -> text.contains(PERSONAL) || text.contains(SECRET)).limit(3))
        .isEmpty();
  }
}
