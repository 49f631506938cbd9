package io.rowsmith.bind.guard;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.PathValues;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.rule.RuleFailure;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a key that keeps the value of a hidden path under the path's last name. Tools that put
 * the row one level down write such keys: {@code data.id} is {@code id} or {@code pk.id} there.
 *
 * @param earlier the rule's scope over the row as it found it
 */
public record KeyCopies(RuleScope earlier, Columns key) {
  public void check(Collection<String> hidden) {
    for (String name : key.names()) {
      if (earlier.rule().step().hides().mayReach(name)) {
        continue;
      }
      for (String path : hidden) {
        if (path.contains(".") && lastName(path).equals(lastName(name))) {
          compare(name, path);
        }
      }
    }
  }

  private static String lastName(String path) {
    return Suggestions.fold(path.substring(path.lastIndexOf('.') + 1));
  }

  /** A key column that the row has too is a column in its own right, and no copy. */
  private void compare(String name, String path) {
    List<SelectedColumn> places = new ColumnResolver(earlier).find(ColumnPath.unquoted(path));
    if (places.isEmpty()) {
      return;
    }
    Accessor raw = new PathValues(earlier).oneOrAll(places);
    Accessor inKey = requireNonNull(key.get(name)).closed().cell();
    Column inRow = earlier.shape().get(name);
    RuleFailure failure =
        new RuleFailure(
            earlier.rule(),
            path,
            new BindFault(
                "the key's column '"
                    + name
                    + "' holds this value too, which would stay readable there. List it too,"
                    + " or set apply.to=value to leave the key as it is"));
    earlier.add(
        event -> {
          Frame image = event.newest();
          if (event.key != null
              && image != null
              && (inRow == null || Frame.isAbsent(inRow.cell().get(image)))
              && holds(raw.get(image), inKey.get(event.key))) {
            throw failure;
          }
        });
  }

  /** A key may hold a number as text, or the other way round. */
  private static boolean holds(@Nullable Object raw, @Nullable Object value) {
    return raw instanceof List<?> items
        ? items.stream().anyMatch(item -> holds(item, value))
        : raw != null
            && value != null
            && Frame.isValue(raw)
            && raw.toString().equals(value.toString());
  }
}
