package io.rowsmith.dev.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the groups that the first argument lists, or all, and prints their tables as Markdown. Each
 * group has a JVM of its own. A second argument picks the rows whose name holds it.
 */
public final class Benchmarks {
  private interface Group {
    void run(String filter) throws Exception;
  }

  private static final Map<String, Group> GROUPS = new LinkedHashMap<>();
  static final Path FOLDER = Path.of("target/bench").toAbsolutePath();
  private static final String ALONE = "bench.alone";

  static {
    GROUPS.put("chain", PeerBenchmark::runChains);
    GROUPS.put("single", PeerBenchmark::runSingles);
    GROUPS.put("converter", PeerBenchmark::runConverters);
    GROUPS.put("transforms", filter -> JobBenchmark.run(TransformJobs.all(), filter));
    GROUPS.put("delivery", filter -> JobBenchmark.run(DeliveryJobs.all(), filter));
    GROUPS.put("functions", filter -> JobBenchmark.run(FunctionJobs.all(), filter));
    GROUPS.put("scale", ScaleBenchmark::run);
    GROUPS.put("command", filter -> CommandBenchmark.run());
    GROUPS.put("python", PythonBenchmark::run);
    GROUPS.put("footprint", filter -> PythonFootprint.run());
    GROUPS.put("snapshot", SnapshotBenchmark::run);
  }

  private Benchmarks() {}

  public static void main(String[] arguments) throws Exception {
    List<String> names =
        List.copyOf(arguments.length == 0 ? GROUPS.keySet() : List.of(arguments[0].split(",")));
    if (!GROUPS.keySet().containsAll(names)) {
      throw new IllegalArgumentException("The groups are " + GROUPS.keySet());
    }
    String filter = arguments.length > 1 ? arguments[1] : "";
    if (Boolean.getBoolean(ALONE)) {
      GROUPS.get(names.get(0)).run(filter);
      System.exit(0);
    }
    int status = 0;
    for (String name : names) {
      long start = System.nanoTime();
      System.out.printf("%n## %s%n", name);
      status |= fork(name, filter);
      System.out.printf("%n(%d s)%n", Duration.ofNanos(System.nanoTime() - start).toSeconds());
    }
    System.exit(status);
  }

  private static int fork(String group, String filter) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-D" + ALONE + "=true"));
    command.add("-Djava.util.logging.config.file=src/test/resources/logging.properties");
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(Benchmarks.class.getName(), group, filter));
    return new ProcessBuilder(command).inheritIO().start().waitFor();
  }
}
