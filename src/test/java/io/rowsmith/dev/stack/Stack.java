package io.rowsmith.dev.stack;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A real PostgreSQL server and Kafka broker, and Connect workers on demand. There is one stack in a
 * JVM, and its processes and files go when the JVM ends. Its users stay apart by giving their
 * databases, connectors and topics names of their own.
 *
 * <pre>{@code
 * Stack stack = Stack.shared();
 * Database shop = stack.postgres().createDatabase("shop");
 * shop.execute("create table orders (id int primary key); insert into orders values (1)");
 * stack.sharedWorker().client().start(Connector.source(shop));
 * stack.topics().await(shop.name() + ".public.orders", 1);
 * }</pre>
 */
public final class Stack {
  private static Stack shared;

  private final Path root =
      Cleanup.atExit(() -> Files.createTempDirectory("rowsmith-stack-"), Folders::delete);
  private final CompletableFuture<Postgres> postgres =
      CompletableFuture.supplyAsync(Postgres::start);
  private final Broker broker;
  private final Topics topics;
  private Worker sharedWorker;

  /** A stack of the caller's own, for a benchmark that needs a broker at its full speed. */
  public Stack(List<String> brokerJvmOptions) {
    broker = new Broker(newFolder("broker"), brokerJvmOptions);
    topics = new Topics(broker.address());
  }

  /** Starts the stack on the first call. */
  public static synchronized Stack shared() {
    if (shared == null) {
      shared = new Stack(ChildProcess.QUICK_START);
    }
    return shared;
  }

  public Postgres postgres() {
    return postgres.join();
  }

  public Broker broker() {
    return broker;
  }

  public Topics topics() {
    return topics;
  }

  /** A worker with the default options. Delete your connectors after use, and never stop it. */
  public synchronized Worker sharedWorker() {
    if (sharedWorker == null) {
      sharedWorker = startWorker(WorkerOptions.defaults());
    }
    return sharedWorker;
  }

  /** Starts a worker that the caller may kill and restart, and should close. */
  public Worker startWorker(WorkerOptions options) {
    return new Worker(newFolder("worker"), broker, options);
  }

  /** An empty folder outside the checkout that goes with the stack. */
  public Path newFolder(String word) {
    try {
      return Files.createTempDirectory(root, word + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
