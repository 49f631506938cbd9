package io.rowsmith.plan.nested;

import io.rowsmith.error.DataFault;
import io.rowsmith.error.UnavailableFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.type.Limits;
import io.rowsmith.type.json.JsonText;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives a column's value if a path that edits it can go on into it. Otherwise it throws a {@link
 * DataFault}, so that the value meets the fate of any bad one and never passes raw.
 *
 * @param items null if the path goes on to a member
 * @param applies tells the frames in which the path can mean nothing else
 */
public record EntranceCheck(
    Accessor accessor,
    @Nullable ItemLoop items,
    Strictness strictness,
    Predicate<Frame> applies,
    CommonOptions commonOptions,
    String path,
    String column)
    implements Accessor {

  /** What becomes of a value that cannot be entered. */
  public enum Reaction {
    PASS,
    FAIL,
    /** It fails if it may hold an object. A wildcard meets all columns, prose among them. */
    FAIL_IF_OBJECTS,
    DROP
  }

  /**
   * The reaction to each kind of obstacle.
   *
   * @param otherContainer an array where an object is wanted, or the reverse
   * @param needsValue whether text that is the marker for an unavailable value is a fault
   */
  public record Strictness(
      Reaction malformed, Reaction otherContainer, Reaction scalar, boolean needsValue) {}

  @Override
  public @Nullable Object get(Frame frame) {
    Object value = accessor.get(frame);
    if (value == null || Frame.isAbsent(value)) {
      return value;
    }
    if (!(value instanceof Map) && commonOptions.marker().matches(value)) {
      return unavailable(value, frame);
    }
    Object contents = Contents.of(value, frame);
    if (contents == null) {
      return value;
    }
    if (Contents.canBeEntered(contents, items != null)) {
      if (items != null) {
        // Too many items are a fault of this column.
        items.frames(frame);
      }
      return value;
    }
    boolean isContainer = contents instanceof Map || contents instanceof List;
    Reaction reaction =
        contents instanceof DataFault
            ? strictness.malformed()
            : isContainer ? strictness.otherContainer() : strictness.scalar();
    if (reaction == Reaction.DROP) {
      return Frame.ABSENT;
    }
    if (reaction == Reaction.PASS
        || (reaction == Reaction.FAIL_IF_OBJECTS && !mayHoldObjects(value))
        || !applies.test(frame)) {
      return value;
    }
    throw Contents.obstacle(contents, items != null, path, column);
  }

  /** An array of text holds the marker as its one item, which a rule on the items can keep. */
  private Object unavailable(Object marker, Frame frame) {
    boolean isLeftToTheItem =
        marker instanceof List<?> list
            && commonOptions.marker().matches(list.get(0))
            && (frame.image == Frame.Image.BEFORE
                || commonOptions.unavailableValues() == CommonOptions.UnavailableValues.KEEP);
    boolean isNeeded = strictness.needsValue() || (items != null && marker instanceof List);
    if (isNeeded && !isLeftToTheItem && applies.test(frame)) {
      throw new UnavailableFault(column);
    }
    return marker;
  }

  /** Whether a value is an object or may have one in it, even as malformed JSON. */
  public static boolean mayHoldObjects(@Nullable Object value) {
    return holdsObjects(value, 0);
  }

  private static boolean holdsObjects(@Nullable Object value, int depth) {
    if (value instanceof List<?> list) {
      return depth > Limits.DEPTH || list.stream().anyMatch(item -> holdsObjects(item, depth + 1));
    }
    return value instanceof Map
        || (value instanceof String text && JsonText.opening(text) != 0 && text.contains("{"));
  }
}
