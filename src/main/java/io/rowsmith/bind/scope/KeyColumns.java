package io.rowsmith.bind.scope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.TextKeyCheck;
import io.rowsmith.type.Json;
import io.rowsmith.type.Kind;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A table's key while rules are bound to it: a struct, a map, or one value that only {@code
 * key.column} can name.
 */
public final class KeyColumns {
  private final Columns columns;
  private final boolean isValue;
  private final boolean isRebuilt;
  private @Nullable String valueName;

  /** The names are those of a key that is a map, and otherwise null. */
  public KeyColumns(Storage format, @Nullable List<String> names, boolean isRebuilt) {
    this.isRebuilt = isRebuilt;
    isValue = (names == null || format.entry() == null) && format.type().kind() != Kind.STRUCT;
    columns =
        isValue
            ? Columns.ofValue(format, "")
            : names == null
                ? requireNonNull(Columns.of(format, Accessor.ROW, ""))
                : Columns.ofKeys(format, names);
  }

  /**
   * The key as a rule sees it, or null if it is a value that the rule has no name for. Rules that
   * share a {@code key.column} follow that column through their renames.
   */
  public @Nullable Columns reach(@Nullable String name) {
    if (isValue && name != null && !name.equals(valueName)) {
      columns.relabel(columns.names().get(0), name);
      valueName = name;
    }
    return isValue && name == null ? null : columns;
  }

  public boolean isValue() {
    return isValue;
  }

  /** The key as it is now, for a rule that has {@linkplain #reach reached} these of its columns. */
  public KeyView view(List<String> names) {
    return new KeyView(columns.copy(), isValue, names);
  }

  /** The key for a rule that is to leave it alone. */
  public Columns none() {
    return Columns.ofKeys(columns.format(), List.of());
  }

  /** A misspelt {@code key.column} would leave in the key what the rule hides in the row. */
  public void checkName(Columns row, List<String> altered) {
    for (String name : isValue ? columns.names() : List.<String>of()) {
      for (String column : altered) {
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

  /**
   * Guards a key that the rule cannot {@link #reach}.
   *
   * @param earlier the rule's scope over the row as it found it
   */
  public static void checkText(RuleScope earlier, Collection<String> hidden, List<String> altered) {
    Map<String, Accessor> rawValues = new LinkedHashMap<>();
    for (String path : hidden) {
      List<SelectedColumn> places = new ColumnResolver(earlier).find(ColumnPath.unquoted(path));
      if (!places.isEmpty()) {
        rawValues.put(path, new PathValues(earlier).oneOrAll(places));
      }
    }
    Map<String, String> byQuotedName = new LinkedHashMap<>();
    altered.forEach(name -> byQuotedName.put(Json.write(name), name));
    if (!rawValues.isEmpty() || !altered.isEmpty()) {
      earlier.add(new TextKeyCheck(earlier.rule(), rawValues, byQuotedName));
    }
  }

  /** Refuses to hide a column that an earlier rule has built into a key that no rule can reach. */
  public static void checkSources(List<String> sources, Predicate<String> isHidden) {
    for (String source : sources) {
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

  /** The output's key, or null if it is the input's. */
  public Storage.@Nullable Stored assemble() {
    if (!columns.isEdited()) {
      return isRebuilt ? new Storage.Stored(columns.format(), Accessor.ROW) : null;
    }
    if (!isValue) {
      return columns.assemble(columns.format());
    }
    if (columns.names().size() != 1) {
      throw new BindFault("the key is a single value, so it must stay one column");
    }
    Column column = requireNonNull(columns.get(columns.names().get(0))).closed();
    return new Storage.Stored(column.format(), column.storedCell());
  }
}
