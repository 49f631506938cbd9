package io.rowsmith.plan.schemaless;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one entry of the row, where that is a map. */
public record EntryAccessor(String name) implements Accessor {
  @Override
  public @Nullable Object get(Frame frame) {
    Object row = frame.row;
    return row == null ? Frame.ABSENT : MapAssembly.get((Map<?, ?>) row, name);
  }
}
