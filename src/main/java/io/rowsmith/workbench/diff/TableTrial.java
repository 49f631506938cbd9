package io.rowsmith.workbench.diff;

import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.run.Result;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * How a table's sample records came out under the two configurations. This finds what the rules do
 * not say of themselves, such as the effect of another plugin's transform. It keeps no values.
 */
final class TableTrial {
  final Set<String> inputColumns = new LinkedHashSet<>();
  final Set<String> changedColumns = new HashSet<>();
  boolean keyChanges;
  boolean losesRows;
  boolean gainsRows;

  /** Why the first record that fails only under the new configuration does so. */
  @Nullable String newError;

  /**
   * @param again runs the old configuration once more. What differs between two runs, such as the
   *     time or a randomised ciphertext, is no change.
   */
  void add(Result older, Result newer, Supplier<Result> again) {
    RecordView input = RecordView.of(older.input());
    inputColumns.addAll(input.row().keySet());
    if (newer.isError() && !older.isError() && newError == null) {
      newError = newer.reason();
    }
    if (older.isError() || newer.isError() || input.after() == null) {
      return;
    }
    RecordView before = row(older);
    RecordView after = row(newer);
    losesRows |= before != null && after == null;
    gainsRows |= before == null && after != null;
    if (before == null || after == null) {
      return;
    }
    keyChanges |= !key(older, before).equals(key(newer, after));
    Set<String> differing = differing(before.row(), after.row());
    if (!changedColumns.containsAll(differing)) {
      RecordView repeated = row(again.get());
      differing.removeAll(
          differing(before.row(), repeated == null ? before.row() : repeated.row()));
      changedColumns.addAll(differing);
    }
  }

  private static @Nullable RecordView row(Result result) {
    ConnectRecord<?> output = result.output();
    RecordView view = output == null || result.isError() ? null : RecordView.of(output);
    return view == null || view.after() == null ? null : view;
  }

  private static String key(Result result, RecordView view) {
    return RecordView.json(view.key())
        + RecordView.types(Objects.requireNonNull(result.output()).keySchema());
  }

  private static Set<String> differing(
      Map<String, @Nullable Object> first, Map<String, @Nullable Object> second) {
    Set<String> names = new HashSet<>(first.keySet());
    names.removeIf(
        name ->
            !second.containsKey(name)
                || RecordView.json(first.get(name)).equals(RecordView.json(second.get(name))));
    return names;
  }
}
