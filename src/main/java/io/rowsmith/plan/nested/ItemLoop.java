package io.rowsmith.plan.nested;

import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The items of one array column. Each item has a {@link Frame} of its own, with the item as its
 * row, so that whatever works on a row works on an item.
 */
public final class ItemLoop {
  private static final Frame[] NONE = {};

  /** What a frame takes up by itself, in slots. */
  private static final int FRAME_SIZE = 16;

  private static final long MOST_SLOTS = FRAME_SIZE * 1_000_000L;

  private final @Nullable ItemLoop outer;
  private final Accessor array;

  /** It grows only while the plan is bound. */
  private int slotCount;

  /** The array is read in the frames of the outer loop or, if there is none, in the row's. */
  public ItemLoop(@Nullable ItemLoop outer, Accessor array) {
    this.outer = outer;
    this.array = array;
  }

  public @Nullable ItemLoop outer() {
    return outer;
  }

  public Accessor array() {
    return array;
  }

  public Accessor.Slot newSlot() {
    return new Accessor.Slot(slotCount++);
  }

  /** The frames of the array in one frame. Too many for one image are a {@link DataFault}. */
  Frame[] frames(Frame holder) {
    if (!(array.get(holder) instanceof List<?> items)) {
      return NONE;
    }
    // The size differs once a filter has blanked the image.
    if (holder.derived().get(this) instanceof Frame[] known && known.length == items.size()) {
      for (Frame frame : known) {
        frame.image = holder.image;
      }
      return known;
    }
    Frame top = holder.top();
    long slots = top.itemSlots + (long) items.size() * Math.max(slotCount, FRAME_SIZE);
    if (slots > MOST_SLOTS) {
      throw new DataFault(
          "the row's arrays have more than 1,000,000 items, or more than 16,000,000 values that rules work on, which are the limits for paths. Name the whole column instead");
    }
    top.itemSlots = slots;
    Frame[] frames = new Frame[items.size()];
    int index = 0;
    for (Object item : items) {
      frames[index] = holder.item(index, item, slotCount);
      index++;
    }
    holder.derived().put(this, frames);
    return frames;
  }

  /**
   * Visits the frames of the items in a row that some subscripts select, one for each array from
   * the outermost. No subscripts select every item.
   */
  public void forEach(Frame row, List<Integer> indexes, Consumer<Frame> visitor) {
    if (outer == null) {
      visit(row, indexes, visitor);
    } else {
      outer.forEach(row, List.of(), holder -> visit(holder, indexes, visitor));
    }
  }

  private void visit(Frame holder, List<Integer> indexes, Consumer<Frame> visitor) {
    for (Frame frame : frames(holder)) {
      if (frame.isAt(indexes)) {
        visitor.accept(frame);
      }
    }
  }

  public List<Frame> select(Frame row, List<Integer> indexes) {
    List<Frame> selected = new ArrayList<>();
    forEach(row, indexes, selected::add);
    return selected;
  }
}
