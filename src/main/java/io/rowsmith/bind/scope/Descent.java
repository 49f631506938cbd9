package io.rowsmith.bind.scope;

import io.rowsmith.expression.ColumnPath;

/**
 * One level of a path or glob.
 *
 * @param holder the column to enter, with a guard for the frames in which the path leads there
 * @param next the segment that names something inside it
 * @param isExact whether no wildcard chose the column
 */
record Descent(SelectedColumn holder, ColumnPath path, int next, boolean isGlob, boolean isExact) {
  boolean byItems() {
    return path.isSubscript(next);
  }

  Column column() {
    return holder.columns.existing(holder.name);
  }
}
