package io.rowsmith.bind.scope;

import io.rowsmith.bind.AroundFlatten;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.schemaless.PresenceCheck;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.ColumnList.Glob;
import io.rowsmith.rule.ColumnList.Named;
import io.rowsmith.rule.ColumnList.OfType;
import io.rowsmith.rule.ColumnList.Selector;
import io.rowsmith.rule.Rule;
import io.rowsmith.text.Wildcards;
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
public final class ColumnResolver {
  private final RuleScope binding;
  private final Columns top;

  public ColumnResolver(RuleScope binding) {
    this.binding = binding;
    this.top = binding.shape();
  }

  public static boolean belongsToConnector(String name) {
    return name.startsWith("__");
  }

  public List<SelectedColumn> select(ColumnList list, boolean mustExist) {
    Map<List<Object>, SelectedColumn> places = new LinkedHashMap<>();
    for (Selector selector : list.selectors()) {
      for (SelectedColumn place : select(selector, mustExist)) {
        places.merge(List.of(place.shape, place.name), place, SelectedColumn::or);
      }
    }
    return List.copyOf(places.values());
  }

  private List<SelectedColumn> select(Selector selector, boolean mustExist) {
    if (selector instanceof Named named) {
      return mustExist ? required(named.path()) : find(named.path());
    }
    List<SelectedColumn> places = new ArrayList<>();
    if (selector instanceof Glob glob) {
      match(top, glob.pattern(), 0, places);
      return places;
    }
    for (SelectedColumn place : all(top)) {
      ColumnReader reader = binding.reader(place);
      boolean eligible =
          selector instanceof OfType || (reader.isPlain() && !binding.isKeyColumn(place));
      OfType wanted = selector instanceof OfType ofType ? ofType : new OfType(Type.STRING);
      if (eligible && reader.type().kind() == Kind.ANY) {
        places.add(
            new SelectedColumn(
                top, place.name, frame -> wanted.matches(Types.of(reader.peek(frame)))));
      } else if (eligible && wanted.matches(reader.type())) {
        places.add(place);
      }
    }
    return places;
  }

  private void match(Columns shape, ColumnPath pattern, int from, List<SelectedColumn> places) {
    int end = pattern.parts().size();
    List<Wildcards> heads =
        IntStream.rangeClosed(from + 1, end)
            .mapToObj(next -> Wildcards.glob(pattern.join(from, next)))
            .toList();
    List<SelectedColumn> passedOver = new ArrayList<>();
    for (SelectedColumn place : all(shape)) {
      // The longest head that fits the name wins, as a name with dots does in a path.
      int next = end;
      while (next > from && !heads.get(next - from - 1).matches(place.name)) {
        next--;
      }
      Columns members = next > from && next < end ? shape.members(place.name) : null;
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
  public List<SelectedColumn> all(Columns shape) {
    return everything(shape).stream()
        .filter(
            place ->
                shape.prefix().isEmpty()
                    ? !binding.belongsToConnector(place.name)
                    : !binding.policy().marker().matches(place.name))
        .toList();
  }

  public List<SelectedColumn> everything(Columns shape) {
    if (shape.isOpen()) {
      Accessor container = shape.container();
      binding.sighted(
          SeenFields.mapScope(shape.prefix()),
          container,
          known -> {
            known.forEach(shape::get);
            return shape.inputNames();
          });
    }
    return shape.names().stream().map(name -> new SelectedColumn(shape, name, null)).toList();
  }

  /** As {@link #find}, but a missing column is a fault unless the rule may ignore it. */
  public List<SelectedColumn> required(ColumnPath path) {
    List<SelectedColumn> places = find(path);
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
  public List<SelectedColumn> find(ColumnPath path) {
    return guarded(
        candidates(path).stream().filter(place -> place.shape.get(place.name) != null).toList());
  }

  /**
   * Where a rule writes: the column that the path names, or else a new one as deep as it reaches.
   */
  public List<SelectedColumn> target(ColumnPath path) {
    List<SelectedColumn> all = candidates(path);
    List<SelectedColumn> places =
        all.stream()
            .filter(place -> place.shape.isOpen() || place.shape.get(place.name) != null)
            .toList();
    return places.isEmpty() ? List.of(all.get(all.size() - 1)) : guarded(places);
  }

  /** The readings of a path, from a top-level name with dots down to the deepest nesting. */
  private List<SelectedColumn> candidates(ColumnPath path) {
    List<SelectedColumn> places = candidates(path, top, 0);
    // Flattening leaves maps under names with dots, and no schema says which of them exist.
    for (int end = 2; top.isOpen() && end < path.parts().size(); end++) {
      places.addAll(candidates(path, top.members(path.join(0, end)), end));
    }
    return places;
  }

  private static List<SelectedColumn> candidates(
      ColumnPath path, @Nullable Columns start, int first) {
    List<SelectedColumn> places = new ArrayList<>();
    int end = path.parts().size();
    Columns shape = start;
    int from = first;
    while (shape != null) {
      String rest = path.join(from, end);
      places.add(new SelectedColumn(shape, rest, null));
      if (!shape.isOpen() && shape.get(rest) != null) {
        break;
      }
      Columns members = null;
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
  private static List<SelectedColumn> guarded(List<SelectedColumn> places) {
    if (places.size() < 2) {
      return places;
    }
    List<@Nullable Column> columns = new ArrayList<>();
    places.forEach(place -> columns.add(place.shape.get(place.name)));
    List<SelectedColumn> guarded = new ArrayList<>();
    for (SelectedColumn place : places) {
      int index = guarded.size();
      guarded.add(
          new SelectedColumn(
              place.shape, place.name, frame -> choose(places, columns, frame) == index));
    }
    return guarded;
  }

  private static int choose(
      List<SelectedColumn> places, List<@Nullable Column> columns, Frame frame) {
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
    List<SelectedColumn> candidates = candidates(path);
    List<String> names = new ArrayList<>();
    for (SelectedColumn place : candidates) {
      String fate = place.shape.fate(place.name);
      String head = place.name.split("\\.", 2)[0];
      fate = fate == null ? place.shape.fate(head) : fate;
      if (fate != null
          && (place.shape.fate(place.name) != null || !fate.startsWith(TableEditor.FLATTENED))) {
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

  public static BindFault missing(Rule rule, ColumnPath path, Collection<String> names) {
    return new BindFault(
        "there is no column '"
            + path
            + "'."
            + Suggestions.didYouMean(path.toString(), names)
            + " If only some tables have it, set 'tables'"
            + (rule.step().hides().isEmpty() ? " or missing.column=ignore" : ""));
  }
}
