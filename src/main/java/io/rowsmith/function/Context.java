package io.rowsmith.function;

import io.rowsmith.type.json.JsonLeaves;
import io.rowsmith.type.json.JsonText;
import org.jspecify.annotations.Nullable;

/** One row image while it is evaluated. */
public interface Context {
  EventFacts event();

  /** The row before this change, or null if there is none or this is it. */
  @Nullable Context previous();

  void notice(Notice notice);

  /** Counts a large result against the record's budget, and throws a {@link DataFault} past it. */
  void spend(long size);

  /**
   * JSON text as {@link JsonText#parse} gives it. A row image parses each text once, however many
   * rules and functions read it.
   */
  default @Nullable Object json(String text) {
    return JsonText.parse(text, JsonLeaves.PLAIN);
  }
}
