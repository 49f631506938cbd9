package io.rowsmith.worker;

import io.rowsmith.dev.stack.Folders;
import java.nio.file.Path;

/** The archives that {@code mvn package} builds. */
public enum Archive {
  FULL("rowsmith-transforms-%s"),
  SLIM("rowsmith-transforms-%s-slim"),
  COMMAND("rowsmith-cli-%s");

  static final String VERSION = System.getProperty("project.version");

  private final String pattern;

  Archive(String pattern) {
    this.pattern = pattern;
  }

  Path file() {
    return Path.of("target", folderName() + ".zip");
  }

  /** Unzips the archive as a user would, and returns the one folder that it holds. */
  public Path unzipInto(Path folder) {
    return Folders.unzip(file(), folder).resolve(folderName());
  }

  private String folderName() {
    return pattern.formatted(VERSION);
  }
}
