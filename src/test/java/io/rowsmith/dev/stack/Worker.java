package io.rowsmith.dev.stack;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A distributed Connect worker in a JVM of its own. */
public final class Worker implements AutoCloseable {
  private final String id = Loopback.HOST + ":" + Loopback.freePort();
  private final ConnectClient client = new ConnectClient(URI.create("http://" + id));
  private final Path folder;
  private final WorkerOptions options;
  private final Path settings;
  private ChildProcess process;

  Worker(Path folder, Broker broker, WorkerOptions options) {
    this.folder = folder;
    this.options = options;
    settings = Folders.writeProperties(folder.resolve("worker.properties"), settings(broker));
    start();
  }

  /** The {@code worker_id} that connector statuses show. */
  public String id() {
    return id;
  }

  public ConnectClient client() {
    return client;
  }

  /** All that the worker has printed, across restarts. */
  public String log() {
    return process.log();
  }

  /** With that of any Python process that is still running. */
  public Duration cpuTime() {
    return process.cpuTime();
  }

  /** Ends the process as a crash would: no offset is committed and the group is not told. */
  public void kill() {
    process.kill();
  }

  /** Shuts the worker down in order, so that its tasks move to the rest of its cluster. */
  public void stop() {
    process.stop();
  }

  /** Kills the worker if it still runs, and starts it again on the same port. */
  public void restart() {
    kill();
    start();
  }

  @Override
  public void close() {
    kill();
  }

  private void start() {
    List<String> arguments = new ArrayList<>(options.jvmOptions());
    arguments.addAll(
        List.of("org.apache.kafka.connect.cli.ConnectDistributed", settings.toString()));
    int logged = process == null ? 0 : log().length();
    process =
        ChildProcess.java(
            options.javaHome(),
            Jars.worker(options.kafka()),
            arguments,
            options.environment(),
            folder.resolve("worker.log"));
    process.awaitReady(
        () ->
            log().indexOf("Finished starting connectors and tasks", logged) >= 0
                && client.answers());
  }

  private Map<String, String> settings(Broker broker) {
    String group = options.settings().getOrDefault("group.id", folder.getFileName().toString());
    Map<String, String> all = new HashMap<>();
    all.put("bootstrap.servers", broker.address());
    all.put("listeners", "http://" + id);
    all.put("group.id", group);
    all.put("plugin.path", pluginPath().toString());
    all.put("plugin.discovery", "service_load");
    all.put("config.providers", "env");
    all.put(
        "config.providers.env.class",
        "org.apache.kafka.common.config.provider.EnvVarConfigProvider");
    all.put("key.converter", "org.apache.kafka.connect.json.JsonConverter");
    all.put("value.converter", "org.apache.kafka.connect.json.JsonConverter");
    for (String store : List.of("config", "offset", "status")) {
      all.put(store + ".storage.topic", "connect-" + group + "-" + store);
      all.put(store + ".storage.replication.factor", "1");
    }
    all.put("offset.storage.partitions", "1");
    all.put("status.storage.partitions", "1");
    all.put("offset.flush.interval.ms", "1000");
    // A killed worker's tasks move within seconds, and a sink soon sees a new topic.
    all.put("scheduled.rebalance.max.delay.ms", "0");
    all.put("heartbeat.interval.ms", "1000");
    all.put("consumer.session.timeout.ms", "10000");
    all.put("consumer.metadata.max.age.ms", "1000");
    all.putAll(options.settings());
    return all;
  }

  /** A worker reads each entry of {@code plugin.path} as a folder of plugins, not as a plugin. */
  private Path pluginPath() {
    try {
      Path path = Files.createDirectory(folder.resolve("plugins"));
      for (Path plugin : options.plugins()) {
        if (Files.notExists(plugin)) {
          throw new IllegalStateException(plugin + " is missing: run mvn package first");
        }
        Files.createSymbolicLink(path.resolve(plugin.getFileName()), plugin.toAbsolutePath());
      }
      return path;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
