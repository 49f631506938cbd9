package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.demo.Scenario;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Folders;
import io.rowsmith.dev.stack.Jars;
import io.rowsmith.dev.stack.KafkaVersion;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Worker;
import io.rowsmith.dev.stack.WorkerOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Other ways to install than the full archive in a folder of its own. */
class InstallIT {
  private final Stack stack = Stack.shared();
  private final WorkerOptions options =
      WorkerOptions.defaults().withEnvironment(Scenario.ENVIRONMENT);

  /** As on MSK Connect: one plugin, a 3.7 worker, and Kafka's default scan of every class. */
  @Test
  void theArchiveSharesAClassLoaderWithDebeziumAndItsJackson() {
    Path shared = stack.newFolder("shared");
    Archive.FULL.unzipInto(shared);
    Folders.copy(Jars.debeziumSource(), shared.resolve("debezium"));
    assertThat(shared.resolve("debezium")).isDirectoryContaining("glob:**/jackson-databind-*.jar");

    try (Worker worker =
            stack.startWorker(
                options
                    .withKafka(KafkaVersion.OLDEST)
                    .withPlugins(shared, Jars.debeziumSink())
                    .withSetting("plugin.discovery", "hybrid_warn"));
        Scenario scenario =
            Scenario.onNewDatabases(stack.postgres(), worker.client(), Scenario.PIPELINE)) {
      scenario.run(step -> {});

      assertThat(scenario.warehouseRows()).hasSize(2);
      assertThat(worker.client().validate(withPython(scenario.sink()))).isEmpty();
      assertThat(worker.log().lines())
          .noneMatch(line -> line.matches(".* (WARN|ERROR) .*io\\.rowsmith.*"));
    }
  }

  @Test
  void theSlimArchiveRunsAllButPythonAndSaysWhichArchiveThatNeeds() {
    Path slim = Archive.SLIM.unzipInto(stack.newFolder("slim"));

    try (Worker worker =
            stack.startWorker(
                options.withPlugins(slim, Jars.debeziumSource(), Jars.debeziumSink()));
        Scenario scenario =
            Scenario.onNewDatabases(stack.postgres(), worker.client(), Scenario.PIPELINE)) {
      scenario.run(step -> {});

      assertThat(scenario.warehouseRows()).hasSize(2);
      assertThat(worker.client().validate(withPython(scenario.sink())).toString())
          .contains("transforms.python.script", "Install the full archive");
      assertThat(worker.client().get("/connector-plugins?connectorsOnly=false").toString())
          .contains("io.rowsmith.transforms.RunPython");
    }
  }

  private static Connector withPython(Connector connector) {
    return connector.withTransform(
        "python", "RunPython", "script", "retvalue = 1", "target", "one");
  }
}
