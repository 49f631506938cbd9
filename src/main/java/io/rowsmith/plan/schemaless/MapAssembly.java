package io.rowsmith.plan.schemaless;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.type.json.JsonMembers;
import io.rowsmith.type.json.JsonObject;
import io.rowsmith.type.json.JsonSplice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies a map or JSON object with some entries changed, renamed, removed or added, in the input's
 * order.
 */
public final class MapAssembly implements Accessor {
  private static final Edit REMOVE = new Edit("", frame -> Frame.ABSENT, frame -> Frame.ABSENT);

  private final Accessor original;
  private final Map<String, Edit> edits;
  private final Edit[] additions;

  /** For each key, all the edits that may take its place. */
  private final Map<String, List<Edit>> successors;

  private record Edit(String name, Accessor accessor, Accessor exact) {
    void apply(Map<Object, @Nullable Object> output, Frame frame) {
      Object value = accessor.get(frame);
      if (!Frame.isAbsent(value)) {
        output.put(name, value);
      }
    }
  }

  private MapAssembly(
      Accessor original,
      Map<String, Edit> edits,
      List<Edit> additions,
      Map<String, List<Edit>> successors) {
    this.successors = successors;
    this.original = original;
    this.edits = edits;
    this.additions = additions.toArray(Edit[]::new);
  }

  @SuppressWarnings("unchecked")
  public static @Nullable Object get(Map<?, ?> map, String name) {
    return ((Map<Object, @Nullable Object>) map).getOrDefault(name, Frame.ABSENT);
  }

  @Override
  public @Nullable Object get(Frame frame) {
    Object stored = original.get(frame);
    if (stored instanceof JsonObject text) {
      return splice(text, frame);
    }
    if (!(stored instanceof Map<?, ?> input)) {
      return stored;
    }
    int capacity = (input.size() + additions.length) * 4 / 3 + 1;
    // Converters give a HashMap, which has no order to keep.
    Map<Object, @Nullable Object> output =
        input.getClass() == HashMap.class ? new HashMap<>(capacity) : new LinkedHashMap<>(capacity);
    for (Map.Entry<?, ?> entry : input.entrySet()) {
      Edit edit = edits.get(entry.getKey());
      if (edit == null) {
        output.put(entry.getKey(), entry.getValue());
      } else {
        edit.apply(output, frame);
      }
    }
    for (Edit addition : additions) {
      addition.apply(output, frame);
    }
    return output;
  }

  /** Of a key that a rule edits, only the last occurrence stays: no rule has seen the others. */
  private Object splice(JsonObject input, Frame frame) {
    JsonMembers members = input.members();
    JsonSplice output = new JsonSplice(input);
    Set<String> written = new HashSet<>();
    for (int i = 0; i < members.count(); i++) {
      String key = members.name(i);
      if (edits.containsKey(key)) {
        List<Edit> heirs =
            input.positionOf(key) == i ? successors.getOrDefault(key, List.of()) : List.of();
        if (!replace(output, i, heirs, frame, written)) {
          output.remove(i);
        }
      }
    }
    for (Edit addition : additions) {
      Object value = written.contains(addition.name) ? Frame.ABSENT : addition.exact.get(frame);
      if (!Frame.isAbsent(value)) {
        output.add(addition.name, value);
      }
    }
    return output.result();
  }

  /** Gives a member's place to the first edit that has a value, if one has. */
  private static boolean replace(
      JsonSplice output, int member, List<Edit> heirs, Frame frame, Set<String> written) {
    for (Edit heir : heirs) {
      Object value = heir.exact.get(frame);
      if (!Frame.isAbsent(value) && written.add(heir.name)) {
        output.set(member, heir.name, value);
        return true;
      }
    }
    return false;
  }

  /** Starts from a map without any of the keys that rules mention. */
  public static final class Builder {
    private final Map<String, Edit> edits = new HashMap<>();
    private final List<Edit> additions = new ArrayList<>();
    private final Map<String, List<Edit>> successors = new HashMap<>();

    public Builder(Set<String> mentioned) {
      mentioned.forEach(key -> edits.put(key, REMOVE));
    }

    public void keep(String key) {
      edits.remove(key);
    }

    /**
     * Writes an entry in the place of some keys of the input.
     *
     * @param exact gives the value for JSON text, which unlike a map can hold any decimal
     * @param isFloating whether it may be present when none of those keys is
     */
    public void write(
        String name, Accessor accessor, Accessor exact, List<String> keys, boolean isFloating) {
      Edit edit = new Edit(name, accessor, exact);
      boolean floating = isFloating;
      for (String key : keys) {
        successors.computeIfAbsent(key, first -> new ArrayList<>()).add(edit);
        // Two columns share a key when only some rows have it renamed.
        floating |= !edits.replace(key, REMOVE, edit);
      }
      if (floating) {
        additions.add(edit);
      }
    }

    public Accessor build(Accessor original) {
      return new MapAssembly(original, edits, additions, successors);
    }
  }
}
