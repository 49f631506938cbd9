package io.rowsmith.plan;

import io.rowsmith.error.DataFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.function.Context;
import io.rowsmith.function.EventFacts;
import io.rowsmith.function.Notice;
import io.rowsmith.function.ResultBudget;
import io.rowsmith.rule.UnavailableValue;
import io.rowsmith.type.json.JsonLeaves;
import io.rowsmith.type.json.JsonText;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row image or key while a plan runs: the input, and the values computed from it so far. */
public final class Frame implements Context {
  /** A column that this row does not have: a missing map key, or a field of a null struct. */
  public static final Object ABSENT = new Object();

  /**
   * A result that {@code unavailable.values=omit} leaves out, of a type that cannot hold the
   * marker.
   */
  public static final Object UNAVAILABLE = UnavailableValue.OMITTED;

  private static final @Nullable Object[] NO_SLOTS = {};

  public enum Image {
    AFTER,
    BEFORE,
    KEY
  }

  public final Event event;
  public final @Nullable Object[] slots;
  public @Nullable Object row;
  public Image image;

  /** Whether the row's columns outside the key hold stand-ins. */
  public boolean isKeyOnly;

  /** The rule that is running, which notices are counted against. */
  @Nullable ErrorSite site;

  private @Nullable IdentityHashMap<Object, @Nullable Object> derived;

  /** For the frame of an array's item, its position there. */
  public final int index;

  /** How many slots the frames of this image's items take up. */
  public long itemSlots;

  private final @Nullable Frame holder;

  Frame(Event event, Image image, @Nullable Object row, int slotCount) {
    this(event, image, row, slotCount, null, 0);
  }

  private Frame(
      Event event,
      Image image,
      @Nullable Object row,
      int slotCount,
      @Nullable Frame holder,
      int index) {
    this.holder = holder;
    this.index = index;
    this.event = event;
    this.image = image;
    this.row = row;
    this.slots = slotCount == 0 ? NO_SLOTS : new Object[slotCount];
  }

  /** The frame of an item of an array that this frame holds. */
  public Frame item(int position, @Nullable Object item, int slotCount) {
    return new Frame(event, image, item, slotCount, this, position);
  }

  /** The frame that holds the array of this item. */
  public Frame holder() {
    return Objects.requireNonNull(holder);
  }

  /**
   * Whether some subscripts, one for each array from the outermost, select this item. A row has
   * none.
   */
  public boolean isAt(List<Integer> indexes) {
    Frame frame = this;
    for (int i = indexes.size() - 1; i >= 0 && frame.holder != null; i--) {
      if (indexes.get(i) != ColumnPath.EVERY_ITEM && indexes.get(i) != frame.index) {
        return false;
      }
      frame = frame.holder;
    }
    return true;
  }

  /** The frame of the whole image or key. */
  public Frame top() {
    return holder == null ? this : holder.top();
  }

  /** A frame without a row, for what reads only the event. */
  public static Frame empty(Event event, int slotCount) {
    return new Frame(event, Image.KEY, null, slotCount);
  }

  /** The same values as the image after a change. */
  Frame asAfter() {
    Frame copy = new Frame(event, Image.AFTER, row, slots.length);
    System.arraycopy(slots, 0, copy.slots, 0, slots.length);
    return copy;
  }

  public static boolean isAbsent(@Nullable Object value) {
    return value == ABSENT;
  }

  /** Whether an accessor gave neither {@link #ABSENT} nor {@link #UNAVAILABLE}. */
  public static boolean isValue(Object given) {
    return given != ABSENT && given != UNAVAILABLE;
  }

  public @Nullable Object row() {
    return row;
  }

  @Override
  public EventFacts event() {
    return event;
  }

  @Override
  public @Nullable Context previous() {
    return image == Image.AFTER ? event.before : null;
  }

  @Override
  public void notice(Notice notice) {
    if (site != null && (image == Image.AFTER || notice == Notice.PYTHON_TIMEOUT)) {
      event.note(notice, site);
    }
  }

  @Override
  public void spend(long size) {
    event.spent = ResultBudget.add(event.spent, size);
  }

  @Override
  public @Nullable Object json(String text) {
    Object parsed = parsed(text);
    if (parsed instanceof DataFault malformed) {
      throw malformed;
    }
    return parsed;
  }

  /** As {@link #json}, but it returns the fault of a text that cannot be parsed. */
  public @Nullable Object parsed(String text) {
    Map<Object, @Nullable Object> known = derived();
    Object parsed = known.get(text);
    if (parsed == null) {
      try {
        parsed = JsonText.parse(text, JsonLeaves.PLAIN);
      } catch (DataFault malformed) {
        parsed = malformed;
      }
      known.put(text, parsed);
    }
    return parsed;
  }

  /** What has been worked out for this image, by the identity of what it came from. */
  public Map<Object, @Nullable Object> derived() {
    if (derived == null) {
      derived = new IdentityHashMap<>(2);
    }
    return derived;
  }
}
