package io.rowsmith.bind.scope;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.nested.ItemLoop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A column that a rule has selected, which may be nested. */
public final class SelectedColumn {
  public final Columns columns;
  public final String name;

  /**
   * Whether the rule means this column in a row without a schema, or in an item; null if always.
   */
  public final @Nullable Predicate<Frame> guard;

  /** The subscript for each array that it lies in, from the outermost. */
  final List<Integer> indexes;

  /** A column in every item of the arrays that the level lies in. */
  public SelectedColumn(Columns columns, String name) {
    this(columns, name, null, Collections.nCopies(depth(columns.loop()), ColumnPath.EVERY_ITEM));
  }

  private SelectedColumn(
      Columns columns, String name, @Nullable Predicate<Frame> guard, List<Integer> indexes) {
    this.indexes = indexes;
    this.columns = columns;
    this.name = name;
    this.guard = guard;
  }

  /** The name within its row, struct or map. */
  public String name() {
    return name;
  }

  /** The name from the top of the row, with dots and subscripts. */
  public String path() {
    StringBuilder prefix = new StringBuilder(columns.prefix());
    int at = prefix.length();
    for (int i = indexes.size() - 1; i >= 0; i--) {
      at = prefix.lastIndexOf("[*]", at - 1);
      prefix.replace(at, at + 3, ColumnPath.PathSegment.item(indexes.get(i)).text());
    }
    return prefix + name;
  }

  /** The same column under another guard. */
  public SelectedColumn when(@Nullable Predicate<Frame> other) {
    return new SelectedColumn(columns, name, other, indexes);
  }

  /** Another column of the same level and items, with no guard. */
  public SelectedColumn sibling(String other) {
    return new SelectedColumn(columns, other, null, indexes);
  }

  /** Stands for the level that a segment of a path leads to from this column. */
  SelectedColumn into(Columns inside, ColumnPath.PathSegment segment) {
    List<Integer> deeper = new ArrayList<>(indexes);
    if (segment.isSubscript()) {
      deeper.add(segment.index());
    }
    return new SelectedColumn(inside, "", null, deeper);
  }

  /** How many arrays it lies in. */
  public int depth() {
    return indexes.size();
  }

  private static int depth(@Nullable ItemLoop loop) {
    return loop == null ? 0 : 1 + depth(loop.outer());
  }

  boolean isPlural() {
    return indexes.contains(ColumnPath.EVERY_ITEM);
  }

  /** Tells the frames of the items that its subscripts select; null if they select all. */
  @Nullable Predicate<Frame> atItsItems() {
    return indexes.stream().allMatch(index -> index == ColumnPath.EVERY_ITEM)
        ? null
        : frame -> frame.isAt(indexes);
  }

  /** Whether the accessors of both are read in the same frames. */
  public boolean isInSameFrames(SelectedColumn other) {
    return Objects.equals(columns.loop(), other.columns.loop());
  }

  /** Whether both are in the same row, struct or map. */
  public boolean isBeside(SelectedColumn other) {
    return columns.equals(other.columns);
  }

  /** Whether each row or item decides if the rule means this column. */
  public boolean dependsOnRow() {
    return guard != null;
  }

  public boolean isEncrypted() {
    Column column = columns.get(name);
    return column != null && column.storage().plaintext() != null;
  }

  /** Whether there is a column here. Without a schema, a row may still lack it. */
  public boolean exists() {
    return columns.get(name) != null;
  }

  /** What a struct, map, array or JSON text here holds. An array has only its {@link #items}. */
  public @Nullable Columns contents() {
    Column column = columns.get(name);
    if (column == null || column.members() != null) {
      return column == null ? null : column.members();
    }
    Columns contents = StoredColumns.inside(column, columns.prefix() + name + ".", columns.loop());
    if (contents != null) {
      columns.set(name, column.opened(contents));
    }
    return contents;
  }

  /** The items of the array here, or null if it can be no array. */
  public @Nullable Columns items() {
    Columns array = contents();
    return array == null ? null : array.items();
  }

  /** The column as one value, which is absent from the rows that the guard excludes. */
  public Column column() {
    Column column = columns.existing(name).closed();
    return column.from(guarded(column.accessor()));
  }

  /** An accessor that is absent from the rows that the guard excludes. */
  Accessor guarded(Accessor accessor) {
    Predicate<Frame> selected = guard;
    return selected == null
        ? accessor
        : frame -> selected.test(frame) ? accessor.get(frame) : Frame.ABSENT;
  }

  /** The same column, for the rows that either guard selects. */
  SelectedColumn or(SelectedColumn other) {
    Predicate<Frame> either = guard == null || other.guard == null ? null : guard.or(other.guard);
    return indexes.equals(other.indexes)
        ? when(either)
        : new SelectedColumn(columns, name).when(either);
  }
}
