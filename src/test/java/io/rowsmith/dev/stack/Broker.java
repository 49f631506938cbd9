package io.rowsmith.dev.stack;

import static java.util.Map.entry;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;

/** A Kafka cluster of one node, in a JVM of its own. */
public final class Broker implements AutoCloseable {
  private final String address = Loopback.HOST + ":" + Loopback.freePort();
  private final ChildProcess process;

  Broker(Path folder, List<String> jvmOptions) {
    String settings =
        Folders.writeProperties(folder.resolve("broker.properties"), settings(folder)).toString();
    run(
            folder,
            ChildProcess.QUICK_START,
            "kafka.tools.StorageTool",
            "format",
            "--cluster-id=" + Uuid.randomUuid(),
            "--config=" + settings)
        .awaitSuccess();
    process = run(folder, jvmOptions, "kafka.Kafka", settings);
    process.awaitReady(() -> log().contains("Kafka Server started"));
  }

  /** The value for {@code bootstrap.servers}. */
  public String address() {
    return address;
  }

  public Duration cpuTime() {
    return process.cpuTime();
  }

  public String log() {
    return process.log();
  }

  @Override
  public void close() {
    process.kill();
  }

  private static ChildProcess run(
      Path folder, List<String> jvmOptions, String... mainClassAndArguments) {
    List<String> arguments = new ArrayList<>(jvmOptions);
    arguments.addAll(List.of(mainClassAndArguments));
    return ChildProcess.java(
        Path.of(System.getProperty("java.home")),
        Jars.broker(),
        arguments,
        Map.of(),
        folder.resolve("broker.log"));
  }

  private Map<String, String> settings(Path folder) {
    String controller = Loopback.HOST + ":" + Loopback.freePort();
    return Map.ofEntries(
        entry("process.roles", "broker,controller"),
        entry("node.id", "1"),
        entry("controller.quorum.voters", "1@" + controller),
        entry("controller.listener.names", "CONTROLLER"),
        entry("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller),
        entry("log.dirs", folder.resolve("data").toString()),
        entry("log.cleaner.dedupe.buffer.size", "2097152"),
        entry("log.segment.delete.delay.ms", "0"),
        entry("log.index.size.max.bytes", "1048576"),
        entry("offsets.topic.replication.factor", "1"),
        entry("offsets.topic.num.partitions", "1"),
        entry("transaction.state.log.replication.factor", "1"),
        entry("transaction.state.log.min.isr", "1"),
        entry("transaction.state.log.num.partitions", "1"),
        entry("group.initial.rebalance.delay.ms", "0"),
        entry("group.min.session.timeout.ms", "1000"));
  }
}
