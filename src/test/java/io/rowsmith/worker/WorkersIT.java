package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rowsmith.dev.demo.Scenario;
import io.rowsmith.dev.stack.Jars;
import io.rowsmith.dev.stack.KafkaVersion;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Worker;
import io.rowsmith.dev.stack.WorkerOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * The built archive, unzipped outside the checkout, on each supported worker. The tests come in as
 * interfaces so that each worker starts only once.
 */
class WorkersIT {
  private static Path plugin;

  @BeforeAll
  static void unzip() {
    plugin = Archive.FULL.unzipInto(Stack.shared().newFolder("archive"));
  }

  @Nested
  class Oldest extends OnOneWorker {
    @Override
    WorkerOptions choose(WorkerOptions options) {
      return options.withKafka(KafkaVersion.OLDEST);
    }
  }

  @Nested
  class LastOf3 extends OnOneWorker {
    @Override
    WorkerOptions choose(WorkerOptions options) {
      return options.withKafka(KafkaVersion.LAST_OF_3);
    }
  }

  @Nested
  class Newest extends OnOneWorker {
    @Override
    WorkerOptions choose(WorkerOptions options) {
      return options.withKafka(KafkaVersion.NEWEST);
    }
  }

  @Nested
  class NewestOnAnotherJdk extends OnOneWorker {
    @Override
    WorkerOptions choose(WorkerOptions options) {
      assumeTrue(
          WorkerOptions.otherJavaHome().isPresent(),
          "Needs a second JDK: -Dworker.java.home=FOLDER");
      return options.withJavaHome(WorkerOptions.otherJavaHome().orElseThrow());
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class OnOneWorker
      implements ConfigTests, WarehouseTests, SinkTests, ChainTests, ConverterTests {
    private WorkerOptions options;
    private Worker worker;

    abstract WorkerOptions choose(WorkerOptions options);

    @BeforeAll
    void start() {
      options =
          choose(
              WorkerOptions.defaults()
                  .withPlugins(plugin, Jars.debeziumSource(), Jars.debeziumSink())
                  .withEnvironment(Scenario.ENVIRONMENT));
      worker = Stack.shared().startWorker(options);
    }

    @AfterAll
    void stop() {
      if (worker != null) {
        worker.close();
      }
    }

    @Override
    public Worker worker() {
      return worker;
    }

    @Test
    void theWorkerIsTheVersionAskedFor() {
      assertThat(worker.client().get("/").get("version").asText())
          .isEqualTo(options.kafka().number());
    }
  }
}
