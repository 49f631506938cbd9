package io.rowsmith.workbench.config;

import io.rowsmith.document.TextFile;
import io.rowsmith.error.ConfigFault;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the files that the user names on the command line. */
public final class UserFiles {
  private UserFiles() {}

  /** Parses a whole UTF-8 file. Any fault is a {@link ConfigFault} that names the file. */
  public static <T> T parse(Path file, Function<String, T> parser) {
    if (!Files.exists(file)) {
      throw new ConfigFault("there is no file " + file);
    }
    return TextFile.parse(file, parser);
  }

  public static Map<String, String> properties(String text) {
    Map<String, String> ordered = new LinkedHashMap<>();
    Properties reader =
        new Properties() {
          @Override
          public synchronized @Nullable Object put(Object name, Object value) {
            return ordered.put(name.toString(), value.toString());
          }
        };
    try {
      reader.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException malformed) {
      throw new ConfigFault(
          "a \\u escape is malformed. In a properties file, write a backslash twice");
    }
    return ordered;
  }

  /** The wanted files in or below a folder, in the order of their paths. */
  public static List<Path> below(Path folder, Predicate<Path> wanted) {
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(Files::isRegularFile).filter(wanted).sorted().toList();
    } catch (IOException | UncheckedIOException unreadable) {
      throw unsearchable(folder, unreadable);
    }
  }

  /** The fault for a folder that could not be walked to its end. */
  public static ConfigFault unsearchable(Path folder, Exception error) {
    Throwable cause = error instanceof UncheckedIOException lazy ? lazy.getCause() : error;
    return new ConfigFault(
        folder
            + " cannot be searched, because "
            + (cause instanceof FileSystemException place ? place.getFile() : "a folder in it")
            + (cause instanceof FileSystemLoopException
                ? " links to a folder above it"
                : " cannot be read")
            + ". Name the files themselves");
  }
}
