package io.rowsmith.bind.scope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.nested.ItemLoop;
import io.rowsmith.plan.nested.NestedAccessor;
import io.rowsmith.plan.nested.NestedAccessor.Ancestor;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import io.rowsmith.type.json.JsonContainer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads, from the top of a row, what lies at the places that one path names. */
public record PathValues(RuleScope scope) {

  /** The column of whichever place a row picks. The path must name one value. */
  public Column one(List<SelectedColumn> places) {
    SelectedColumn deepest = deepest(places);
    if (deepest.isPlural()) {
      throw new BindFault(
          "'"
              + deepest.path()
              + "' names every item of an array, but one value is needed here. Name one item, such as [0], or the whole array");
    }
    Column column = firstPresent(places.stream().map(place -> place.column().from(lifted(place))));
    List<Ancestor> ancestors = ancestors(places);
    if (ancestors.isEmpty()) {
      return column;
    }
    return column.from(
        new NestedAccessor(
            deepest.path(),
            column.cell(),
            ancestors,
            scope.policy().marker(),
            scope.needsColumns(),
            column.type().isText() || column.type().kind() == Kind.ANY,
            column.format().hasSchema()));
  }

  /** The column of whichever place each frame picks, for places that share their frames. */
  public static Column either(List<SelectedColumn> places) {
    return firstPresent(places.stream().map(SelectedColumn::column));
  }

  private static Column firstPresent(Stream<Column> columns) {
    return columns.reduce((a, b) -> Column.either(a, b, () -> {})).orElseThrow();
  }

  /** The places that lie in the most arrays, without the columns that only have such a name. */
  public static List<SelectedColumn> innermost(List<SelectedColumn> places) {
    return places.stream().filter(deepest(places)::isInSameFrames).toList();
  }

  private static SelectedColumn deepest(List<SelectedColumn> places) {
    return places.stream().max(Comparator.comparingInt(SelectedColumn::depth)).orElseThrow();
  }

  /**
   * Gives the list of what the cells at these places give, in every wanted item that the path
   * selects. If an array is text that cannot be read, the list starts with its {@link DataFault}.
   */
  public Accessor all(List<SelectedColumn> places, Predicate<Frame> isWanted) {
    SelectedColumn deepest = deepest(places);
    if (!deepest.isPlural()) {
      Accessor one = one(places).cell();
      return frame -> Collections.singletonList(one.get(frame));
    }
    Accessor cell = either(innermost(places)).cell();
    ItemLoop loop = requireNonNull(deepest.shape.loop());
    List<Ancestor> ancestors = ancestors(places);
    return frame -> {
      List<@Nullable Object> values = new ArrayList<>();
      for (Ancestor ancestor : ancestors) {
        if (ancestor.cell().get(frame) instanceof DataFault malformed) {
          values.add(malformed);
        }
      }
      loop.select(frame, deepest.indexes).stream()
          .filter(isWanted)
          .forEach(item -> values.add(cell.get(item)));
      return values;
    };
  }

  /** The cell of a place, to be read in the frame of the whole row. */
  static Accessor lifted(SelectedColumn place) {
    return lifted(place.column().cell(), place.shape.loop(), place.indexes);
  }

  /** A cell in the frames of a loop, from the first selected item in which it is not absent. */
  private static Accessor lifted(Accessor cell, @Nullable ItemLoop loop, List<Integer> indexes) {
    if (loop == null) {
      return cell;
    }
    return frame -> {
      for (Frame item : loop.select(frame, indexes)) {
        Object value = cell.get(item);
        if (!Frame.isAbsent(value)) {
          return value;
        }
      }
      return Frame.ABSENT;
    };
  }

  private static List<Ancestor> ancestors(List<SelectedColumn> places) {
    List<Ancestor> ancestors = new ArrayList<>();
    for (SelectedColumn place : places) {
      String prefix = place.sibling("").path();
      if (!prefix.isEmpty() && !place.shape.isItems()) {
        ancestors.add(
            new Ancestor(
                prefix.substring(0, prefix.length() - 1),
                lifted(place.shape.container(), place.shape.loop(), place.indexes),
                false,
                place.shape.format().hasSchema()));
      }
      List<Integer> indexes = place.indexes;
      for (ItemLoop loop = place.shape.loop(); loop != null; loop = loop.outer()) {
        prefix = prefix.substring(0, prefix.lastIndexOf('['));
        indexes = indexes.subList(0, indexes.size() - 1);
        ancestors.add(
            new Ancestor(prefix, lifted(loop.array(), loop.outer(), indexes), true, false));
      }
    }
    return ancestors;
  }

  /**
   * A nested value as a column of the row, in a slot. In a row with a schema, a value from JSON
   * text that no rule has given a type becomes text.
   */
  public Column detached(Column column, String source, String target) {
    if (column.format().hasSchema()) {
      return scope.inSlot(column);
    }
    ColumnReader reader = column.reader(source, scope.policy(), false);
    if (scope.hasSchema()) {
      boolean isUntyped = reader.type().kind() == Kind.ANY;
      Accessor value = reader::read;
      return new ColumnEdits(scope)
          .added(
              scope.shape(),
              target,
              List.of(reader),
              isUntyped ? Type.STRING : reader.type(),
              isUntyped ? value.map(Text::of) : value);
    }
    Accessor value =
        frame -> {
          Object given = column.cell().get(frame);
          if (given instanceof DataFault obstacle) {
            throw obstacle;
          }
          boolean isFromText = given instanceof JsonContainer || given instanceof BigDecimal;
          return given != null
                  && isFromText
                  && !column.decoded()
                  && !(frame.row instanceof JsonContainer)
              ? column.format().encode(column.format().decode(given))
              : given;
        };
    return column.from(
        scope.compute(scope.site(target, List.of(reader)), value, column.type(), true, null));
  }

  /**
   * Stands for a column that a schema lacks, under {@code missing.column=null}. Like a value in
   * JSON text it has no type, so any rule can take it.
   */
  public Column nulls() {
    Storage untyped = requireNonNull(scope.shape().format().added(Type.STRING).contents());
    return Column.of(untyped, frame -> null, scope.shape().end());
  }
}
