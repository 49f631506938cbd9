package io.rowsmith.plan;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.function.Wildcards;
import io.rowsmith.plan.ColumnList.Glob;
import io.rowsmith.plan.ColumnList.Named;
import io.rowsmith.plan.ColumnList.OfType;
import io.rowsmith.plan.ColumnList.Selector;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the columns that a rule names, and reports those that are missing. */
final class Lookup {
  private final Binding binding;
  private final Shape top;

  Lookup(Binding binding) {
    this.binding = binding;
    this.top = binding.shape();
  }

  static boolean belongsToConnector(String name) {
    return name.startsWith("__");
  }

  List<Place> select(ColumnList list, boolean mustExist) {
    Map<List<Object>, Place> places = new LinkedHashMap<>();
    for (Selector selector : list.selectors()) {
      for (Place place : select(selector, mustExist)) {
        places.merge(List.of(place.shape, place.name), place, Place::or);
      }
    }
    return List.copyOf(places.values());
  }

  private List<Place> select(Selector selector, boolean mustExist) {
    if (selector instanceof Named named) {
      return mustExist ? required(named.path()) : find(named.path());
    }
    List<Place> places = new ArrayList<>();
    if (selector instanceof Glob glob) {
      match(top, glob.pattern(), 0, places);
      return places;
    }
    for (Place place : all(top)) {
      ColumnReader reader = binding.reader(place);
      boolean eligible =
          selector instanceof OfType || (reader.isPlain() && !binding.isKeyColumn(place));
      OfType wanted = selector instanceof OfType ofType ? ofType : new OfType(Type.STRING);
      if (eligible && reader.type().kind() == Kind.ANY) {
        places.add(
            new Place(top, place.name, frame -> wanted.matches(Types.of(reader.peek(frame)))));
      } else if (eligible && wanted.matches(reader.type())) {
        places.add(place);
      }
    }
    return places;
  }

  private void match(Shape shape, ColumnPath pattern, int from, List<Place> places) {
    int end = pattern.parts().size();
    List<Wildcards> heads =
        IntStream.rangeClosed(from + 1, end)
            .mapToObj(next -> Wildcards.glob(pattern.join(from, next)))
            .toList();
    List<Place> passedOver = new ArrayList<>();
    for (Place place : all(shape)) {
      // The longest head that fits the name wins, as a name with dots does in a path.
      int next = end;
      while (next > from && !heads.get(next - from - 1).matches(place.name)) {
        next--;
      }
      Shape members = next > from && next < end ? shape.members(place.name) : null;
      boolean isInSight =
          !(binding.rule().step() instanceof AroundFlatten around && around.isAfter())
              || binding.planner().trail().isFlattenedAndRaw(place.path());
      if (next == end && isInSight) {
        places.add(place);
      } else if (members != null) {
        match(members, pattern, next, places);
      } else if (next == from && isInSight) {
        passedOver.add(place);
      }
    }
    if (!binding.isKey()) {
      for (Wildcards head : heads) {
        // A leading part that is no whole name could only be meant for a column that has members.
        binding
            .planner()
            .nearMisses()
            .checkGlob(
                binding,
                pattern,
                head.pattern(),
                passedOver.stream()
                    .filter(
                        place ->
                            head.equals(heads.get(heads.size() - 1))
                                || shape.members(place.name) != null)
                    .toList());
      }
    }
  }

  /** Every column of a shape but the connector's own fields, and the marker in a map. */
  List<Place> all(Shape shape) {
    return everything(shape).stream()
        .filter(
            place ->
                shape.prefix().isEmpty()
                    ? !binding.belongsToConnector(place.name)
                    : !binding.policy().marker().matches(place.name))
        .toList();
  }

  List<Place> everything(Shape shape) {
    if (shape.isOpen()) {
      Cell container = shape.container();
      binding.sighted(
          Sightings.mapScope(shape.prefix()),
          container,
          known -> {
            known.forEach(shape::get);
            return shape.inputNames();
          });
    }
    return shape.names().stream().map(name -> new Place(shape, name, null)).toList();
  }

