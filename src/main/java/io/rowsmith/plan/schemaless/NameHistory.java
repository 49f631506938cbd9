package io.rowsmith.plan.schemaless;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The names that rules have written in a level or taken out of it, the latest first. Each edit
 * shares the earlier ones, so any number of checks can hold the level as they found it.
 */
public final class NameHistory {
  public static final NameHistory NONE = new NameHistory("", frame -> Frame.ABSENT, null);

  private final String name;
  private final Accessor accessor;
  private final @Nullable NameHistory earlier;

  private NameHistory(String name, Accessor accessor, @Nullable NameHistory earlier) {
    this.name = name;
    this.accessor = accessor;
    this.earlier = earlier;
  }

  public NameHistory written(String column, Accessor value) {
    return new NameHistory(column, value, this);
  }

  public NameHistory removed(String column) {
    return written(column, NONE.accessor);
  }

  /** The latest edit of each wanted name. */
  NameHistory only(Predicate<String> wanted) {
    NameHistory kept = NONE;
    Set<String> seen = new HashSet<>();
    for (NameHistory edit = this; edit.earlier != null; edit = edit.earlier) {
      if (wanted.test(edit.name) && seen.add(edit.name)) {
        kept = kept.written(edit.name, edit.accessor);
      }
    }
    return kept;
  }

  /** Visits those of the wanted entries that a map has after these edits. */
  void forEach(
      @Nullable Object input,
      Frame frame,
      Predicate<String> wanted,
      BiConsumer<String, @Nullable Object> visitor) {
    Set<String> edited = new HashSet<>();
    for (NameHistory edit = this; edit.earlier != null; edit = edit.earlier) {
      Object value =
          wanted.test(edit.name) && edited.add(edit.name) ? edit.accessor.get(frame) : Frame.ABSENT;
      if (!Frame.isAbsent(value)) {
        visitor.accept(edit.name, value);
      }
    }
    if (input instanceof Map<?, ?> map) {
      map.forEach(
          (key, value) -> {
            String text = String.valueOf(key);
            if (wanted.test(text) && !edited.contains(text)) {
              visitor.accept(text, value);
            }
          });
    }
  }
}
