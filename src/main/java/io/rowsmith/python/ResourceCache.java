package io.rowsmith.python;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a folder where GraalPy can unpack Python's standard library. Its own choice is under the
 * home folder, which in a container is often missing or read-only.
 */
final class ResourceCache {
  private static final String PROPERTY = "polyglot.engine.userResourceCache";

  private static @Nullable Path temporary;

  private ResourceCache() {}

  /** The flag that tells a Python process where. The worker's own flag wins. */
  static synchronized String flag() throws IOException {
    for (String property : List.of("polyglot.engine.resourcePath", PROPERTY)) {
      if (System.getProperty(property) != null) {
        return "-D" + property + "=" + System.getProperty(property);
      }
    }
    File home = new File(System.getProperty("user.home", ""));
    File cache = new File(home, ".cache/org.graalvm.polyglot");
    boolean usable =
        home.isAbsolute()
            && home.isDirectory()
            && (cache.isDirectory() || cache.mkdirs())
            && cache.canWrite();
    return "-D" + PROPERTY + "=" + (usable ? cache : temporaryFolder());
  }

  /** A new one, since under a name that can be guessed another user could put code in it. */
  private static Path temporaryFolder() throws IOException {
    if (temporary == null || !Files.isDirectory(temporary)) {
      try {
        Path folder = Files.createTempDirectory("rowsmith-python-");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(folder)));
        temporary = folder;
      } catch (IOException | IllegalStateException unwritable) {
        throw new IOException(
            "it has nowhere to unpack its library, because neither the home folder nor java.io.tmpdir can be written. Start the worker with -D"
                + PROPERTY
                + "=FOLDER",
            unwritable);
      }
    }
    return temporary;
  }

  private static void delete(Path folder) {
    try (Stream<Path> paths = Files.walk(folder)) {
      paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException expected) {
      // What is left is the system's to clear, like any temporary file.
    }
  }
}
