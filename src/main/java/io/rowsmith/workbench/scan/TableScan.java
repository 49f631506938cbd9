package io.rowsmith.workbench.scan;

import io.rowsmith.type.Type;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the personal data in one table. It keeps counts and no values, so its memory grows with the
 * columns and not with the rows. It is not safe for use by several threads.
 */
public final class TableScan {
  private final List<String> tableWords;
  private final Map<String, Field> columns = new LinkedHashMap<>();
  private final Set<String> keys = new HashSet<>();

  /** The name may be qualified, as a topic's is: only what follows its last dot is read. */
  public TableScan(String table) {
    tableWords = NameWords.of(table.substring(table.lastIndexOf('.') + 1));
  }

  /**
   * Adds one column of one row. Pass a null value to have a column judged that has no samples.
   *
   * @param type null or {@link Type#ANY} if it is not known
   * @param value of the class that {@link io.rowsmith.type.Kind} names for its type
   */
  public void add(String column, @Nullable Type type, boolean key, @Nullable Object value) {
    Field seen = columns.computeIfAbsent(column, Field::new);
    if (key) {
      keys.add(column);
    }
    if (type != null) {
      seen.declare(type);
    }
    seen.add(value);
  }

  /** What looks personal so far, in the order of the columns, with one finding for each path. */
  public List<ColumnFinding> findings() {
    Owner owner = Owner.NONE.enter(tableWords, columns.values().stream().map(Field::words));
    Map<String, ColumnFinding> found = new LinkedHashMap<>();
    columns.forEach(
        (name, seen) ->
            seen.judge(
                name,
                owner,
                (path, verdict) ->
                    found.merge(
                        name + '\0' + path,
                        new ColumnFinding(
                            name,
                            path,
                            keys.contains(name),
                            verdict.kind(),
                            verdict.confidence(),
                            verdict.reason()),
                        (first, next) ->
                            next.confidence().compareTo(first.confidence()) > 0 ? next : first)));
    return List.copyOf(found.values());
  }

  /** Every column so far, in the order in which they came. */
  public List<ColumnOutline> columns() {
    return columns.entrySet().stream().map(seen -> seen.getValue().outline(seen.getKey())).toList();
  }

  public List<String> keyColumns() {
    return columns.keySet().stream().filter(keys::contains).toList();
  }
}
