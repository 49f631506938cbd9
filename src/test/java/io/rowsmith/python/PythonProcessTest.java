package io.rowsmith.python;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.CapturedLog;
import io.rowsmith.dev.stack.Wait;
import io.rowsmith.error.DataFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class PythonProcessTest {
  private static final ScriptBudget PATIENT = new ScriptBudget(Duration.ofMinutes(10), 80);
  private static final Script SLEEP =
      new Script(
          "import time\nprint('asleep')\ntime.sleep(record_value['seconds'])\nretvalue = 'awake'",
          null,
          Map.of(),
          false,
          1);

  private static ProcessHandle process() {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains("-Xmx80m"))
        .findAny()
        .orElseThrow();
  }

  /** One test, because each start takes seconds. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void isSealedOffAndItsDeathCostsOnlyTheRowThatItWasRunning()
      throws IOException, TimeoutException {
    try (Interpreter python = new Interpreter()) {
      assertThat(python.run(SLEEP, Map.of("seconds", 0), PATIENT)).isEqualTo("awake");
      assertHasNoEnvironmentAndNoPort(process());

      ProcessHandle idle = process();
      idle.destroyForcibly();
      idle.onExit().join();
      assertThat(python.run(SLEEP, Map.of("seconds", 0), PATIENT)).isEqualTo("awake");

      try (CapturedLog log = new CapturedLog()) {
        CompletableFuture<Void> killing =
            CompletableFuture.runAsync(
                () -> {
                  Wait.until("the script to sleep", () -> log.lines().contains("DEBUG asleep"));
                  process().destroyForcibly();
                });
        assertThatThrownBy(() -> python.run(SLEEP, Map.of("seconds", 300), PATIENT))
            .isInstanceOf(DataFault.class)
            .hasMessageContaining("was killed by signal 9");
        killing.join();
      }
    }
  }

  private static void assertHasNoEnvironmentAndNoPort(ProcessHandle process) throws IOException {
    Path folder = Path.of("/proc", String.valueOf(process.pid()));
    assertThat(Files.readAllBytes(folder.resolve("environ"))).isEmpty();
    Set<String> open = new HashSet<>();
    try (Stream<Path> descriptors = Files.list(folder.resolve("fd"))) {
      for (Path descriptor : descriptors.toList()) {
        open.add(Files.readSymbolicLink(descriptor).toString());
      }
    }
    for (String protocol : List.of("tcp", "tcp6", "udp", "udp6")) {
      Path sockets = folder.resolve("net").resolve(protocol);
      if (Files.exists(sockets)) {
        assertThat(Files.readAllLines(sockets))
            .noneMatch(line -> open.contains("socket:[" + line.strip().split(" +", -1)[9] + "]"));
      }
    }
  }

  private static String whyItCannotStart(ProcessBuilder command) {
    try (PythonProcess started = PythonProcess.start(command, 8)) {
      return "it started: " + started.isAlive();
    } catch (PythonProcess.Unavailable unavailable) {
      return unavailable.describe();
    }
  }

  @Test
  void aProcessThatCannotStartSaysWhy() throws PythonProcess.Unavailable {
    ProcessBuilder noJava = JavaCommand.of(64);
    noJava.command().set(0, "no-such-java");
    assertThat(whyItCannotStart(noJava)).contains("no-such-java", "able to run its own Java");

    ProcessBuilder noJars = JavaCommand.of(64);
    noJars.command().set(noJars.command().indexOf("-cp") + 1, "no-such.jar");
    assertThat(whyItCannotStart(noJars)).contains("Could not find or load main class");

    assertThat(whyItCannotStart(JavaCommand.of(1))).contains("could not start", "heap");
  }
}
