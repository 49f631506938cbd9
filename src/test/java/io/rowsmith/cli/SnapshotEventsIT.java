package io.rowsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rowsmith.cli.Rowsmith.Run;
import io.rowsmith.converters.JsonConverter;
import io.rowsmith.dev.stack.ConnectClient;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Jars;
import io.rowsmith.dev.stack.MariaDb;
import io.rowsmith.dev.stack.Message;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Wait;
import io.rowsmith.dev.stack.Worker;
import io.rowsmith.dev.stack.WorkerOptions;
import io.rowsmith.workbench.run.RecordView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command reads from a database equals a real Debezium's snapshot of the same tables. */
class SnapshotEventsIT {
  private static final String POSTGRES =
      """
      create extension hstore; create extension citext; create extension ltree;
      create type mood as enum ('calm', 'busy'); create domain percent as numeric(5,2);
      create table "Order Lines" (
        "Line" smallint, "Order" bigserial, state varchar(9) not null default 'it''s', n int default -3,
        price numeric(6,2) default 1.5, paid boolean default false, made timestamptz not null default now(),
        due date default '2024-01-31', seen timestamp default now(), feel mood default 'busy', moods mood[],
        span interval, lsn pg_lsn, files bytea[], ids uuid[], primary key ("Order", "Line"));
      insert into "Order Lines" ("Line", n, moods, span, lsn, files, ids)
        values (1, null, '{calm}', '-1 year 2 mons -3 days +04:05:06.5', '0/1', array['ab'::bytea], array[gen_random_uuid()]);
      create table keyless (n int); insert into keyless values (1);
      create table indexed (n int, code text not null unique); insert into indexed values (1, 'a');
      """;

  private static final String MARIADB =
      """
      set sql_mode = '';
      create table `all``types` (
        id int unsigned primary key, a tinyint(1) not null default 1, b tinyint unsigned, c smallint, d smallint unsigned,
        e mediumint unsigned, f int, g bigint unsigned, h decimal(18,2) default 1.5, i float, j double, k bit(1),
        l bit(12), m char(3), n varchar(9) default 'plain', o text, p json, q varbinary(3), r blob,
        s enum('a','b'), t set('x','y'), u year, v time(3), w date, x date not null, y datetime, z datetime(6),
        made timestamp(3) null, zero datetime, seen datetime default current_timestamp, spot point, path linestring);
      insert into `all``types` values (
        4294967295, 2, 255, -5, 65535, 16777215, -7, 18446744073709551615, 980.55, 1.5, 0.1, 1, b'000100000011', 'ab', null,
        'żółć', '{"a": 1}', x'00ff', x'01', 'b', 'x,y', 2026, '-838:59:58.5', '2024-02-29', '0000-00-00',
        '2024-02-29 10:11:12', '2024-02-29 10:11:12.123456', '2024-02-29 10:11:12.5', '0000-00-00 00:00:00',
        '2020-01-01', point(1.5, 2), linestring(point(0, 0), point(1, 1)));
      create table keyless (n int); insert into keyless values (1);
      create table indexed (n int, code char(1) not null unique); insert into indexed values (1, 'a');
      """;

  private final Stack stack = Stack.shared();
  private final SoftAssertions softly = new SoftAssertions();

  @TempDir Path folder;

  @Test
  void postgres() throws IOException {
    List<String[]> samples =
        Files.readAllLines(Path.of("src/test/resources/io/rowsmith/connect/postgres-columns.txt"))
            .stream()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split(" \\| "))
            .toList();
    Database database = stack.postgres().createDatabase("snapshot");
    database.execute(POSTGRES);
    database.execute(
        IntStream.range(0, samples.size())
                .mapToObj(i -> "c" + i + " " + samples.get(i)[0])
                .collect(Collectors.joining(", ", "create table samples (", ");"))
            + samples.stream()
                .map(sample -> sample[1])
                .collect(Collectors.joining(", ", "insert into samples values (", ")")));

