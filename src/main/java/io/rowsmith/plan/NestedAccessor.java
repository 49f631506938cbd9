package io.rowsmith.plan;

import io.rowsmith.rule.UnavailableValue;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a member of a nested struct or map. It is not missing where its parent is null or
 * unavailable, but is null or the marker itself.
 *
 * @param marker null if the member's type cannot hold it
 * @param declared whether a schema says that it exists, so that it is never missing
 */
public record NestedAccessor(
    Accessor member, List<Accessor> parents, @Nullable UnavailableValue marker, boolean declared)
    implements Accessor {
  @Override
  public @Nullable Object get(Frame frame) {
    Object value = member.get(frame);
    if (!Frame.isAbsent(value)) {
      return value;
    }
    for (Accessor cell : parents) {
      Object parent = cell.get(frame);
      if (parent == null || parent == Frame.UNAVAILABLE) {
        return parent;
      }
      if (marker != null && parent instanceof Map && marker.matches(parent)) {
        return marker.as(Type.STRING);
      }
    }
    return declared ? null : value;
  }
}
