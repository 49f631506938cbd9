package io.rowsmith.dev.stack;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Folders of jars under {@code target/stack}, which Maven fills the first time each is needed. */
public final class Jars {
  static final Path SOURCES = Path.of("src/test/stack").toAbsolutePath();
  static final Path CACHE = Path.of("target/stack").toAbsolutePath();

  private Jars() {}

  public static Path debeziumSource() {
    return resolve("debezium-postgres", "3.7.1.Final");
  }

  public static Path debeziumMariaDbSource() {
    return resolve("debezium-mariadb", "3.7.1.Final");
  }

  public static Path debeziumMongoDbSource() {
    return resolve("debezium-mongodb", "3.6.1.Final");
  }

  public static Path debeziumSink() {
    return resolve("debezium-jdbc", "3.5.0.Final");
  }

  static Path broker() {
    return resolve("broker", KafkaVersion.NEWEST.number());
  }

  static Path worker(KafkaVersion kafka) {
    return resolve("worker" + kafka.number().charAt(0), kafka.number());
  }

  private static synchronized Path resolve(String profile, String version) {
    Path pom = SOURCES.resolve("pom.xml");
    Path folder = CACHE.resolve(profile + "-" + version);
    Path resolvedFrom = CACHE.resolve(folder.getFileName() + ".xml");
    try {
      if (Files.notExists(resolvedFrom) || Files.mismatch(pom, resolvedFrom) != -1) {
        Folders.delete(folder);
        Files.createDirectories(folder);
        maven(
            CACHE.resolve(folder.getFileName() + ".log"),
            "-f",
            pom.toString(),
            "-P" + profile,
            "-Dpart.version=" + version,
            "-DoutputDirectory=" + folder,
            "dependency:copy-dependencies");
        Files.write(resolvedFrom, Files.readAllBytes(pom));
      }
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void maven(Path log, String... arguments) {
    String script = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
    String home = System.getProperty("maven.home");
    List<String> command = new ArrayList<>();
    command.add(home == null ? script : Path.of(home, "bin", script).toString());
    command.addAll(List.of("-B", "-q"));
    String repository = System.getProperty("maven.repo.local");
    if (repository != null) {
      command.add("-Dmaven.repo.local=" + repository);
    }
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder
        .environment()
        .merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (given, ours) -> given + " " + ours);
    ChildProcess.start(builder, log).awaitSuccess();
  }
}
