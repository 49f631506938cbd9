package io.rowsmith.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowsmith.error.DataFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Storage.StoredField;
import io.rowsmith.type.Order;
import io.rowsmith.type.Type;
import io.rowsmith.type.Zeros;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a {@code before} image may lack a value that a filter depends on. For a column that
 * the database did not log, Debezium sends NULL or, if the column is required, its default or a
 * zero. A rule may have turned that into any value, so the images that the task's earlier
 * transforms were given are searched too.
 */
public final class StandIns {
  private final List<ColumnReader> keyColumns;
  private final List<ColumnReader> others;
  private final List<String> inputs;

  /** Read and written without a lock: it is immutable, and is checked before it is used. */
  private @Nullable Sources sources;

  /** The search among the columns that an earlier transform's plan makes the inputs from. */
  private record Sources(Plan plan, StandIns standIns) {}

  /** The inputs are the paths in this transform's input that the other columns come from. */
  public StandIns(List<ColumnReader> keyColumns, List<ColumnReader> others, List<String> inputs) {
    this.keyColumns = keyColumns;
    this.others = others;
    this.inputs = inputs;
  }

  /** The {@code after} image is null for a delete. */
  boolean mayBeIn(Frame before, @Nullable Frame after) {
    try {
      for (ColumnReader read : others) {
        if (!read.isAbsent(before) || (after != null && !read.isAbsent(after))) {
          Object value = read.evaluate(before);
          if (value == null || Zeros.isZero(value) || same(value, read.defaultValue())) {
            return true;
          }
        }
      }
      // An update never changes the key, so its after image shows what the key was.
      for (ColumnReader read : keyColumns) {
        if (after != null && !same(read.evaluate(before), read.evaluate(after))) {
          return true;
        }
      }
    } catch (DataFault unreadable) {
      return true;
    }
    Event earlier = before.event.earlier;
    return earlier != null
        && earlier.before != null
        && sourcesIn(requireNonNull(earlier.plan)).mayBeIn(earlier.before, earlier.after);
  }

  private static boolean same(@Nullable Object a, @Nullable Object b) {
    return Order.compareAny(a, b) == 0;
  }

  @SuppressWarnings("ReferenceEquality")
  private StandIns sourcesIn(Plan plan) {
    Sources known = sources;
    if (known == null || known.plan() != plan) {
      known = new Sources(plan, followBack(plan.summary()));
      sources = known;
    }
    return known.standIns();
  }

  private StandIns followBack(Plan.Summary plan) {
    StandIns found = new StandIns(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (String path : Set.copyOf(inputs)) {
      boolean isWritten =
          plan.effects().stream().anyMatch(effect -> ColumnPath.isWithin(path, effect.target()));
      for (String source : plan.hidden().history().inputsOf(path)) {
        boolean isKey = keyNames(plan.tableInput()).contains(source);
        if (!isKey) {
          found.inputs.add(source);
        }
        if (isWritten) {
          (isKey ? found.keyColumns : found.others).addAll(readers(plan, source));
        }
      }
    }
    return found;
  }

  private static List<String> keyNames(TableInput input) {
    return input.keyNames() != null || input.key() == null
        ? requireNonNullElse(input.keyNames(), List.of())
        : input.key().type().members().stream().map(Type.Member::name).toList();
  }

  /** For the top-level columns that a path may lie in, since only whole columns go unlogged. */
  private static List<ColumnReader> readers(Plan.Summary plan, String path) {
    Storage row = requireNonNull(plan.tableInput().row());
    List<StoredField> columns = row.fields(Accessor.ROW);
    if (columns == null) {
      columns =
          ColumnPath.withParents(path).stream()
              .map(name -> new StoredField(name, requireNonNull(row.entry()), entry(name)))
              .toList();
    }
    return columns.stream()
        .filter(column -> ColumnPath.isWithin(path, column.name()))
        .map(
            column ->
                new ColumnReader(
                    column.name(),
                    new Storage.Stored(column.storage(), column.accessor()),
                    false,
                    column.storage().type(),
                    plan.rules().get(0).commonOptions().marker(),
                    null))
        .toList();
  }

  private static Accessor entry(String name) {
    return frame ->
        frame.row instanceof Map<?, ?> row && row.containsKey(name) ? row.get(name) : Frame.ABSENT;
  }
}
