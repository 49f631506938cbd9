package io.rowsmith.bind.guard;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.KeyView;
import io.rowsmith.bind.scope.PathValues;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.TextKeyCheck;
import io.rowsmith.rule.Effect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a key that would still show what a rule has hidden in the row.
 *
 * @param earlier the rule's scope over the row as it found it
 * @param key the key as the rule found it
 */
public record KeyLeaks(RuleScope earlier, KeyView key) {
  /** Checks the key once the rule is bound. The paths are those that it has hidden. */
  public void check(Set<String> hidden, List<Effect> effects) {
    if (key.isOutOfReach()) {
      checkSources(
          earlier, source -> hidden.stream().anyMatch(path -> ColumnPath.isWithin(source, path)));
      checkText(hidden, Effect.altered(effects));
      return;
    }
    for (String name : key.names()) {
      if (earlier.rule().step().hides().mayReach(name)) {
        continue;
      }
      for (String path : hidden) {
        if (path.contains(".") && lastName(path).equals(lastName(name))) {
          checkCopy(name, path);
        }
      }
    }
  }

  /** Refuses to hide a column that an earlier rule has built into a key that no rule can reach. */
  static void checkSources(RuleScope scope, Predicate<String> isHidden) {
    for (String source : scope.input().provenance().keySources()) {
      if (isHidden.test(source)) {
        throw new BindFault(
            "the key is made from '"
                + source
                + "', whose value would stay readable there. Put this rule ahead of any SetKey, set key.column="
                + source
                + " if the key is that one value, or set apply.to=value to leave the key as it is");
      }
    }
  }

  /**
   * A misspelt {@code key.column} would leave in the key what the rule hides in the row.
   *
   * @param names what the rule has left the key's one value called
   */
  public static void checkName(List<String> names, Columns row, List<Effect> effects) {
    for (String name : names) {
      for (String column : Effect.altered(effects)) {
        if (!name.contains(".")
            && Suggestions.isNearMiss(name, column)
            && !row.wasVacated(name)
            && row.get(name) == null) {
          throw new BindFault(
              "key.column names '"
                  + name
                  + "', which the row does not have. Did you mean '"
                  + column
                  + "'? If not, set apply.to=value");
        }
      }
    }
  }

  private void checkText(Set<String> hidden, List<String> altered) {
    Map<String, Accessor> rawValues = new LinkedHashMap<>();
    hidden.forEach(path -> rawValues.computeIfAbsent(path, this::rawValue));
    if (!rawValues.isEmpty() || !altered.isEmpty()) {
      earlier.add(TextKeyCheck.of(earlier.rule(), rawValues, altered));
    }
  }

  /** Gives the value at a path or, in an array, the list of them. Null if there is none. */
  private @Nullable Accessor rawValue(String path) {
    List<SelectedColumn> selection = new ColumnResolver(earlier).find(ColumnPath.unquoted(path));
    if (selection.isEmpty()) {
      return null;
    }
    PathValues values = new PathValues(earlier);
    return selection.stream().anyMatch(selected -> selected.depth() > 0)
        ? values.all(selection, item -> true)
        : values.one(selection).accessor();
  }

  private static String lastName(String path) {
    return Suggestions.fold(path.substring(path.lastIndexOf('.') + 1));
  }

  /**
   * Tools that put the row one level down write {@code data.id} into the key as {@code id} or
   * {@code pk.id}. A key column that the row has too is a column in its own right, and no such
   * copy.
   */
  private void checkCopy(String name, String path) {
    Accessor raw = rawValue(path);
    if (raw == null) {
      return;
    }
    Accessor inKey = key.columns().existing(name).closed().accessor();
    Column inRow = earlier.columns().get(name);
    earlier.refuseRecords(
        path,
        new BindFault(
            "the key's column '"
                + name
                + "' holds this value too, which would stay readable there. List it too,"
                + " or set apply.to=value to leave the key as it is"),
        event -> {
          Frame image = event.newest();
          return event.key != null
              && image != null
              && (inRow == null || Frame.isAbsent(inRow.accessor().get(image)))
              && holds(raw.get(image), inKey.get(event.key));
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
