package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.ConnectClient;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Message;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Wait;
import io.rowsmith.dev.stack.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** A source connector, and a JDBC sink that fills one warehouse table from some of its topics. */
final class Replication implements AutoCloseable {
  /** In every value that the rules hide or filter out. */
  static final String PRIVATE = "pr1vate";

  private final Stack stack = Stack.shared();
  private final Database warehouse = stack.postgres().createDatabase("warehouse");
  private final Worker worker;
  private final ConnectClient client;
  private final Connector source;
  private final Connector sink;

  /** Starts both connectors. The topics are separated by commas. */
  Replication(Worker worker, Connector source, String topics) {
    this(worker, source, topics, sink -> sink);
  }

  /** The same, with further options for the sink. */
  Replication(Worker worker, Connector source, String topics, UnaryOperator<Connector> options) {
    this.worker = worker;
    this.source = source;
    client = worker.client();
    sink = options.apply(Connector.sink(topics, warehouse, "copy"));
    client.create(source).expectSuccess();
    client.create(sink).expectSuccess();
  }

  Connector sink() {
    return sink;
  }

  Database warehouse() {
    return warehouse;
  }

  /** Waits until the warehouse holds exactly these rows and columns. */
  void awaitRows(List<Map<String, String>> expected) {
    assertThat(expected).isNotEmpty();
    try {
      Wait.patiently("the warehouse")
          .atMost(Duration.ofSeconds(90))
          .until(
              () -> {
                client.requireHealthy(source);
                client.requireHealthy(sink);
                return Set.copyOf(rows()).equals(Set.copyOf(expected));
              });
    } catch (ConditionTimeoutException stillDifferent) {
      assertThat(rows()).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  /** Waits until the source's task has stopped, and gives the line of its trace that says why. */
  String awaitStop() {
    String trace = client.awaitFailure(source);
    assertThat(trace).doesNotContain(PRIVATE);
    return trace
        .lines()
        .filter(line -> line.contains("DataException"))
        .findFirst()
        .orElseThrow(() -> new AssertionError(trace));
  }

  /** All that the source wrote, on any topic that holds its prefix. */
  List<Message> messages() {
    String prefix = source.config().get("topic.prefix");
    return stack.topics().names().stream()
        .filter(topic -> topic.matches("(.*\\.)?" + prefix + "(\\D.*)?"))
        .flatMap(topic -> stack.topics().read(topic).stream())
        .toList();
  }

  void assertNothingLeaked() {
    List<String> messages = messages().stream().map(Message::toString).toList();
    assertThat(messages).isNotEmpty();
    assertThat(Stream.concat(messages.stream(), worker.log().lines()))
        .filteredOn(text -> text.contains(PRIVATE))
        .map(text -> text.substring(Math.max(0, text.indexOf(PRIVATE) - 200)))
        .isEmpty();
  }

  @Override
  public void close() {
    client.delete(source);
    client.delete(sink);
  }

  private List<Map<String, String>> rows() {
    boolean created = !warehouse.query("select from pg_tables where tablename = 'copy'").isEmpty();
    return created ? warehouse.query("select * from copy") : List.of();
  }
}