    compare(
        preview("--jdbc-url", database.url(), "--jdbc-user", Database.USER),
        4,
        stack.sharedWorker().client(),
        Connector.source(database));
  }

  @Test
  void mariaDbWithItsDriverFromThePluginPath() {
    assumeTrue(MariaDb.isInstalled() || "true".equals(System.getenv("CI")), "Needs MariaDB");
    Path plugin = Jars.debeziumMariaDbSource();
    try (MariaDb origin = new MariaDb(stack.newFolder("mariadb"));
        Worker worker = stack.startWorker(WorkerOptions.defaults().withPlugins(plugin))) {
      origin.execute(MARIADB);

      compare(
          preview(
              "--jdbc-url",
              origin.url(),
              "--jdbc-user",
              "root",
              "--topic-prefix",
              "snapshot",
              "--plugin-path",
              plugin.toString()),
          3,
          worker.client(),
          origin.source("snapshot", stack.broker()));
    }
  }

  private Run preview(String... options) {
    List<String> arguments = new ArrayList<>(List.of("preview", "p.yaml", "-o", "jsonl"));
    arguments.addAll(List.of(options));
    return new Rowsmith(folder)
        .file("p.yaml", "tables: {}")
        .run(arguments.toArray(String[]::new))
        .exits(0);
  }

  private void compare(Run run, int tables, ConnectClient connect, Connector debezium) {
    softly.assertThat(run.jsonLines()).hasSize(tables);
    softly.assertThat(run.err()).doesNotContain("warning");
    Connector source = debezium.keepingNulls();
    connect.start(source);
    try {
      for (JsonNode ours : run.jsonLines()) {
        String topic = ours.get("topic").asText();
        Wait.until(
            topic,
            () -> {
              connect.requireHealthy(source);
              return stack.topics().size(topic) > 0;
            });
        Message theirs = stack.topics().read(topic).get(0);
        softly
            .assertThat(ours.get("key"))
            .as("%s's key", topic)
            .isEqualTo(Rowsmith.json(String.valueOf(theirs.key())));
        compareEvents(ours.get("value"), Rowsmith.json(theirs.value()), topic);
      }
    } finally {
      connect.delete(source);
    }
    softly.assertAll();
  }

  private void compareEvents(JsonNode ours, JsonNode theirs, String topic) {
    for (String part :
        List.of(
            "/schema/name",
            "/schema/fields/1/name",
            "/payload/op",
            "/payload/source/connector",
            "/payload/source/name",
            "/payload/source/db",
            "/payload/source/schema",
            "/payload/source/table")) {
      softly.assertThat(ours.at(part)).as("%s %s", topic, part).isEqualTo(theirs.at(part));
    }
    JsonNode expected = theirs.at("/schema/fields/1/fields");
    JsonNode actual = ours.at("/schema/fields/1/fields");
    softly.assertThat(actual.size()).as("the columns of %s", topic).isEqualTo(expected.size());
    Map<?, ?> ourRow = row(ours);
    Map<?, ?> theirRow = row(theirs);
    for (int i = 0; i < expected.size(); i++) {
      String name = expected.get(i).get("field").asText();
      softly
          .assertThat(meaning(actual.path(i)))
          .as("%s.%s's schema", topic, name)
          .isEqualTo(meaning(expected.get(i)));
      softly
          .assertThat(RecordView.json(ourRow.get(name)))
          .as("%s.%s", topic, name)
          .isEqualTo(RecordView.json(theirRow.get(name)));
    }
  }

  /** A schema without its descriptions, and with one spelling for a default of the same instant. */
  private static JsonNode meaning(JsonNode schema) {
    JsonNode copy = Rowsmith.json(schema.toString().replaceAll(":00\\.0+Z", ":00Z"));
    copy.findParents("doc").forEach(SnapshotEventsIT::removeDocs);
    return copy;
  }

  private static void removeDocs(JsonNode schema) {
    ((ObjectNode) schema).remove("doc");
    schema.findParents("doc").forEach(SnapshotEventsIT::removeDocs);
  }

  private static Map<?, ?> row(JsonNode event) {
    try (JsonConverter converter = new JsonConverter()) {
      converter.configure(Map.of(), false);
      SchemaAndValue read = converter.toConnectData("", event.toString().getBytes(UTF_8));
      return (Map<?, ?>) ((Map<?, ?>) RecordView.decode(read.schema(), read.value())).get("after");
    }
  }
}
