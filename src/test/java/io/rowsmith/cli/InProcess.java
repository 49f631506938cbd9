package io.rowsmith.cli;

import java.nio.file.Path;

/** Lets the benchmarks run a command, which must succeed, without starting a JVM. */
public final class InProcess {
  private InProcess() {}

  public static void run(Path folder, String... arguments) {
    Rowsmith.Run run = new Rowsmith(folder).run(arguments);
    if (run.status() != 0) {
      throw new AssertionError(run.err());
    }
  }
}
