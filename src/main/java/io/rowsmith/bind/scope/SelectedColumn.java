package io.rowsmith.bind.scope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A column that a rule has selected, which may be nested. */
public final class SelectedColumn {
  public final Columns shape;
  public final String name;

  /** For a row without a schema, whether the rule means this column in it; null if always. */
  public final @Nullable Predicate<Frame> guard;

  public SelectedColumn(Columns shape, String name, @Nullable Predicate<Frame> guard) {
    this.shape = shape;
    this.name = name;
    this.guard = guard;
  }

  /** The name within its row, struct or map. */
  public String name() {
    return name;
  }

  /** The name from the top of the row, with dots. */
  public String path() {
    return shape.prefix() + name;
  }

  /** Whether both are in the same row, struct or map. */
  public boolean isBeside(SelectedColumn other) {
    return shape.equals(other.shape);
  }

  /** Whether each row decides if the rule means this column, as only a row without a schema can. */
  public boolean dependsOnRow() {
    return guard != null;
  }

  public boolean isHashed() {
    Column column = shape.get(name);
    return column != null && column.format().isHashed();
  }

  /** The column as one value, which is absent from the rows that the guard excludes. */
  public Column column() {
    Column column = requireNonNull(shape.get(name)).closed();
    Predicate<Frame> selected = guard;
    return selected == null
        ? column
        : column.from(frame -> selected.test(frame) ? column.cell().get(frame) : Frame.ABSENT);
  }

  /** The cells of the structs and maps that hold those of these places that are nested. */
  public static List<Accessor> parents(List<SelectedColumn> places) {
    return places.stream()
        .filter(place -> !place.shape.prefix().isEmpty())
        .map(place -> place.shape.container())
        .toList();
  }

  /** The same column, for the rows that either place selects. */
  SelectedColumn or(SelectedColumn other) {
    return new SelectedColumn(
        shape, name, guard == null || other.guard == null ? null : guard.or(other.guard));
  }
}
