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

/** Reads, from the top of a row, the selected columns that one path names. */
public record PathValues(RuleScope scope) {

  /** The values of whichever selected column a row picks. The path must name one value. */
  public Column one(List<SelectedColumn> selection) {
    SelectedColumn deepest = deepest(selection);
    if (deepest.isPlural()) {
      throw new BindFault(
          "'"
              + deepest.path()
              + "' names every item of an array, but one value is needed here. Name one item, such as [0], or the whole array");
    }
    Column column =
        firstPresent(selection.stream().map(selected -> selected.column().from(lifted(selected))));
    List<Ancestor> ancestors = ancestors(selection);
    if (ancestors.isEmpty()) {
      return column;
    }
    return column.from(
        new NestedAccessor(
            deepest.path(),
            column.accessor(),
            ancestors,
            scope.commonOptions().marker(),
            scope.needsColumns(),
            column.type().isText() || column.type().kind() == Kind.ANY,
            column.storage().hasSchema()));
  }

  /** The values of whichever selected column each frame picks, of some that share their frames. */
  public static Column either(List<SelectedColumn> selection) {
    return firstPresent(selection.stream().map(SelectedColumn::column));
  }

  private static Column firstPresent(Stream<Column> columns) {
    return columns.reduce((a, b) -> Column.either(a, b, () -> {})).orElseThrow();
  }

  /**
   * The selected columns that lie in the most arrays, without the columns that only have such a
   * name.
   */
  public static List<SelectedColumn> innermost(List<SelectedColumn> selection) {
    return selection.stream().filter(deepest(selection)::isInSameFrames).toList();
  }

  private static SelectedColumn deepest(List<SelectedColumn> selection) {
    return selection.stream().max(Comparator.comparingInt(SelectedColumn::depth)).orElseThrow();
  }

  /**
   * Gives the list of what the accessors of these selected columns give, in every wanted item that
   * the path selects. If an array is text that cannot be read, the list starts with its {@link
   * DataFault}.
   */
  public Accessor all(List<SelectedColumn> selection, Predicate<Frame> isWanted) {
    SelectedColumn deepest = deepest(selection);
    if (!deepest.isPlural()) {
      Accessor one = one(selection).accessor();
      return frame -> Collections.singletonList(one.get(frame));
    }
    Accessor accessor = either(innermost(selection)).accessor();
    ItemLoop loop = requireNonNull(deepest.columns.loop());
    List<Ancestor> ancestors = ancestors(selection);
    return frame -> {
      List<@Nullable Object> values = new ArrayList<>();
      for (Ancestor ancestor : ancestors) {
        if (ancestor.accessor().get(frame) instanceof DataFault malformed) {
          values.add(malformed);
        }
      }
      loop.select(frame, deepest.indexes).stream()
          .filter(isWanted)
          .forEach(item -> values.add(accessor.get(item)));
      return values;
    };
  }

  /** The accessor of a selected column, to be read in the frame of the whole row. */
  static Accessor lifted(SelectedColumn selected) {
    return lifted(selected.column().accessor(), selected.columns.loop(), selected.indexes);
  }

  /**
   * An accessor in the frames of a loop, from the first selected item in which it is not absent.
   */
  private static Accessor lifted(
      Accessor accessor, @Nullable ItemLoop loop, List<Integer> indexes) {
    if (loop == null) {
      return accessor;
    }
    return frame -> {
      for (Frame item : loop.select(frame, indexes)) {
        Object value = accessor.get(item);
        if (!Frame.isAbsent(value)) {
          return value;
        }
      }
      return Frame.ABSENT;
    };
  }

  private static List<Ancestor> ancestors(List<SelectedColumn> selection) {
    List<Ancestor> ancestors = new ArrayList<>();
    for (SelectedColumn selected : selection) {
      String prefix = selected.sibling("").path();
      if (!prefix.isEmpty() && !selected.columns.isItems()) {
        ancestors.add(
            new Ancestor(
                prefix.substring(0, prefix.length() - 1),
                lifted(selected.columns.container(), selected.columns.loop(), selected.indexes),
                false,
                selected.columns.storage().hasSchema()));
      }
      List<Integer> indexes = selected.indexes;
      for (ItemLoop loop = selected.columns.loop(); loop != null; loop = loop.outer()) {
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
    if (column.storage().hasSchema()) {
      return scope.inSlot(column);
    }
    ColumnReader reader = column.reader(source, scope.commonOptions(), false);
    if (scope.hasSchema()) {
      boolean isUntyped = reader.type().kind() == Kind.ANY;
      Accessor value = reader::read;
      return new ColumnEdits(scope)
          .added(
              scope.columns(),
              target,
              List.of(reader),
              isUntyped ? Type.STRING : reader.type(),
              isUntyped ? value.map(Text::of) : value);
    }
    Accessor value =
        frame -> {
          Object given = column.accessor().get(frame);
          if (given instanceof DataFault obstacle) {
            throw obstacle;
          }
          boolean isFromText = given instanceof JsonContainer || given instanceof BigDecimal;
          return given != null
                  && isFromText
                  && !column.decoded()
                  && !(frame.row instanceof JsonContainer)
              ? column.storage().encode(column.storage().decode(given))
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
    Storage untyped = requireNonNull(scope.columns().storage().added(Type.STRING).contents());
    return Column.of(untyped, frame -> null, scope.columns().end());
  }
}
