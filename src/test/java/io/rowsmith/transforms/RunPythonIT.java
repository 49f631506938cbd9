package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsmith.dev.stack.ConnectClient;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Message;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Wait;
import io.rowsmith.dev.stack.Worker;
import io.rowsmith.dev.stack.WorkerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunPythonIT {
  private static final Path EXAMPLE = Path.of("config-examples/python").toAbsolutePath();

  private final Stack stack = Stack.shared();

  static Stream<Path> javaHomes() {
    return Stream.concat(
        Stream.of(WorkerOptions.defaults().javaHome()), WorkerOptions.otherJavaHome().stream());
  }

  /** One worker serves every stage, because starting it and Python takes most of the time. */
  @ParameterizedTest
  @MethodSource("javaHomes")
  void runsInAWorkerThatHasNoHomeFolder(Path javaHome) throws IOException {
    Path folder = stack.newFolder("python");
    Path home = folder.resolve("missing");
    Path classes = folder.resolve("classes.log");
    WorkerOptions options =
        WorkerOptions.defaults()
            .withJavaHome(javaHome)
            .withJvmOptions(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xms256m",
                "-Duser.home=" + home,
                "-Djava.io.tmpdir=" + folder,
                "-Xlog:class+load:file=" + classes + "::filecount=0");
    Database shop = stack.postgres().createDatabase("python");
    shop.execute(Files.readString(EXAMPLE.resolve("schema.sql")));
    try (Worker worker = stack.startWorker(options)) {
      ConnectClient client = worker.client();
      Connector plain = Connector.source(shop).withTransform("drop", "DropColumns", "columns", "x");
      assertThat(client.validate(plain)).isEmpty();
      assertThat(processesIn(folder)).isEmpty();

      assertThat(client.validate(python(plain, "x = 1\nif x")).get("transforms.python.script"))
          .anyMatch(message -> message.contains("syntax error in line 2"));
      runsTheExample(client, shop);
      runsInSeveralTasks(client, shop);
      carriesOnAfterScriptsThatOverrun(client, shop);
      assertThat(home).doesNotExist();
      assertThat(Files.readString(classes))
          .contains("io.rowsmith.transforms.RunPython ")
          .doesNotContain(" org.graalvm.", " com.oracle.truffle.", " com.oracle.graal.");
      leavesNoProcessWhenTheWorkerIsKilled(worker, shop, folder);
    }
  }

  private static Connector python(Connector connector, String script) {
    return connector.withTransform("python", "RunPython", "script", script, "target", "out");
  }

  private void runsTheExample(ConnectClient client, Database shop) {
    client.start(
        Connector.read(EXAMPLE.resolve("connector.json"))
            .readingFrom(shop)
            .with("topic.prefix", shop.name())
            .with("transforms.due.script.file", EXAMPLE.resolve("due_date.py").toString()));
    assertThat(stack.topics().await(shop.name() + ".public.order_lines", 3))
        .map(message -> describe(message.valuePayload().get("after")))
        .containsExactly("3 apples 2026-02-16", "1 pear 2026-03-10", "12 plums 2026-03-04");
  }

  private static String describe(JsonNode row) {
    return row.get("label").asText() + " " + LocalDate.ofEpochDay(row.get("due_on").asInt());
  }

  private static Message numbered(int id) {
    String json =
        """
        {"schema": {"type": "struct", "fields": [{"field": "id", "type": "int32"}]}, "payload": {"id": %d}}"""
            .formatted(id);
    return new Message(json, json, Map.of());
  }

  private void runsInSeveralTasks(ConnectClient client, Database shop) {
    List<String> topics = Stream.of("a", "b", "c").map(name -> shop.name() + "-" + name).toList();
    for (int i = 0; i < topics.size(); i++) {
      stack.topics().write(topics.get(i), List.of(numbered(i)));
    }
    shop.execute("create table squares (id int primary key, \"out\" text)");
    Connector sink =
        python(
                Connector.sink(String.join(",", topics), shop, "squares"),
                "retvalue = record_value['id'] ** 2")
            .with("tasks.max", "3")
            .with(
                "consumer.override.partition.assignment.strategy",
                "org.apache.kafka.clients.consumer.RoundRobinAssignor");
    client.start(sink);
    for (int i = 1; i <= topics.size(); i++) {
      stack
          .topics()
          .write(
              topics.get(i - 1),
              IntStream.range(100 * i, 100 * i + 100).mapToObj(RunPythonIT::numbered).toList());
    }
    Wait.until(
        "every square",
        () -> {
          client.requireHealthy(sink);
          return shop.query("select id from squares where \"out\" = (id * id)::text").size() == 303;
        });
    assertThat(client.status(sink).get("tasks")).hasSize(3);
  }

  private void carriesOnAfterScriptsThatOverrun(ConnectClient client, Database shop) {
    String script =
        """
        if record_value['id'] == 1:
            sum(range(10 ** 14))
        kept = []
        while record_value['id'] == 2:
            kept.append(bytearray(10 ** 7))
        retvalue = 'ran'
        """;
    String topic = shop.name() + "-overruns";
    stack.topics().write(topic, List.of(numbered(1), numbered(2), numbered(3)));
    shop.execute("create table overruns (id int primary key, \"out\" text)");
    Connector sink =
        python(Connector.sink(topic, shop, "overruns"), script)
            .with("transforms.python.on.error", "null");
    client.start(sink);
    Wait.until(
        "the row after the overruns",
        () -> {
          client.requireHealthy(sink);
          return shop.query("select id from overruns where (id = 3) = (\"out\" is not null)").size()
              == 3;
        });

    shop.execute("insert into order_lines values (4, 'fig', 2, '2026-03-07', 'net 0')");
    Message last = stack.topics().await(shop.name() + ".public.order_lines", 4).get(3);
    assertThat(describe(last.valuePayload().get("after"))).isEqualTo("2 figs 2026-03-09");
  }

  /** The other tasks' processes are idle, and this one's is inside a call that never returns. */
  private void leavesNoProcessWhenTheWorkerIsKilled(Worker worker, Database shop, Path folder) {
    String script = "print('the long call begins')\nretvalue = sum(range(10 ** 14))";
    worker
        .client()
        .send("PUT", "/admin/loggers/io.rowsmith.python", Map.of("level", "DEBUG"))
        .expectSuccess();
    worker
        .client()
        .start(
            python(Connector.sink(shop.name() + "-a", shop, "never"), script)
                .with("transforms.python.timeout.ms", "3600000"));
    Wait.until(
        "the long call",
        () ->
            worker
                .log()
                .lines()
                .anyMatch(line -> line.matches(".*DEBUG.* the long call begins.*")));
    assertThat(processesIn(folder)).hasSizeGreaterThan(1);

    worker.kill();
    Wait.until("every Python process to end", () -> processesIn(folder).isEmpty());
  }

  /** The worker's Python processes, known by the folder where they keep their library. */
  private static List<ProcessHandle> processesIn(Path folder) {
    return ProcessHandle.allProcesses()
        .filter(
            process ->
                process.info().commandLine().orElse("").contains("userResourceCache=" + folder))
        .toList();
  }
}
