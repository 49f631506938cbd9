package io.rowsmith.workbench.edit.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.document.ReadableFiles;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.text.Hasher;
import io.rowsmith.workbench.config.UserFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A text file that is replaced in one step, and only if it still is what the caller last saw. */
public final class SavedFile {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Path path;

  /** The file has another revision than the one that was to be replaced. */
  public static final class ChangedOnDisk extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ChangedOnDisk(Path path) {
      super(
          path.getFileName()
              + " has changed on disk since it was read. Reload it, or overwrite it");
    }
  }

  /**
   * What the disk holds.
   *
   * @param text without a byte order mark; null if there is no file
   * @param revision differs for any other bytes; empty if there is no file
   */
  public record OnDisk(@Nullable String text, String revision) {}

  public SavedFile(Path path) {
    this.path = path;
  }

  public Path path() {
    return path;
  }

  /** The revision is taken first, so a change in between shows as a conflict and is not lost. */
  public OnDisk read() {
    byte[] bytes = bytes();
    return bytes == null
        ? new OnDisk(null, "")
        : new OnDisk(
            ReadableFiles.guardedBy(own -> {}, () -> UserFiles.parse(path, text -> text)),
            revision(bytes));
  }

  public String revision() {
    return revision(bytes());
  }

  private byte @Nullable [] bytes() {
    try {
      return Files.readAllBytes(path);
    } catch (NoSuchFileException absent) {
      return null;
    } catch (IOException unreadable) {
      throw new ConfigFault(path + " cannot be read. Check that it is a file, and its permissions");
    }
  }

  private static String revision(byte @Nullable [] bytes) {
    return bytes == null ? "" : new Hasher("SHA-256", null).hex(bytes);
  }

  /**
   * Keeps the file's byte order mark, its permissions and any link to it.
   *
   * @param expected the revision to replace
   * @return the new revision
   */
  public String save(String text, String expected) {
    if (text.indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(text)) {
      throw new ConfigFault("the text holds a character that a UTF-8 file cannot. Remove it");
    }
    byte[] old = bytes();
    boolean marked = old != null && new String(old, UTF_8).startsWith(BYTE_ORDER_MARK);
    byte[] bytes = (marked ? BYTE_ORDER_MARK + text : text).getBytes(UTF_8);
    if (!Arrays.equals(old, bytes)) {
      try {
        replace(target(), bytes, expected);
      } catch (IOException failed) {
        throw new ConfigFault(
            path
                + " cannot be written ("
                + failed.getClass().getSimpleName()
                + "), and is as it was. Check that its folder exists, its permissions and the free space");
      }
    }
    return revision(bytes);
  }

  /** Where any links lead, whether or not a file is there yet. A loop has failed to be read. */
  private Path target() throws IOException {
    Path target = path;
    while (Files.isSymbolicLink(target)) {
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  private void replace(Path target, byte[] bytes, String expected) throws IOException {
    Path next = target.resolveSibling(".rowsmith-" + UUID.randomUUID() + ".tmp");
    try {
      if (Files.exists(target)) {
        Files.copy(target, next, StandardCopyOption.COPY_ATTRIBUTES);
      }
      Files.write(
          next,
          bytes,
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.SYNC);
      if (!expected.equals(revision())) {
        throw new ChangedOnDisk(path);
      }
      Files.move(next, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(next);
    }
  }
}
