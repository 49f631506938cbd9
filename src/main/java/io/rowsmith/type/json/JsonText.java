package io.rowsmith.type.json;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Json;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON text as a {@link JsonObject} or {@link JsonArray}, and writes it again. The text is
 * streamed once, to check it and to note where its values lie. A value is made only when it is
 * read. Such a view belongs to one thread.
 */
public final class JsonText {
  private JsonText() {}

  /**
   * The view of an object or array, or the value of any other document. Text that is malformed or
   * past a limit is a {@link DataFault}.
   */
  public static @Nullable Object parse(String text, JsonLeaves leaves) {
    JsonOutline outline = JsonOutline.of(text);
    char first = text.charAt(outline.start(0));
    return first == '{' || first == '['
        ? JsonMembers.view(text, outline, leaves)
        : Json.parse(text);
  }

  /** The text of any value. A view gives its own, with every character as it was. */
  public static String write(@Nullable Object value, JsonLeaves leaves) {
    if (value instanceof JsonContainer view) {
      return view.members().text();
    }
    return value == null ? "null" : leaves.write(value);
  }

  /**
   * The bracket with which text starts as an object or array would, or 0. It looks past a byte
   * order mark and a quote, so that a document which was encoded badly is not taken for prose.
   */
  public static char opening(String text) {
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character > ' ' && character != '"' && character != 0xFEFF) {
        return character == '{' || character == '[' ? character : 0;
      }
    }
    return 0;
  }
}
