package io.rowsmith.transforms;

import static io.rowsmith.transforms.Scripts.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.CapturedLog;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunPythonGuardsTest {
  /** Steps over the check on imports, to show that containment does not rest on it. */
  private static final String UNCHECKED =
      """
      import json
      load = json.loads.__globals__['codecs'].sys.modules['_frozen_importlib'].__import__
      """;

  private static RunPython<SourceRecord> python;

  @BeforeAll
  static void start() {
    python =
        Scripts.transform(
            Scripts.RUN_THE_ROWS_CODE,
            "timeout.ms",
            "700",
            "memory.mb",
            "96",
            "error.values",
            "true");
  }

  @AfterAll
  static void stop() {
    python.close();
  }

  @AfterEach
  void theNextRecordRunsNormally() {
    assertThat(run(python, "import re\nretvalue = re.sub('a', 'o', 'ak')")).isEqualTo("ok");
  }

  private static void assertFails(String code, String words) {
    assertThatThrownBy(() -> run(python, code))
        .isInstanceOf(DataException.class)
        .hasMessageContaining(words);
  }

  private static String literal(Path path) {
    return "r'" + path + "'";
  }

  @Test
  void cannotReadWriteListOrDeleteFiles(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("existing"), "text");
    assertFails("retvalue = open(" + literal(file) + ").read()", "raised PermissionError");
    assertFails("open(" + literal(folder.resolve("new")) + ", 'w')", "raised PermissionError");
    assertFails(
        UNCHECKED + "load('os').listdir(" + literal(folder) + ")", "raised PermissionError");
    assertFails(UNCHECKED + "load('os').remove(" + literal(file) + ")", "which it may not");
    assertThat(folder.toFile().list()).containsExactly("existing");
  }

  @Test
  void cannotConnect() throws IOException {
    try (ServerSocketChannel listener = ServerSocketChannel.open()) {
      InetAddress loopback = InetAddress.getByName("127.0.0.1");
      listener.bind(new InetSocketAddress(loopback, 0)).configureBlocking(false);
      String address = "('127.0.0.1', " + listener.socket().getLocalPort() + ")";
      assertFails(
          UNCHECKED + "load('_socket').socket().connect(" + address + ")", "socket was excluded");
      assertThat(listener.accept()).isNull();
    }
  }

  @Test
  void cannotStartProcesses(@TempDir Path folder) {
    String file = literal(folder.resolve("new"));
    assertFails(
        UNCHECKED + "load('subprocess').run(['touch', " + file + "])", "raised PermissionError");
    assertFails(UNCHECKED + "load('os').system('touch ' + " + file + ")", "which it may not");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void cannotStartThreads() {
    assertFails(UNCHECKED + "load('_thread').start_new_thread(int, ())", "which it may not");
  }

  @Test
  void seesNoEnvironment() {
    assertThat(System.getenv()).isNotEmpty();
    Map<?, ?> seen = (Map<?, ?>) run(python, UNCHECKED + "retvalue = dict(load('os').environ)");
    assertThat(System.getenv().keySet()).noneMatch(seen::containsKey);
  }

  @Test
  void cannotReachJavaOrNativeCode() {
    assertFails(UNCHECKED + "load('java').type('java.lang.String')", "java.lang.String");
    assertFails(
        UNCHECKED + "load('polyglot').eval(language='python', string='1')", "polyglot access");
    assertFails(UNCHECKED + "load('ctypes')", "No module named '_ctypes'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "import os",
        "from sys import exit",
        "import json.tool",
        "from . import x",
        "__import__('subprocess')",
        "__import__('java', fromlist=['type'])",
        "eval('__import__(\"socket\")', {})",
        "exec('import threading', {})"
      })
  void importsNothingElse(String code) {
    assertFails(code, "raised ImportError");
  }

  @Test
  void modulesHideWhatTheyImportAndKeepNoVariables() {
    assertFails("import random\nrandom._os", "raised AttributeError");
    assertFails("import json\njson.codecs", "raised AttributeError");
    assertFails("import json\njson.seen = 1", "cannot change a module");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while True: pass",
        "import time\ntime.sleep(600)",
        "import time\nwhile True: time.sleep(0.001)",
        "import re\nre.match(r'(a+)+\\1$', 'a' * 60 + 'b')",
        "while True:\n try:\n  while True: pass\n except BaseException: pass",
        "try:\n while True: pass\nfinally:\n while True: pass"
      })
  void stopsAScriptThatRunsOn(String code) {
    assertFails(code, "timeout of 700 ms");
  }

  @Test
  void endsTheProcessOfAScriptThatCannotBeInterrupted() {
    run(python, "pass");
    ProcessHandle process = Scripts.newestProcess();
    assertFails("sum(range(10 ** 14))", "timeout of 700 ms");
    assertThat(process.isAlive()).isFalse();
  }

  @Test
  void aScriptThatFillsItsMemoryCannotCatchThat() {
    assertFails(
        "kept = []\ntry:\n while True: kept.append(bytearray(10 ** 7))\nexcept MemoryError: pass",
        "ran out of its 96 MB of memory. Have it build less, or raise memory.mb");
  }

  @Test
  void allowsCPythonsDepthOfRecursionButNotEndlessRecursion() {
    String count = "def count(n): return n and 1 + count(n - 1)\nretvalue = count(";
    assertThat(run(python, count + "990)")).isEqualTo(990L);
    assertFails(count + "-1)", "raised RecursionError");
  }

  @Test
  void cannotExit() {
    assertFails("raise SystemExit(1)", "raised SystemExit");
    assertFails(UNCHECKED + "load('sys').exit(1)", "raised SystemExit");
    assertFails("raise KeyboardInterrupt", "raised KeyboardInterrupt");
  }

  @Test
  void readsNoInput() {
    assertFails("input()", "raised EOFError");
  }

  @Test
  void printsToTheLogAtDebugLevel() {
    try (CapturedLog log = new CapturedLog()) {
      run(python, "print('h\u00e9 {}', 1)\nprint('two')\nimport re\nre.compile('[[a]')");
      assertThat(log.lines()).containsSequence("DEBUG h\u00e9 {} 1", "DEBUG two");
      assertThat(log.lines()).noneMatch(line -> line.contains("FutureWarning"));
    }
  }

  @Test
  void keepsTheCallersInterrupt() {
    Thread.currentThread().interrupt();
    Object result = run(python, "import time\ntime.sleep(0.02)\nretvalue = 1");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(result).isEqualTo(1L);
  }
}
