package io.rowsmith.rule;

import io.rowsmith.type.Text;
import org.jspecify.annotations.Nullable;

/** Our words around a piece of the user's text, kept apart so that a page can escape that piece. */
public record Phrase(String before, @Nullable String quoted, String after) {
  public static Phrase of(String words) {
    return new Phrase(words, null, "");
  }

  public static Phrase becomes(@Nullable Object value) {
    return value == null ? of("Becomes NULL") : new Phrase("Becomes ", Text.of(value), "");
  }
}
