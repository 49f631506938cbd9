package io.rowsmith.dev.demo;

import io.rowsmith.dev.stack.Cleanup;
import io.rowsmith.dev.stack.Stack;
import io.rowsmith.dev.stack.Worker;
import io.rowsmith.dev.stack.WorkerOptions;
import java.time.Duration;

/** What {@code mvn -q -Pdemo verify} runs: the warehouse example on a real stack, step by step. */
public final class Demo {
  private final long started = System.nanoTime();

  private Demo() {}

  public static void main(String[] arguments) {
    try {
      new Demo().run();
    } catch (AssertionError | RuntimeException e) {
      if (!Cleanup.exiting()) {
        System.err.println("\nThe demo failed. " + e.getMessage());
      }
      System.exit(1);
    }
    System.exit(0);
  }

  private void run() {
    System.out.println(
        "Rowsmith demo: PostgreSQL -> Debezium -> Rowsmith -> Kafka -> JDBC sink -> warehouse");
    System.out.println("The first run downloads the servers, which takes longer.\n");
    progress("Start PostgreSQL and a Kafka broker");
    Stack stack = Stack.shared();
    progress("Start a Connect worker with target/plugin/rowsmith and Debezium");
    Worker worker =
        stack.startWorker(WorkerOptions.defaults().withEnvironment(Scenario.ENVIRONMENT));
    progress(
        "Post "
            + Scenario.FOLDER.resolve(Scenario.PIPELINE)
            + " (rules: pipeline.yaml) and sink.json");
    Scenario scenario =
        Scenario.onNewDatabases(stack.postgres(), worker.client(), Scenario.PIPELINE);
    scenario.run(this::progress);
    System.out.println("\n" + SideBySide.render(scenario.originRows(), scenario.warehouseRows()));
    System.out.println(
        "After every step, the warehouse equalled the same rules written in SQL over the source.");
  }

  private void progress(String step) {
    System.out.printf(
        "%4d s  %s%n", Duration.ofNanos(System.nanoTime() - started).toSeconds(), step);
  }
}
