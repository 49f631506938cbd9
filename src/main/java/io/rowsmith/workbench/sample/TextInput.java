package io.rowsmith.workbench.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.error.ConfigFault;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Opens a file, or standard input, as JSON or CSV. */
public final class TextInput {
  /** What a file holds. */
  public enum InputFormat {
    AUTO,
    /** JSON Lines, each a plain row, a converter's output or a whole record. */
    JSONL,
    /** JSON Lines that are all plain rows, whatever their columns are called. */
    ROWS,
    CSV
  }

  /**
   * What the user says of a file.
   *
   * @param separator null to find it
   * @param headerLine zero to find it
   */
  public record Hints(InputFormat kind, @Nullable Character separator, int headerLine) {}

  private TextInput() {}

  public static Input open(
      String name,
      Hints hints,
      Origin origin,
      JsonRecords json,
      InputStream standardInput,
      SampleListener listener) {
    return open(name, lines(name, standardInput, listener), hints, origin, json, listener);
  }

  /** Reads text as a file of that name, which is never opened. */
  public static Input of(
      String name, String text, Origin origin, JsonRecords json, SampleListener listener) {
    Lines lines = new Lines(name, new ByteArrayInputStream(text.getBytes(UTF_8)), 0, () -> {});
    return open(name, lines, new Hints(InputFormat.AUTO, null, 0), origin, json, listener);
  }

  private static Input open(
      String name,
      Lines lines,
      Hints hints,
      Origin origin,
      JsonRecords json,
      SampleListener listener) {
    InputFormat kind = hints.kind() == InputFormat.AUTO ? guess(name, hints, lines) : hints.kind();
    if (kind == InputFormat.CSV) {
      return new CsvInput(lines, CsvLayout.read(lines, hints, listener), origin);
    }
    return spansLines(lines)
        ? new JsonDocumentsInput(lines, origin, json, kind == InputFormat.ROWS)
        : new JsonLinesInput(lines, origin, json, kind == InputFormat.ROWS);
  }

  /** Whether the JSON starts with a list, or with an object that goes on in the next line. */
  private static boolean spansLines(Lines lines) {
    List<String> start =
        lines
            .peek(
                20,
                line -> line.text().startsWith("{") && line.text().stripTrailing().endsWith("}"))
            .stream()
            .map(line -> line.text().strip())
            .dropWhile(text -> !text.startsWith("{") && !text.startsWith("["))
            .toList();
    return !start.isEmpty()
        && (start.get(0).startsWith("[")
            || start.get(0).equals("{")
            || (start.size() > 1 && !start.get(0).endsWith("}") && !start.get(1).startsWith("{")));
  }

  private static Lines lines(String name, InputStream standardInput, SampleListener listener) {
    if (name.equals("-")) {
      return new Lines("standard input", standardInput, 0, listener::beforeWaiting);
    }
    Path file = Path.of(name);
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new ConfigFault("there is no file " + name);
    }
    try {
      return new Lines(
          String.valueOf(file.getFileName()),
          Files.newInputStream(file),
          Files.size(file),
          listener::beforeWaiting);
    } catch (IOException unreadable) {
      throw new ConfigFault(name + " cannot be read. Check its permissions");
    }
  }

  private static InputFormat guess(String name, Hints hints, Lines lines) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.matches(".*\\.(xlsx?|ods|gz|zip|parquet|avro)")) {
      throw new ConfigFault(name + " is not text. Save or unpack it as CSV or JSON Lines");
    }
    if (lower.matches(".*\\.[ct]sv") || hints.separator() != null || hints.headerLine() > 0) {
      return InputFormat.CSV;
    }
    Predicate<Lines.Line> isJson =
        line ->
            line.text().stripLeading().startsWith("{")
                || line.text().matches("(?s)\\s*(null|\\[\\s*(\\{.*)?)\\s*");
    return lower.matches(".*\\.(jsonl?|ndjson)") || lines.peek(20, isJson).stream().anyMatch(isJson)
        ? InputFormat.JSONL
        : InputFormat.CSV;
  }
}
