package io.rowsmith.plan.nested;

import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.type.json.JsonContainer;
import io.rowsmith.type.json.JsonText;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a value with its JSON text, if it is that, opened as a map or a list. Text that starts like
 * a document but cannot be read gives its {@link DataFault}, for whichever rule needs it to throw.
 */
public record Contents(Accessor stored) implements Accessor {
  @Override
  public @Nullable Object get(Frame frame) {
    return of(stored.get(frame), frame);
  }

  static @Nullable Object of(@Nullable Object value, Frame frame) {
    if (!(value instanceof String text)) {
      return value;
    }
    if (JsonText.opening(text) == 0) {
      return text.strip().equals("null") ? null : text;
    }
    Object parsed = frame.parsed(text);
    return parsed instanceof String
        ? new DataFault(
            "the text is a JSON string, not an object or array. Correct it at the source")
        : parsed;
  }

  /** Gives the edited contents in the form that they came in, so that text is text again. */
  public Accessor closed(Accessor edited) {
    return frame -> {
      Object given = stored.get(frame);
      Object result = edited.get(frame);
      if (!(given instanceof String)) {
        return result;
      }
      return result instanceof JsonContainer document ? document.members().text() : given;
    };
  }

  /** Whether a path can go on into contents, to their items or else to their members. */
  static boolean canBeEntered(Object contents, boolean byItems) {
    return byItems ? contents instanceof List : contents instanceof Map;
  }

  /** Why a path cannot go on into the contents of the column at another. */
  static DataFault obstacle(Object contents, boolean byItems, String path, String column) {
    if (contents instanceof DataFault malformed) {
      return new DataFault(
          "'" + path + "' cannot reach into '" + column + "': " + malformed.getMessage());
    }
    return new DataFault(
        "'"
            + path
            + "' reaches into a value that is not "
            + (byItems ? "an array" : "an object")
            + (contents instanceof List
                ? ", but an array. Its items are '" + column + "[*]'"
                : contents instanceof String
                    ? ", nor valid JSON text of one. Correct it at the source, or name the whole of '"
                        + column
                        + "'"
                    : ". Name the whole of '" + column + "'"));
  }
}
