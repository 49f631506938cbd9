package io.rowsmith.rule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields that a connector or a transform adds to a row when it unwraps a change event. */
public final class ConnectorFields {
  public static final String BEFORE = "__before_";

  /** What the names of a column's copies start with. */
  public static final List<String> COPY_PREFIXES = List.of(BEFORE, "__after_");

  private ConnectorFields() {}

  public static boolean includes(String name) {
    return name.startsWith("__");
  }

  /** The column that a field is a copy of, or null. */
  public static @Nullable String original(String name) {
    for (int i = 0; includes(name) && i < COPY_PREFIXES.size(); i++) {
      if (name.startsWith(COPY_PREFIXES.get(i))) {
        return name.substring(COPY_PREFIXES.get(i).length());
      }
    }
    return null;
  }

  /** Whether a field tells of the change, as {@code __op} does, and holds nothing of the row. */
  public static boolean describesEvent(String name) {
    return includes(name) && !name.startsWith("__before") && !name.startsWith("__after");
  }
}
