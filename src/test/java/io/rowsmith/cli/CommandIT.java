package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import io.rowsmith.worker.Archive;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandIT {
  @TempDir Path folder;

  @Test
  void runsFromItsZipThroughALinkInAFolderWithSpaces() throws IOException {
    String version = System.getProperty("project.version");
    Path launcher = Archive.COMMAND.unzipInto(folder.resolve("my tools")).resolve("bin/rowsmith");
    // Java restores no modes.
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    Path link = Files.createSymbolicLink(folder.resolve("rowsmith"), folder.relativize(launcher));

    assertThat(new Rowsmith(folder).launcher(link).launch("--version").exits(0).out())
        .isEqualTo("rowsmith " + version + "\n");
  }

  @Test
  void staysOutOfThePlugin() throws IOException {
    try (Stream<Path> jars = Files.list(Path.of("target/plugin/rowsmith"));
        ZipFile own =
            new ZipFile(
                "target/plugin/rowsmith/rowsmith-"
                    + System.getProperty("project.version")
                    + ".jar")) {
      assertThat(jars.map(jar -> jar.getFileName().toString()))
          .isNotEmpty()
          .noneMatch(name -> name.matches(".*(picocli|kafka|slf4j).*"));
      assertThat(own.stream().map(ZipEntry::getName))
          .isNotEmpty()
          .noneMatch(name -> name.matches("(picocli|org/apache/kafka|io/rowsmith/cli)/.*"));
    }
  }

  /** A file in the cache's place stops root too, which a mode would not. */
  @Test
  void runsPythonWhereTheHomeFolderCannotBeWrittenAndLeavesNothingBehind() throws IOException {
    Path temporary = Files.createDirectory(folder.resolve("temporary"));
    Run run =
        new Rowsmith(folder)
            .file(".cache", "")
            .file(
                "p.yaml",
                "tables: {'*': {steps: [{type: RunPython, target: a, script: 'import json; retvalue = json.dumps(1)'}]}}")
            .variable(
                "JAVA_OPTS",
                "%s -Duser.home=%s -Djava.io.tmpdir=%s"
                    .formatted(Rowsmith.JAVA_OPTIONS, folder, temporary))
            .input("{}")
            .launch("preview", "p.yaml", "-", "-o", "jsonl")
            .exits(0);

    assertThat(run.out()).isEqualTo("{\"a\":\"1\"}\n");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void usesColorOnlyOnATerminalAndLetsNoRecordSteerIt() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file("rules.yaml", PreviewTest.RULES)
            .variable("JAVA_OPTS", Rowsmith.JAVA_OPTIONS + " -Drowsmith.stdout.terminal=true")
            .input("{\"id\":1,\"status\":\"paid\",\"card\":\"0\",\"\\u001b[2J\":1}\n");

    assertThat(rowsmith.launch("preview", "rules.yaml", "-", "--topic", "public.orders").out())
        .contains("\033[31m  - card: \"0\"\033[0m", "\\u001B[2J")
        .doesNotContain("\033[2J");
    assertThat(
            rowsmith
                .variable("NO_COLOR", "1")
                .launch("preview", "rules.yaml", "-", "--topic", "public.orders")
                .out())
        .doesNotContain("\033");
  }

  @Test
  void streamsAMillionLinesThroughASmallHeapWithoutPython() throws IOException {
    try (Writer rows = Files.newBufferedWriter(folder.resolve("in.jsonl"))) {
      for (int id = 0; id < 1_000_000; id++) {
        rows.write(
            "{\"id\":"
                + id
                + ",\"status\":\""
                + (id % 4 == 0 ? "test" : "paid")
                + "\",\"card\":\""
                + id
                + "\"}\n");
      }
    }
    Process process =
        new Rowsmith(folder)
            .file("rules.yaml", PreviewTest.RULES)
            .variable("JAVA_OPTS", "-Xmx256m -Xlog:class+load:file=classes.log")
            .process(
                "preview",
                "rules.yaml",
                "in.jsonl",
                "--output",
                "jsonl",
                "--topic",
                "public.orders")
            .redirectOutput(folder.resolve("out.jsonl").toFile())
            .redirectError(folder.resolve("err.txt").toFile())
            .start();

    assertThat(Rowsmith.await(process)).isZero();
    assertThat(folder.resolve("err.txt"))
        .content()
        .contains("1,000,000 records: 750,000 kept, 250,000 dropped");
    try (Stream<String> lines = Files.lines(folder.resolve("out.jsonl"))) {
      assertThat(lines.skip(749_999)).containsExactly("{\"order_id\":999999,\"status\":\"paid\"}");
    }
    assertThat(folder.resolve("classes.log"))
        .content()
        .contains("io.rowsmith.cli.Main")
        .doesNotContain("org.graalvm.polyglot.Engine");
  }

  @Test
  void startsFromAClassArchiveAndDoesWithoutOne() throws IOException {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .variable("XDG_CACHE_HOME", folder.resolve("my cache").toString())
            .variable("JAVA_OPTS", "-Xlog:class+load:file=classes.log");
    Run expected = new Run(0, "2\n", "");

    assertThat(rowsmith.launch("eval", "1 + 1")).isEqualTo(expected);
    assertThat(folder.resolve("classes.log"))
        .content()
        .contains("io.rowsmith.cli.Main source: shared objects file");

    try (Stream<Path> cached = Files.list(folder.resolve("my cache/rowsmith"))) {
      List<Path> archives = cached.toList();
      assertThat(archives).hasSize(1);
      Files.delete(archives.get(0));
      Files.writeString(archives.get(0), "damaged".repeat(1000));
    }
    assertThat(rowsmith.launch("eval", "1 + 1")).isEqualTo(expected);

    rowsmith.file("plain", "").variable("XDG_CACHE_HOME", folder.resolve("plain").toString());
    assertThat(rowsmith.launch("eval", "1 + 1")).isEqualTo(expected);
  }
}
