package io.rowsmith.document;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.error.Location;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Function;

/** Reads the files that options name. */
public final class TextFile {
  private static final long MAX_BYTES = 64 << 20;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private TextFile() {}

  /** Parses a UTF-8 file. Any fault is a {@link ConfigFault} that names the file. */
  public static <T> T parse(Path path, Function<String, T> parser) {
    try {
      ReadableFiles.check(path);
      if (!Files.readAttributes(path, java.nio.file.attribute.BasicFileAttributes.class)
              .isRegularFile()
          || Files.size(path) > MAX_BYTES) {
        throw new ConfigFault("it must be a file of at most 64 MB");
      }
      String text = Files.readString(path);
      if (text.indexOf('\0') >= 0) {
        throw new CharacterCodingException();
      }
      return parser.apply(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
    } catch (Fault fault) {
      throw fault.within(Location.inFile(path.toString()));
    } catch (NoSuchFileException missing) {
      throw new ConfigFault(
          "there is no file " + path.toAbsolutePath() + ". It must be on every worker");
    } catch (CharacterCodingException notUtf8) {
      throw new ConfigFault(
          path + " is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, as CSV UTF-8)");
    } catch (IOException unreadable) {
      throw new ConfigFault(
          path
              + " cannot be read ("
              + unreadable.getClass().getSimpleName()
              + "). Check its permissions");
    }
  }
}
