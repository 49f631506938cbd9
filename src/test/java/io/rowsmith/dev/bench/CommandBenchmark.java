package io.rowsmith.dev.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;

/** Times whole runs of the installed command, from the launcher's start to Java's exit. */
final class CommandBenchmark {
  private static final int RUNS = 3;

  /** The shell's {@code times} ends with the user and system time of its children. */
  private static final String TIMED = "target/cli/bin/rowsmith \"$@\" >/dev/null 2>&1 && times";

  private CommandBenchmark() {}

  static void run() throws IOException, InterruptedException {
    Path folder = Files.createDirectories(Benchmarks.FOLDER);
    String rules = Files.writeString(folder.resolve("rules.yaml"), Workloads.SIX_STEPS).toString();
    String few = write(Rows.plain(1, 20), 10, folder.resolve("few.jsonl"));
    String many = write(Rows.plain(1, 20), 50_000, folder.resolve("many.jsonl"));
    System.out.printf("%n| Command | Seconds | CPU, seconds |%n|---|--:|--:|%n");
    measure("`check`", folder, "check", rules);
    measure("`preview` of 10 rows", folder, "preview", rules, few);
    measure(
        "`preview` of 50,000 rows, as JSON lines",
        folder,
        "preview",
        rules,
        many,
        "--output=jsonl");
  }

  /** Writes records in turn as Kafka's converter would, and returns the file's name. */
  static String write(SourceRecord[] records, int count, Path file) throws IOException {
    try (JsonConverter converter = new JsonConverter();
        BufferedWriter out = Files.newBufferedWriter(file)) {
      converter.configure(Map.of(), false);
      for (int i = 0; i < count; i++) {
        SourceRecord record = records[i % records.length];
        String value =
            new String(converter.fromConnectData("", record.valueSchema(), record.value()), UTF_8);
        String key =
            record.key() == null
                ? "null"
                : new String(
                    converter.fromConnectData("", record.keySchema(), record.key()), UTF_8);
        out.write(
            "{\"topic\":\"" + record.topic() + "\",\"key\":" + key + ",\"value\":" + value + "}\n");
      }
    }
    return file.toString();
  }

  private static void measure(String name, Path folder, String... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder shell =
        new ProcessBuilder(
            Stream.concat(Stream.of("sh", "-c", TIMED, "sh"), Stream.of(arguments)).toList());
    shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
    shell.environment().put("XDG_CACHE_HOME", folder.toString());
    double[] seconds = new double[RUNS];
    double[] cpu = new double[RUNS];
    // The very first run makes the class archive, and the median leaves it out.
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      Process process = shell.start();
      String[] times =
          new String(process.getInputStream().readAllBytes(), UTF_8)
              .replace(',', '.')
              .split("[ms\\s]+");
      if (process.waitFor() != 0) {
        throw new AssertionError(name + " failed");
      }
      seconds[run] = (System.nanoTime() - start) / 1e9;
      for (int i = 4; i < 8; i += 2) {
        cpu[run] += 60 * Double.parseDouble(times[i]) + Double.parseDouble(times[i + 1]);
      }
    }
    Arrays.sort(seconds);
    Arrays.sort(cpu);
    System.out.printf(
        Locale.ROOT, "| %s | %.2f | %.2f |%n", name, seconds[RUNS / 2], cpu[RUNS / 2]);
  }
}