  /** As {@link #find}, but a missing column is a fault unless the rule may ignore it. */
  List<Place> required(ColumnPath path) {
    List<Place> places = find(path);
    if (binding.isKey()) {
      return places;
    }
    NearMisses misses = binding.planner().nearMisses();
    misses.list(path);
    boolean ignoresMissing = binding.policy().ignoreMissing();
    if (ignoresMissing && !misses.guards(path)) {
      return places;
    }
    if (places.isEmpty() && !ignoresMissing) {
      throw missing(path);
    }
    if (places.isEmpty()) {
      misses.checkIgnored(path, candidates(path));
    } else if (places.get(0).shape.isOpen()) {
      binding.add(new PresenceCheck(binding, path, places));
    }
    return places;
  }

  /** The column that a path names. In an open shape each row picks one of several. */
  List<Place> find(ColumnPath path) {
    return guarded(
        candidates(path).stream().filter(place -> place.shape.get(place.name) != null).toList());
  }

  /**
   * Where a rule writes: the column that the path names, or else a new one as deep as it reaches.
   */
  List<Place> target(ColumnPath path) {
    List<Place> all = candidates(path);
    List<Place> places =
        all.stream()
            .filter(place -> place.shape.isOpen() || place.shape.get(place.name) != null)
            .toList();
    return places.isEmpty() ? List.of(all.get(all.size() - 1)) : guarded(places);
  }

  /** The readings of a path, from a top-level name with dots down to the deepest nesting. */
  private List<Place> candidates(ColumnPath path) {
    List<Place> places = candidates(path, top, 0);
    // Flattening leaves maps under names with dots, and no schema says which of them exist.
    for (int end = 2; top.isOpen() && end < path.parts().size(); end++) {
      places.addAll(candidates(path, top.members(path.join(0, end)), end));
    }
    return places;
  }

  private static List<Place> candidates(ColumnPath path, @Nullable Shape start, int first) {
    List<Place> places = new ArrayList<>();
    int end = path.parts().size();
    Shape shape = start;
    int from = first;
    while (shape != null) {
      String rest = path.join(from, end);
      places.add(new Place(shape, rest, null));
      if (!shape.isOpen() && shape.get(rest) != null) {
        break;
      }
      Shape members = null;
      int next = shape.isOpen() ? Math.min(from + 2, end) : end;
      while (members == null && --next > from) {
        members = shape.members(path.join(from, next));
      }
      shape = members;
      from = next;
    }
    return places;
  }

  /** Has each row use the first place that it has a value in, or else the deepest that it has. */
  private static List<Place> guarded(List<Place> places) {
    if (places.size() < 2) {
      return places;
    }
    List<@Nullable Column> columns = new ArrayList<>();
    places.forEach(place -> columns.add(place.shape.get(place.name)));
    List<Place> guarded = new ArrayList<>();
    for (Place place : places) {
      int index = guarded.size();
      guarded.add(
          new Place(place.shape, place.name, frame -> choose(places, columns, frame) == index));
    }
    return guarded;
  }

  private static int choose(List<Place> places, List<@Nullable Column> columns, Frame frame) {
    int deepest = 0;
    for (int i = 0; i < places.size(); i++) {
      Column column = columns.get(i);
      if (column != null && !Frame.isAbsent(column.cell().get(frame))) {
        return i;
      }
      Object container = places.get(i).shape.container().get(frame);
      deepest = container == null || container instanceof Map ? i : deepest;
    }
    return deepest;
  }

  BindFault missing(ColumnPath path) {
    List<Place> candidates = candidates(path);
    List<String> names = new ArrayList<>();
    for (Place place : candidates) {
      String fate = place.shape.fate(place.name);
      String head = place.name.split("\\.", 2)[0];
      fate = fate == null ? place.shape.fate(head) : fate;
      if (fate != null
          && (place.shape.fate(place.name) != null || !fate.startsWith(Binder.FLATTENED))) {
        return new BindFault(
            "column '"
                + path
                + "' is gone: it was "
                + fate
                + ". Read it before that, or by its new name if it has one");
      }
      place.shape.names().forEach(name -> names.add(place.shape.prefix() + name));
    }
    return missing(binding.rule(), path, names);
  }

  static BindFault missing(Rule rule, ColumnPath path, Collection<String> names) {
    return new BindFault(
        "there is no column '"
            + path
            + "'."
            + Suggestions.didYouMean(path.toString(), names)
            + " If only some tables have it, set 'tables'"
            + (rule.step().hides().isEmpty() ? " or missing.column=ignore" : ""));
  }
}
