package io.rowsmith.workbench.scan;

import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The structure of a column, or of a part of one. It holds no value, and no key that may be one.
 *
 * @param declared its type in the schema; {@link Type#ANY} without one
 * @param scalar the type of the single values seen here: {@link Type#NULL} if there were none, and
 *     {@link Type#ANY} if they differ
 * @param hasOtherKeys whether its objects have keys that are not among the members
 * @param items what its arrays hold; null if it had none
 */
public record ColumnOutline(
    String name,
    Type declared,
    Type scalar,
    List<ColumnOutline> members,
    boolean hasOtherKeys,
    @Nullable ColumnOutline items) {

  public boolean isObject() {
    return hasOtherKeys || !members.isEmpty();
  }

  /** Whether it is more than one of an object, an array and a single value. */
  public boolean isMixed() {
    return (isObject() ? 1 : 0) + (items == null ? 0 : 1) + (scalar.kind() == Kind.NULL ? 0 : 1)
        > 1;
  }
}
