package io.rowsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import io.rowsmith.dev.stack.Message;
import io.rowsmith.dev.stack.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveTopicIT {
  private final Stack stack = Stack.shared();
  private final String servers = stack.broker().address();

  @TempDir Path folder;

  @Test
  void readsWhatTheTopicHoldsAndLeavesNoGroupBehind() throws Exception {
    stack
        .topics()
        .write(
            "preview.people",
            List.of(
                new Message("{\"id\":1}", "{\"id\":1,\"name\":\"a\"}", Map.of("origin", "eu")),
                new Message("{\"id\":2}", "not JSON", Map.of()),
                new Message("{\"id\":1}", null, Map.of())));
    for (String compression : List.of("zstd", "lz4", "snappy")) {
      try (var producer =
          new KafkaProducer<>(
              Map.of("bootstrap.servers", servers, "compression.type", compression),
              new StringSerializer(),
              new StringSerializer())) {
        producer
            .send(
                new ProducerRecord<>(
                    "preview.people", "{\"id\":3,\"name\":\"" + compression + "\"}"))
            .get();
      }
    }

    Run run =
        new Rowsmith(folder)
            .file("p.yaml", "tables: {people: {columns: [{source: id, dest: person_id}]}}")
            .file("client.properties", "group.id=preview-application\nenable.auto.commit=true\n")
            .launch(
                "preview",
                "p.yaml",
                "--bootstrap-server",
                servers,
                "--topic",
                "preview.people",
                "--command-config",
                "client.properties",
                "-o",
                "jsonl")
            .exits(1);

    assertThat(run.jsonLines())
        .extracting(line -> line.get("key") + " " + line.get("value") + " " + line.get("headers"))
        .containsExactly(
            "{\"person_id\":1} {\"person_id\":1,\"name\":\"a\"} {\"origin\":\"eu\"}",
            "{\"person_id\":1} null {}",
            "null {\"person_id\":3,\"name\":\"zstd\"} {}",
            "null {\"person_id\":3,\"name\":\"lz4\"} {}",
            "null {\"person_id\":3,\"name\":\"snappy\"} {}");
    assertThat(run.err()).contains("partition 0, offset 1: the value is not JSON");
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
      assertThat(admin.listConsumerGroups().all().get())
          .noneMatch(group -> group.groupId().equals("preview-application"));
    }
  }

  @Test
  void followsATopicWithTheConnectorsConverter() throws IOException {
    stack.topics().write("preview.lines", List.of(new Message(null, "first", Map.of())));
    Process process =
        new Rowsmith(folder)
            .file(
                "sink.properties",
                """
                topics=preview.lines
                value.converter=org.apache.kafka.connect.storage.StringConverter
                transforms=wrap,shout
                transforms.wrap.type=org.apache.kafka.connect.transforms.HoistField$Value
                transforms.wrap.field=line
                transforms.shout.type=io.rowsmith.transforms.CleanseText
                transforms.shout.rules=upper
                """)
            .process(
                "preview",
                "sink.properties",
                "--bootstrap-server",
                servers,
                "--topic",
                "preview.lines",
                "--follow",
                "--limit",
                "2",
                "-o",
                "jsonl")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    process
        .onExit()
        .orTimeout(2, TimeUnit.MINUTES)
        .whenComplete((ended, late) -> process.destroyForcibly());

    try (var lines = process.inputReader(UTF_8)) {
      assertThat(lines.readLine()).contains("{\"line\":\"FIRST\"}");
      stack.topics().write("preview.lines", List.of(new Message(null, "second", Map.of())));
      assertThat(lines.readLine()).contains("{\"line\":\"SECOND\"}");
      assertThat(Rowsmith.await(process)).isZero();
    }
  }

  @Test
  void readsTheFirstRecordsOfEveryTopicThatMatches() {
    Message row = new Message(null, "{\"id\":1}", Map.of());
    stack.topics().write("many.long", List.of(row, row, row));
    stack.topics().write("many.short", List.of(row));
    stack.topics().write("not.many.other", List.of(row));
    Rowsmith rowsmith = new Rowsmith(folder).file("p.yaml", "tables: {}");

    Run run =
        rowsmith
            .run(
                "preview",
                "p.yaml",
                "--bootstrap-server",
                servers,
                "--topic-regex",
                "many[.].*",
                "--limit",
                "2",
                "-o",
                "jsonl")
            .exits(0);

    assertThat(run.jsonLines())
        .extracting(line -> line.get("topic").asText())
        .containsExactlyInAnyOrder("many.long", "many.long", "many.short");
    assertThat(
            rowsmith
                .run("preview", "p.yaml", "--bootstrap-server", servers, "--topic-regex", "many")
                .exits(2)
                .err())
        .contains("no topic matches 'many'");
  }

  @Test
  void createsNoTopicForAMisspelledName() {
    Run run =
        new Rowsmith(folder)
            .file("p.yaml", "tables: {}")
            .launch("preview", "p.yaml", "--bootstrap-server", servers, "--topic", "preview.absent")
            .exits(2);

    assertThat(run.err()).contains("there is no topic 'preview.absent'");
    assertThat(stack.topics().names()).doesNotContain("preview.absent");
  }
}
