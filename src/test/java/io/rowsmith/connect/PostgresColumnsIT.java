package io.rowsmith.connect;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsmith.dev.stack.ConnectClient;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Message;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/**
 * Applies rules to what a real Debezium makes of PostgreSQL's types, from a snapshot and from the
 * log.
 */
class PostgresColumnsIT {
  private static final List<String> MODES =
      List.of(
          "adaptive",
          "adaptive_time_microseconds",
          "connect",
          "isostring",
          "microseconds",
          "nanoseconds",
          "structured");
  private static final String UNAVAILABLE = "__debezium_unavailable_value";

  /** Values that are stored out of line, so that an update of another column leaves them out. */
  private static final Map<String, String> TOASTED =
      Map.of(
          "text", "repeat('x', 9000)",
          "jsonb", "to_jsonb(repeat('x', 9000))",
          "bytea", "repeat('x', 9000)::bytea",
          "hstore", "hstore('a', repeat('x', 9000))",
          "text[]", "array[repeat('x', 9000)]",
          "bytea[]", "array[repeat('x', 9000)::bytea]",
          "jsonb[]", "array[to_jsonb(repeat('x', 9000))]",
          "integer[]", "array_fill(1, array[3000])",
          "bigint[]", "array_fill(1, array[3000])",
          "uuid[]", "array_fill(gen_random_uuid(), array[3000])");

  private final Stack stack = Stack.shared();
  private final ConnectClient connect = stack.sharedWorker().client();
  private final Database database = stack.postgres().createDatabase("types");
  private final SoftAssertions softly = new SoftAssertions();

  /** One line of {@code postgres-columns.txt}. */
  private record Sample(String type, String value, List<String> texts) {
    String text(String mode) {
      String text = texts.get(0);
      for (String exception : texts.subList(1, texts.size())) {
        String[] parts = exception.split(": ", 2);
        text = parts[0].equals(mode) ? parts[1] : text;
      }
      return text.equals("NULL") ? null : text.replaceAll("^\"(.*)\"$", "$1");
    }
  }

  @Test
  void everyTypeComesOutAsItsTextInEveryMode() throws IOException {
    List<Sample> samples =
        Files.readAllLines(Path.of("src/test/resources/io/rowsmith/connect/postgres-columns.txt"))
            .stream()
            .filter(line -> !line.startsWith("#"))
            .map(line -> List.of(line.split(" \\| ")))
            .map(parts -> new Sample(parts.get(0), parts.get(1), parts.subList(2, parts.size())))
            .toList();
    createTables(samples);
    String values = samples.stream().map(Sample::value).collect(Collectors.joining(", "));
    database.execute("insert into samples values (1, " + values + ")");
    List<Connector> sources = MODES.stream().map(this::source).toList();
    try {
      sources.forEach(connect::start);
      sources.forEach(source -> rows(source, "samples", 1));
      database.execute("insert into samples values (2, " + values + "); update toasted set n = 2");
      for (Connector source : sources) {
        String mode = source.config().get("time.precision.mode");
        for (JsonNode row : rows(source, "samples", 2)) {
          for (int i = 0; i < samples.size(); i++) {
            Sample sample = samples.get(i);
            softly
                .assertThat(row.get("c" + i).textValue())
                .as("%s %s in mode %s, row %s", sample.type(), sample.value(), mode, row.get("id"))
                .isEqualTo(sample.text(mode));
          }
        }
        JsonNode updated = rows(source, "toasted", 2).get(1);
        TOASTED
            .keySet()
            .forEach(
                type ->
                    softly
                        .assertThat(updated.get(type).textValue())
                        .as("unchanged %s in mode %s", type, mode)
                        .isEqualTo(UNAVAILABLE));
      }
    } finally {

      sources.forEach(connect::delete);
    }
    softly.assertAll();
  }

  @Test
  void aKeyInsideJsonbIsHashedInBothImages() {
    database.execute(
        """
        create table people (id int primary key, profile jsonb default '{"email": "nobody"}', tags text[]);
        alter table people replica identity full;
        insert into people values (1, '{"email": "a", "score": 1.50}', '{a}');
        """);
    Connector source =
        Connector.source(database)
            .withName(database.name())
            .withTransform(
                "hash", "HashColumns", "columns", "profile.email,tags[*]", "algorithm", "SHA-256");
    String hash = "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb";
    String profile = "{\"email\": \"" + hash + "\", \"score\": 1.50}";
    try {
      connect.start(source);
      rows(source, "people", 1);
      database.execute("update people set tags = '{}'");
      List<JsonNode> rows = rows(source, "people", 2);
      Message update = stack.topics().read(source.name() + ".public.people").get(1);

      softly.assertThat(rows.get(0).at("/tags/0").textValue()).isEqualTo(hash);
      for (JsonNode image :
          List.of(rows.get(0), rows.get(1), update.valuePayload().get("before"))) {
        softly.assertThat(image.get("profile").textValue()).isEqualTo(profile);
      }
      softly.assertThat(update.value()).doesNotContain("nobody");
    } finally {
      connect.delete(source);
    }
    softly.assertAll();
  }

  private void createTables(List<Sample> samples) {
    database.execute(
        """
        create extension hstore; create extension citext; create extension ltree;
        create type mood as enum ('calm'); create domain percent as numeric(5,2);
        create table samples (id int primary key); create table toasted (id int primary key, n int);
        create publication dbz_publication for all tables;
        """);
    database.execute(
        IntStream.range(0, samples.size())
            .mapToObj(i -> "add c" + i + " " + samples.get(i).type())
            .collect(Collectors.joining(", ", "alter table samples ", "")));
    TOASTED
        .keySet()
        .forEach(
            type ->
                database.execute(
                    "alter table toasted add \"" + type + "\" " + type + " storage external"));
    database.execute(
        "insert into toasted values (1, 1, " + String.join(", ", TOASTED.values()) + ")");
  }

  private Connector source(String mode) {
    String name = database.name() + "_" + mode;
    return Connector.source(database)
        .withName(name)
        .with("slot.name", name)
        .with("topic.prefix", name)
        .with("time.precision.mode", mode)
        .withTransform("text", "CastColumns", "casts", "*:string", "unavailable.values", "keep");
  }

  private List<JsonNode> rows(Connector source, String table, int count) {
    String topic = source.name() + ".public." + table;
    Wait.until(
        topic,
        () -> {
          connect.requireHealthy(source);
          return stack.topics().size(topic) >= count;
        });
    return stack.topics().read(topic).stream()
        .map(message -> message.valuePayload().get("after"))
        .toList();
  }
}
