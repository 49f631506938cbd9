package io.rowsmith.dev.stack;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A real MariaDB server with one database, on a free loopback port. Its binary log holds each
 * statement's text beside its rows. It runs the machine's programs, and reads none of their
 * settings.
 */
public final class MariaDb implements AutoCloseable {
  public static final String DATABASE = "shop";

  private static final String SERVER = "mariadbd";
  private static final String INSTALLER = "mariadb-install-db";
  private static final String CLIENT = "mariadb";

  private final int port = Loopback.freePort();
  private final Path folder;
  private final ChildProcess server;

  public MariaDb(Path folder) {
    this.folder = folder;
    String data = "--datadir=" + folder.resolve("data");
    String user = "--user=" + System.getProperty("user.name");
    String smallLog = "--innodb-log-file-size=8M";
    run(INSTALLER, data, smallLog, "--auth-root-authentication-method=normal", "--skip-test-db")
        .awaitSuccess();
    server =
        run(
            SERVER,
            data,
            user,
            smallLog,
            "--bind-address=" + Loopback.HOST,
            "--port=" + port,
            "--socket=" + folder.resolve("socket"),
            "--default-time-zone=+00:00",
            "--server-id=1",
            "--log-bin=changes",
            "--binlog-format=ROW",
            "--binlog-annotate-row-events");
    server.awaitReady(() -> server.log().contains("ready for connections"));
    client("--execute=create database " + DATABASE + " character set utf8mb4");
  }

  public static boolean isInstalled() {
    return Stream.of(SERVER, INSTALLER, CLIENT).allMatch(name -> find(name).isPresent());
  }

  public String url() {
    return "jdbc:mariadb://" + Loopback.HOST + ":" + port + "/" + DATABASE;
  }

  /** Debezium's source for the database. Its topics start with the prefix. */
  public Connector source(String prefix, Broker broker) {
    return new Connector(prefix + "-source", Map.of())
        .with("connector.class", "io.debezium.connector.mariadb.MariaDbConnector")
        .with("database.hostname", Loopback.HOST)
        .with("database.port", String.valueOf(port))
        .with("database.user", "root")
        .with("database.password", "")
        .with("database.server.id", "2")
        .with("database.include.list", DATABASE)
        .with("topic.prefix", prefix)
        .with("schema.history.internal.kafka.bootstrap.servers", broker.address())
        .with("schema.history.internal.kafka.topic", prefix + "-history")
        .with("poll.interval.ms", "50");
  }

  /** Runs one or more statements. */
  public void execute(String sql) {
    client("--execute=" + sql, DATABASE);
  }

  /** The rows of a query by column name, each value as MariaDB's text for it or null. */
  public List<Map<String, String>> query(String sql) {
    List<String[]> lines =
        client("--execute=" + sql, DATABASE).lines().map(line -> line.split("\t", -1)).toList();
    List<Map<String, String>> rows = new ArrayList<>();
    for (String[] cells : lines.stream().skip(1).toList()) {
      Map<String, String> row = new LinkedHashMap<>();
      for (int column = 0; column < cells.length; column++) {
        row.put(lines.get(0)[column], cells[column].equals("NULL") ? null : cells[column]);
      }
      rows.add(row);
    }
    return rows;
  }

  @Override
  public void close() {
    server.kill();
  }

  private String client(String... arguments) {
    Stream<String> session =
        Stream.of("--socket=" + folder.resolve("socket"), "--user=root", "--batch");
    ChildProcess client =
        run(CLIENT, Stream.concat(session, Stream.of(arguments)).toArray(String[]::new));
    client.awaitSuccess();
    return client.log();
  }

  private ChildProcess run(String name, String... arguments) {
    Path program =
        find(name).orElseThrow(() -> new IllegalStateException(name + " is missing: see .ci/run"));
    List<String> command = new ArrayList<>(List.of(program.toString(), "--no-defaults"));
    command.addAll(List.of(arguments));
    try {
      return ChildProcess.start(
          new ProcessBuilder(command), Files.createTempFile(folder, name + "-", ".log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Debian puts the server in a folder that is only on root's path. */
  private static Optional<Path> find(String name) {
    return Stream.concat(
            Stream.of(System.getenv("PATH").split(File.pathSeparator)), Stream.of("/usr/sbin"))
        .map(directory -> Path.of(directory, name))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
