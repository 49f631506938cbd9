package io.rowsmith.error;

import org.jspecify.annotations.Nullable;

/**
 * Where something is written in a configuration. Any part may be unknown.
 *
 * @param line the line of the document, from 1, or 0 if it is in no document
 * @param column the column of that line, from 1, or 0
 * @param path the way to the value, such as {@code tables["public.orders"].columns[2]}, or empty
 * @param option the transform's option that holds the text or names the file
 * @param offset how many characters into the value, such as an expression, or -1 for all of it
 */
public record Location(
    @Nullable String file, int line, int column, String path, @Nullable String option, int offset) {
  public static final Location UNKNOWN = new Location(null, 0, 0, "", null, -1);

  public static Location inDocument(int line, int column, String path) {
    return new Location(null, line, column, path, null, -1);
  }

  public static Location inFile(String file) {
    return new Location(file, 0, 0, "", null, -1);
  }

  public static Location inOption(String option) {
    return new Location(null, 0, 0, "", option, -1);
  }

  public Location atOffset(int characters) {
    return new Location(file, line, column, path, option, characters);
  }

  /** This location, with what it does not know taken from one that encloses it. */
  public Location within(Location outer) {
    Location placed = line > 0 || file != null ? this : outer;
    return new Location(
        file != null ? file : outer.file,
        placed.line,
        placed.column,
        placed.path,
        outer.option != null ? outer.option : option,
        offset < 0 && line == 0 && file == null ? outer.offset : offset);
  }

  /** Such as {@code line 3, at tables.orders}; empty if it is in no document. */
  public String inWords() {
    return line == 0 ? "" : "line " + line + (path.isEmpty() ? "" : ", at " + path);
  }

  /** What leads a message, such as {@code Option 'file': rules.yaml: line 3, at version: }. */
  public String lead() {
    return (option == null ? "" : "Option '" + option + "': ")
        + (file == null ? "" : file + ": ")
        + (line == 0 ? "" : inWords() + ": ");
  }
}
