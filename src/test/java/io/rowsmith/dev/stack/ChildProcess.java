package io.rowsmith.dev.stack;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A process whose output goes to a file, and which ends no later than this JVM. */
public final class ChildProcess {
  /** Gives up peak speed for a quick start on a small machine. */
  static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms256m");

  private static final int LINES_IN_A_FAILURE = 40;

  private final Process process;
  private final Path log;

  private ChildProcess(Process process, Path log) {
    this.process = process;
    this.log = log;
  }

  static ChildProcess start(ProcessBuilder builder, Path log) {
    builder.redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile()));
    return Cleanup.atExit(() -> new ChildProcess(builder.start(), log), ChildProcess::kill);
  }

  /** Runs a main class of Kafka's. The arguments are JVM options, then the class, then its own. */
  static ChildProcess java(
      Path javaHome, Path jars, List<String> arguments, Map<String, String> environment, Path log) {
    List<String> command = new ArrayList<>();
    command.add(javaHome.resolve("bin/java").toString());
    command.addAll(List.of("-cp", jars + File.separator + "*", "-Xmx1g", "-XX:-UsePerfData"));
    command.add("-Djava.io.tmpdir=" + log.getParent());
    command.add("-Dlog4j.configuration=" + Jars.SOURCES.resolve("log4j.properties").toUri());
    command.add("-Dlog4j2.configurationFile=" + Jars.SOURCES.resolve("log4j2.properties").toUri());
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).directory(log.getParent().toFile());
    builder.environment().putAll(environment);
    return start(builder, log);
  }

  /** Runs a main class of the tests' own in a new JVM, to success, and returns what it printed. */
  public static String runMain(
      Class<?> main, List<String> jvmOptions, List<String> arguments, Path log) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(arguments);
    ChildProcess child = start(new ProcessBuilder(command), log);
    child.awaitSuccess();
    return child.log();
  }

  void awaitSuccess() {
    if (process.onExit().join().exitValue() != 0) {
      throw failure();
    }
  }

  /** Waits until the process answers, and fails with the end of its log if it exits first. */
  void awaitReady(Callable<Boolean> answers) {
    Wait.until(log.getFileName() + " to start", () -> !process.isAlive() || answers.call());
    if (!process.isAlive()) {
      throw failure();
    }
  }

  /** Asks the process to shut down, as SIGTERM does, and waits for it. */
  void stop() {
    process.destroy();
    process.onExit().join();
  }

  /** Ends the process with no chance to tidy up, as SIGKILL does, and waits for it. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** What the process and its living children have used so far. */
  Duration cpuTime() {
    return Stream.concat(Stream.of(process.toHandle()), process.children())
        .flatMap(one -> one.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  String log() {
    try {
      return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private IllegalStateException failure() {
    List<String> lines = log().lines().toList();
    List<String> last = lines.subList(Math.max(0, lines.size() - LINES_IN_A_FAILURE), lines.size());
    return new IllegalStateException(
        "Exit status "
            + process.exitValue()
            + "; "
            + log.getFileName()
            + " ends:\n"
            + String.join("\n", last));
  }
}
