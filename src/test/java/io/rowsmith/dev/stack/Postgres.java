package io.rowsmith.dev.stack;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** A real PostgreSQL server on a free loopback port, ready for logical replication. */
public final class Postgres implements AutoCloseable {
  private final EmbeddedPostgres server;
  private final AtomicInteger databases = new AtomicInteger();

  private Postgres(EmbeddedPostgres server) {
    this.server = server;
  }

  /** Starts an empty server. It stops, and its files go, when it is closed or the JVM ends. */
  public static Postgres start() {
    EmbeddedPostgres.Builder builder =
        EmbeddedPostgres.builder()
            .setPort(Loopback.freePort())
            .setPGStartupWait(Wait.LIMIT)
            .setOverrideWorkingDirectory(Jars.CACHE.resolve("postgres").toFile())
            .setRegisterShutdownHook(false)
            .setLocaleConfig("locale", "C")
            .setServerConfig("listen_addresses", Loopback.HOST)
            .setServerConfig("wal_level", "logical")
            .setServerConfig("synchronous_commit", "on")
            .setServerConfig("max_replication_slots", "64")
            .setServerConfig("max_wal_senders", "64");
    Path data =
        Cleanup.atExit(() -> Files.createTempDirectory("rowsmith-postgres-"), Folders::delete);
    return Cleanup.atExit(
        () -> new Postgres(builder.setDataDirectory(data).start()), Postgres::close);
  }

  /** Creates an empty database whose name starts with the given lower-case word. */
  public Database createDatabase(String word) {
    String name = word + "_" + databases.incrementAndGet();
    database("postgres").execute("create database " + name);
    return database(name);
  }

  private Database database(String name) {
    return new Database(Loopback.HOST, server.getPort(), name);
  }

  @Override
  public void close() {
    try {
      server.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
