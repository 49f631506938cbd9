package io.rowsmith.plan.nested;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.type.json.JsonArray;
import io.rowsmith.type.json.JsonSplice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies a list or JSON array with the items that rules have made, and without the absent ones.
 *
 * @param original gives the array, or any other value, which stays as it is
 * @param exact gives an item for JSON text, which unlike a list can hold any decimal
 */
public record ListAssembly(Accessor original, ItemLoop loop, Accessor item, Accessor exact)
    implements Accessor {
  @Override
  public @Nullable Object get(Frame frame) {
    Object stored = original.get(frame);
    if (!(stored instanceof List)) {
      return stored;
    }
    Frame[] frames = loop.frames(frame);
    if (stored instanceof JsonArray text) {
      return splice(text, frames);
    }
    List<@Nullable Object> output = new ArrayList<>(frames.length);
    for (Frame each : frames) {
      Object value = item.get(each);
      if (!Frame.isAbsent(value)) {
        output.add(value);
      }
    }
    return output;
  }

  private Object splice(JsonArray text, Frame[] frames) {
    JsonSplice output = new JsonSplice(text);
    for (Frame each : frames) {
      Object value = exact.get(each);
      if (Frame.isAbsent(value)) {
        output.remove(each.index);
      } else {
        output.set(each.index, "", value);
      }
    }
    return output.result();
  }
}
