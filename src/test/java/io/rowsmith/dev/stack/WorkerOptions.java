package io.rowsmith.dev.stack;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How to start a worker.
 *
 * @param plugins folders of jars, each of which gets a class loader of its own
 * @param settings worker properties that replace the stack's; workers that are given the same
 *     {@code group.id} form one cluster
 * @param environment variables that a connector can read as <code>${env:NAME}</code>
 */
public record WorkerOptions(
    KafkaVersion kafka,
    Path javaHome,
    List<Path> plugins,
    List<String> jvmOptions,
    Map<String, String> settings,
    Map<String, String> environment) {
  /** What {@code mvn package} leaves for {@code plugin.path}. */
  public static final Path BUILT_PLUGIN = Path.of("target/plugin/rowsmith").toAbsolutePath();

  /** The newest worker on this JDK, with the built plugin and Debezium's source and sink. */
  public static WorkerOptions defaults() {
    return new WorkerOptions(
        KafkaVersion.NEWEST,
        Path.of(System.getProperty("java.home")),
        List.of(BUILT_PLUGIN, Jars.debeziumSource(), Jars.debeziumSink()),
        ChildProcess.QUICK_START,
        Map.of(),
        Map.of());
  }

  /** The JDK given as {@code -Dworker.java.home=FOLDER}, for tests that run on a second one. */
  public static Optional<Path> otherJavaHome() {
    return Optional.ofNullable(System.getProperty("worker.java.home"))
        .filter(home -> !home.isEmpty())
        .map(Path::of);
  }

  public WorkerOptions withKafka(KafkaVersion version) {
    return new WorkerOptions(version, javaHome, plugins, jvmOptions, settings, environment);
  }

  public WorkerOptions withJavaHome(Path home) {
    return new WorkerOptions(kafka, home, plugins, jvmOptions, settings, environment);
  }

  public WorkerOptions withPlugins(Path... folders) {
    return new WorkerOptions(kafka, javaHome, List.of(folders), jvmOptions, settings, environment);
  }

  /** Replaces the options for a quick start, which turn the optimizing compiler off. */
  public WorkerOptions withJvmOptions(String... options) {
    return new WorkerOptions(kafka, javaHome, plugins, List.of(options), settings, environment);
  }

  public WorkerOptions withSetting(String name, String value) {
    Map<String, String> changed = new HashMap<>(settings);
    changed.put(name, value);
    return new WorkerOptions(
        kafka, javaHome, plugins, jvmOptions, Map.copyOf(changed), environment);
  }

  public WorkerOptions withEnvironment(Map<String, String> variables) {
    return new WorkerOptions(kafka, javaHome, plugins, jvmOptions, settings, variables);
  }
}
