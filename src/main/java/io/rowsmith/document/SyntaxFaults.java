package io.rowsmith.document;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Scanner;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.ScalarToken;

/** Says why a text is not JSON or YAML, naming what comes along when it is pasted. */
public final class SyntaxFaults {
  private static final String NO_BREAK_SPACES = "\u00A0\u2007\u202F";
  private static final String SPACE = "[" + NO_BREAK_SPACES + "]";
  private static final String NO_BREAK_SPACE =
      "there is a no-break space, which only looks like a space. Type a plain space in its place or, if it is part of a value, put the value in quotes";

  /** At either end of unquoted text, or where YAML needs a space after its punctuation. */
  private static final Pattern MISPLACED = Pattern.compile("(^ *-?|:)" + SPACE + "|" + SPACE + "$");

  private SyntaxFaults() {}

  static ConfigFault of(JsonProcessingException error, String language, String text) {
    if (error.getCause() instanceof MarkedYAMLException yaml && yaml.getProblemMark() != null) {
      return new ConfigFault(
          Location.inDocument(
              yaml.getProblemMark().getLine() + 1, yaml.getProblemMark().getColumn() + 1, ""),
          "this is not valid YAML: "
              + yaml.getProblem()
              + ". Indent with spaces, and put text that starts with * or holds ': ' in quotes");
    }
    JsonLocation at = error.getLocation();
    if (at == null || !language.equals("JSON")) {
      return new ConfigFault("this is not valid " + language + ": " + error.getOriginalMessage());
    }
    String stray =
        strayInJson(text.lines().skip(Math.max(0, at.getLineNr() - 1)).findFirst().orElse(""));
    int offset = (int) at.getCharOffset();
    // The parser's words for brackets that do not match are about its own settings.
    String cause =
        error instanceof JsonEOFException
            ? "it ends before a quote or bracket is closed"
            : text.startsWith("}", offset) || text.startsWith("]", offset)
                ? "something is missing, or a comma is left over, before this '"
                    + text.charAt(offset)
                    + "'"
                : error.getOriginalMessage();
    return new ConfigFault(
        Location.inDocument(at.getLineNr(), at.getColumnNr(), ""),
        stray != null
            ? stray
            : "this is not valid JSON at column " + at.getColumnNr() + ": " + cause);
  }

  /** What a line of JSON holds outside its strings that JSON does not allow, or null. */
  public static @Nullable String strayInJson(String line) {
    boolean quoted = false;
    int at = 0;
    while (at < line.length()) {
      char character = line.charAt(at);
      if (character == '"') {
        quoted = !quoted;
      } else if (!quoted && NO_BREAK_SPACES.indexOf(character) >= 0) {
        return NO_BREAK_SPACE;
      } else if (!quoted
          && (character == '#' || line.startsWith("//", at) || line.startsWith("/*", at))) {
        return "there is a comment, and JSON has none. Remove it";
      }
      at += character == '\\' ? 2 : 1;
    }
    return null;
  }

  /** YAML takes a no-break space for a letter, so a file that is indented with them may parse. */
  static void checkYaml(String text, LoaderOptions options) {
    if (!Pattern.compile(SPACE).matcher(text).find()) {
      return;
    }
    Scanner scanner = new ScannerImpl(new StreamReader(text), options);
    int line = 0;
    try {
      while (scanner.checkToken()) {
        if (scanner.getToken() instanceof ScalarToken scalar) {
          if (scalar.getPlain() && MISPLACED.matcher(scalar.getValue()).find()) {
            refuse(text, scalar.getStartMark().getLine(), Pattern.compile(SPACE));
          }
          line = scalar.getEndMark().getLine();
        }
      }
    } catch (YAMLException malformed) {
      refuse(text, line, MISPLACED);
    }
  }

  /** Throws for the first line, from the given index on, that has the pattern. */
  private static void refuse(String text, int from, Pattern pattern) {
    List<String> lines = text.lines().toList();
    IntStream.range(from, lines.size())
        .filter(index -> pattern.matcher(lines.get(index)).find())
        .findFirst()
        .ifPresent(
            index -> {
              throw new ConfigFault(Location.inDocument(index + 1, 0, ""), NO_BREAK_SPACE);
            });
  }
}
