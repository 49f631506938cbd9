package io.rowsmith.plan.nested;

import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.rule.UnavailableValue;
import io.rowsmith.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the value at the end of a path. It is not missing where a parent is null or unavailable,
 * but is null or the marker itself. Where a parent cannot be entered it is a {@link DataFault},
 * which a {@link io.rowsmith.plan.ColumnReader} throws.
 *
 * @param isStrict false if a parent that is no object or array only makes the value missing
 * @param holdsText whether the value's type can hold the marker
 * @param declared whether a schema says that it exists, so that it is never missing
 */
public record NestedAccessor(
    String path,
    Accessor member,
    List<Ancestor> ancestors,
    UnavailableValue marker,
    boolean isStrict,
    boolean holdsText,
    boolean declared)
    implements Accessor {

  /**
   * A value that the path leads through.
   *
   * @param isDeclared whether a schema says that it can be entered
   */
  public record Ancestor(String path, Accessor accessor, boolean byItems, boolean isDeclared) {}

  @Override
  public @Nullable Object get(Frame frame) {
    Object value = member.get(frame);
    for (int i = 0; i < ancestors.size(); i++) {
      Ancestor ancestor = ancestors.get(i);
      // An array that is the marker has items, which are no values.
      Object parent =
          Frame.isAbsent(value) || ancestor.byItems()
              ? ancestor.accessor().get(frame)
              : Frame.ABSENT;
      if (parent == null) {
        return Frame.isAbsent(value) ? null : value;
      }
      if (marker.matches(parent)) {
        return holdsText && parent != Frame.UNAVAILABLE
            ? marker.as(Type.STRING)
            : Frame.UNAVAILABLE;
      }
      if (Frame.isAbsent(value) && isObstacle(parent, ancestor)) {
        return Contents.obstacle(parent, ancestor.byItems(), path, ancestor.path());
      }
    }
    return declared && Frame.isAbsent(value) ? null : value;
  }

  private boolean isObstacle(Object parent, Ancestor ancestor) {
    return parent instanceof DataFault
        || !(ancestor.isDeclared()
            || !isStrict
            || Frame.isAbsent(parent)
            || Contents.canBeEntered(parent, ancestor.byItems()));
  }
}
