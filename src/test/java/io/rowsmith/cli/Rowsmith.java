package io.rowsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rowsmith.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs the command on files in a folder of the test's own, either in this process or through its
 * launcher.
 */
final class Rowsmith {
  static final Path LAUNCHER = Path.of("target/cli/bin/rowsmith").toAbsolutePath();
  static final Path EXAMPLES = Path.of("config-examples").toAbsolutePath();

  /** No result may depend on the zone, locale or charset, so the command gets odd ones. */
  static final String JAVA_OPTIONS =
      "-XX:TieredStopAtLevel=1 -Duser.timezone=Pacific/Chatham -Duser.language=tr -Dfile.encoding=ISO-8859-1";

  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private Path launcher = LAUNCHER;
  private String input = "";

  /** What a run left behind. */
  record Run(int status, String out, String err) {
    Run exits(int expected) {
      assertThat(status).as("the exit status after:%n%s%n%s", out, err).isEqualTo(expected);
      assertThat(err).doesNotContain("\tat ", "unexpected java.");
      return this;
    }

    List<JsonNode> jsonLines() {
      return out.lines().map(Rowsmith::json).toList();
    }
  }

  Rowsmith(Path folder) {
    this.folder = folder;
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("JAVA_OPTS", JAVA_OPTIONS);
    environment.put("XDG_CACHE_HOME", Path.of("target/cache").toAbsolutePath().toString());
    environment.put("LC_ALL", "C");
    environment.put("TERM", "xterm");
  }

  static JsonNode json(String text) {
    try {
      return new ObjectMapper().readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Rowsmith file(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Rowsmith variable(String name, String value) {
    environment.put(name, value);
    return this;
  }

  Rowsmith input(String text) {
    input = text;
    return this;
  }

  Rowsmith launcher(Path other) {
    launcher = other;
    return this;
  }

  ProcessBuilder process(String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments)).toList())
            .directory(folder.toFile());
    builder
        .environment()
        .keySet()
        .removeAll(
            List.of(
                "NO_COLOR",
                "ROWSMITH_SECRET",
                "ROWSMITH_KEYSET",
                "HASH_SECRET",
                "JAVA_TOOL_OPTIONS",
                "JDK_JAVA_OPTIONS"));
    builder.environment().putAll(environment);
    return builder;
  }

  /**
   * Runs it in this process, which cannot change its working folder. So arguments that name a file
   * of the folder get its whole path, and the output is given without it.
   */
  Run run(String... arguments) {
    String[] resolved = arguments.clone();
    for (int i = 1; i < resolved.length; i++) {
      if (resolved[i].matches("[\\w./-]+") && Files.exists(folder.resolve(resolved[i]))) {
        resolved[i] = folder.resolve(resolved[i]).toString();
      }
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(
            new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, environment),
            resolved);
    return new Run(
        status,
        out.toString(UTF_8).replace(folder + "/", ""),
        err.toString(UTF_8).replace(folder + "/", ""));
  }

  /** Runs the packaged command as a process. */
  Run launch(String... arguments) {
    file(".in", input);
    try {
      Process process =
          process(arguments)
              .redirectInput(folder.resolve(".in").toFile())
              .redirectOutput(folder.resolve(".out").toFile())
              .redirectError(folder.resolve(".err").toFile())
              .start();
      return new Run(
          await(process),
          Files.readString(folder.resolve(".out")),
          Files.readString(folder.resolve(".err")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs it as if behind a {@code head} that has already left. */
  Run runUnread(String... arguments) throws IOException {
    Process process = process(arguments).redirectError(folder.resolve(".err").toFile()).start();
    process.getInputStream().close();
    return new Run(await(process), "", Files.readString(folder.resolve(".err")));
  }

  static int await(Process process) {
    try {
      return process.onExit().orTimeout(5, TimeUnit.MINUTES).join().exitValue();
    } finally {
      process.destroyForcibly();
    }
  }
}
