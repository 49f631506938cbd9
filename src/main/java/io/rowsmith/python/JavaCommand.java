package io.rowsmith.python;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How a Python process is started: with the worker's own Java, and the plugin's jars. */
final class JavaCommand {
  private static final List<String> FLAGS =
      List.of(
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:+UnlockDiagnosticVMOptions",
          // One thread runs scripts, and an idle process should be small and do nothing.
          "-XX:+UseSerialGC",
          "-Xms32m",
          "-XX:+ExitOnOutOfMemoryError",
          // Without these, one long loop in compiled code could hold up the watchdog.
          "-XX:+UseCountedLoopSafepoints",
          "-XX:LoopStripMiningIter=1000",
          // The classes are the plugin's own, and verifying them is much of the time to start.
          "-XX:-BytecodeVerificationRemote",
          // GraalPy's interpreter reaches its state through final fields. This is a tenth of its
          // time.
          "-XX:+UnlockExperimentalVMOptions",
          "-XX:+TrustFinalNonStaticFields",
          // A core dump or a crash report would put rows on disk.
          "-XX:-CreateCoredumpOnCrash",
          "-XX:+SuppressFatalErrorMessage",
          "-XX:-UsePerfData",
          "-XX:+DisableAttachMechanism",
          // Standard output carries messages, and nothing else.
          "-XX:+DisplayVMOutputToStderr",
          "-XX:-PrintWarnings",
          "-Xlog:disable",
          "-Xrs",
          "--enable-native-access=ALL-UNNAMED",
          "-Dsun.misc.unsafe.memory.access=allow",
          // The library that it warns of serves only native access and the compiler.
          "-Dpolyglotimpl.AttachLibraryFailureAction=ignore",
          "-Duser.timezone=UTC",
          "-Duser.language=en",
          "-Duser.country=US",
          "-Dfile.encoding=UTF-8");

  private JavaCommand() {}

  static ProcessBuilder of(int memoryMb) throws PythonProcess.Unavailable {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(FLAGS);
    command.add("-Xmx" + memoryMb + "m");
    try {
      command.add(ResourceCache.flag());
      command.addAll(List.of("-cp", classPath(), "io.rowsmith.python.Child"));
    } catch (IOException unusable) {
      throw new PythonProcess.Unavailable(String.valueOf(unusable.getMessage()));
    }
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().clear();
    if (!US_ASCII.newEncoder().canEncode(String.join("", command))) {
      // With no locale, Java would garble the names of these files.
      builder.environment().put("LC_ALL", "C.UTF-8");
    }
    return builder;
  }

  /** A worker gives each plugin a loader of its jars. The command has them on its class path. */
  private static String classPath() throws IOException {
    if (!(JavaCommand.class.getClassLoader() instanceof URLClassLoader plugin)) {
      return System.getProperty("java.class.path");
    }
    List<String> files = new ArrayList<>();
    for (URL url : plugin.getURLs()) {
      try {
        files.add(new File(url.toURI()).getPath());
      } catch (URISyntaxException | IllegalArgumentException notAFile) {
        throw new IOException(
            "the plugin's jar " + url + " is not a file. Unpack the plugin into a folder",
            notAFile);
      }
    }
    return String.join(File.pathSeparator, files);
  }
}
