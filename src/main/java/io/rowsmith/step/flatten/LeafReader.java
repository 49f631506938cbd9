package io.rowsmith.step.flatten;

import io.rowsmith.type.Kind;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads every value of an object down to a depth. The known keys are named once, beforehand. */
public final class LeafReader {
  private final JsonColumns json;
  private final Type source;
  private final InferredKeys.Snapshot known;
  private final Place root = new Place(List.of(), "");

  /**
   * One column's worth of an object.
   *
   * @param type what a schema says it is, or {@link Type#ANY}
   */
  public record Leaf(List<String> path, Type type, @Nullable Object value) {}

  /** Where some keys lead. Only the places of known keys are kept, since keys may be row data. */
  private static final class Place {
    final List<String> path;
    final String name;
    final Map<String, Place> below = new HashMap<>();

    /** The type of its column, if it has one. */
    @Nullable Type type;

    Place(List<String> path, String name) {
      this.path = path;
      this.name = name;
    }
  }

  public LeafReader(JsonColumns json, Type source, InferredKeys.Snapshot known) {
    this.json = json;
    this.source = source;
    this.known = known;
    for (InferredKeys.Key key : known.keys().values()) {
      Place place = root;
      for (String part : key.path()) {
        Place next = step(place, part);
        place.below.put(part, next);
        place = next;
      }
      place.type = key.type();
    }
  }

  /**
   * The values by column name.
   *
   * @param learner is given those that may change the columns, if there are any
   */
  public Map<String, @Nullable Object> read(Object value, Consumer<Map<String, Leaf>> learner) {
    Map<?, ?> object = JsonColumns.object(value);
    Map<String, @Nullable Object> values =
        new LinkedHashMap<>(2 * Math.min(object.size(), JsonColumns.MAX_COLUMNS));
    Map<String, Leaf> news = new LinkedHashMap<>();
    collect(object, source, root, values, news);
    if (!news.isEmpty()) {
      learner.accept(news);
    }
    return values;
  }

  private Place step(Place parent, String key) {
    Place place = parent.below.get(key);
    if (place != null) {
      return place;
    }
    List<String> path = new ArrayList<>(parent.path);
    path.add(key);
    return new Place(path, json.name(path));
  }

  private void collect(
      Map<?, ?> object,
      Type type,
      Place parent,
      Map<String, @Nullable Object> values,
      Map<String, Leaf> news) {
    int index = 0;
    for (Map.Entry<?, ?> entry : object.entrySet()) {
      Place place = step(parent, Text.ofKey(entry.getKey()));
      Object value = entry.getValue();
      Type member =
          type.kind() == Kind.MAP
              ? type.element()
              : type.kind() == Kind.STRUCT ? type.members().get(index++).type() : Type.ANY;
      if (place.path.size() < json.depth() && value instanceof Map<?, ?> inner) {
        collect(inner, member, place, values, news);
        continue;
      }
      int count = values.size();
      values.put(place.name, value);
      if (values.size() == count) {
        throw JsonColumns.sameName(pathOf(place.name, news), place.path, place.name);
      }
      if (count == JsonColumns.MAX_COLUMNS) {
        throw JsonColumns.tooMany();
      }
      if (place.type == null || (value instanceof BigDecimal && place.type.kind() == Kind.INT64)) {
        news.put(place.name, new Leaf(place.path, member, value));
      }
    }
  }

  private List<String> pathOf(String name, Map<String, Leaf> news) {
    Leaf leaf = news.get(name);
    return leaf != null ? leaf.path() : Objects.requireNonNull(known.keys().get(name)).path();
  }
}
