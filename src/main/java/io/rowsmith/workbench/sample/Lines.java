package io.rowsmith.workbench.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.error.ConfigFault;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads UTF-8 text line by line, so that one bad line costs no other. */
final class Lines implements AutoCloseable {
  static final int MAX_BYTES = 16 << 20;
  static final String NOT_UTF8 =
      "it is not UTF-8 text, or holds a NUL. Save the file as UTF-8 (in a spreadsheet, as CSV UTF-8)";

  private static final int LINE_OVERHEAD = 100;

  private final String name;
  private final InputStream stream;
  private final long size;
  private final Runnable beforeWaiting;
  private final byte[] buffer = new byte[1 << 16];
  private final Deque<Line> returned = new ArrayDeque<>();
  private @Nullable List<Line> seen;
  private long seenSize;
  private int position;
  private int limit;
  private long consumed;
  private long number;
  private boolean afterReturn;

  /**
   * A line without its ending.
   *
   * @param problem why it has no text, or null
   */
  record Line(long number, String text, @Nullable String problem) {}

  /** The size is the stream's in bytes, or zero if it is not known. */
  Lines(String name, InputStream stream, long size, Runnable beforeWaiting) {
    this.name = name;
    this.stream = stream;
    this.size = size;
    this.beforeWaiting = beforeWaiting;
  }

  String name() {
    return name;
  }

  String place(Line line) {
    return place(line.number());
  }

  String place(long line) {
    return name + ", line " + line;
  }

  /** Null at the end, or when looking ahead has gone as far as memory allows. */
  @Nullable Line next() {
    if (seen != null && seenSize > MAX_BYTES) {
      return null;
    }
    Line line = returned.isEmpty() ? read() : returned.removeFirst();
    if (seen != null && line != null) {
      seen.add(line);
      seenSize += line.text().length() + LINE_OVERHEAD;
    }
    return line;
  }

  private @Nullable Line read() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
    long length = 0;
    while (position < limit || fill()) {
      if (afterReturn && buffer[position] == '\n') {
        position++;
      }
      afterReturn = false;
      int start = position;
      while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
        position++;
      }
      length += position - start;
      if (length <= MAX_BYTES) {
        bytes.write(buffer, start, position - start);
      }
      if (position < limit) {
        afterReturn = buffer[position++] == '\r';
        return line(bytes, length);
      }
    }
    return length == 0 ? null : line(bytes, length);
  }

  private Line line(ByteArrayOutputStream bytes, long length) {
    number++;
    if (length > MAX_BYTES) {
      return new Line(number, "", "it is longer than the limit of 16 MB");
    }
    String text = decode(bytes.toByteArray());
    if (text == null) {
      return new Line(number, "", NOT_UTF8);
    }
    return new Line(number, text.startsWith("\uFEFF") ? text.substring(1) : text, null);
  }

  /** Null if the bytes are not UTF-8 text. */
  static @Nullable String decode(byte[] bytes) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.indexOf('\0') < 0 ? text : null;
    } catch (CharacterCodingException notUtf8) {
      return null;
    }
  }

  private boolean fill() {
    beforeWaiting.run();
    try {
      limit = Math.max(0, stream.read(buffer));
    } catch (IOException unreadable) {
      throw new ConfigFault(name + " cannot be read: " + unreadable.getMessage());
    }
    position = 0;
    consumed += limit;
    return limit > 0;
  }

  /** Runs a reader, and then leaves all that it read unread. */
  <T> T lookAhead(Supplier<T> reader) {
    List<Line> journal = new ArrayList<>();
    seen = journal;
    seenSize = 0;
    T result = reader.get();
    seen = null;
    unread(journal);
    return result;
  }

  /**
   * Up to so many lines that are not blank, ending early at one that is enough. They stay unread.
   */
  List<Line> peek(int count, Predicate<Line> enough) {
    return lookAhead(
        () -> {
          List<Line> filled = new ArrayList<>();
          for (Line line = next(); line != null; line = next()) {
            if (line.problem() != null || !line.text().isBlank()) {
              filled.add(line);
              if (filled.size() == count || enough.test(line)) {
                break;
              }
            }
          }
          return filled;
        });
  }

  /** Gives back the lines that were read last. */
  void unread(List<Line> lines) {
    for (int i = lines.size() - 1; i >= 0; i--) {
      returned.addFirst(lines.get(i));
    }
    if (seen != null) {
      seen.subList(seen.size() - lines.size(), seen.size()).clear();
    }
  }

  double progress() {
    return size > 0 ? (double) consumed / size : -1;
  }

  @Override
  public void close() {
    try {
      stream.close();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
