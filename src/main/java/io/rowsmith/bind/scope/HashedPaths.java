package io.rowsmith.bind.scope;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.RuleTrait;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The hashes of a row that no schema tells of, by their paths. A column's storage knows of its hash
 * only within one plan, and only until whatever it lies in is renamed.
 */
public final class HashedPaths {
  /** Each new path has the later transforms bound again, and a glob can find keys without end. */
  private static final int MOST = 100;

  private Set<String> paths;

  /** It starts with those that the task's earlier transforms have left. */
  HashedPaths(Set<String> paths) {
    this.paths = new HashSet<>(paths);
  }

  public Set<String> paths() {
    return Set.copyOf(paths);
  }

  boolean includes(SelectedColumn selected) {
    Column column = selected.columns.existing(selected.name);
    return column.origin() != null
        && !column.storage().hasSchema()
        && paths.contains(selected.columns.prefix() + selected.name);
  }

  /** Adds those that these columns, and the ones inside them, know of. */
  public void collect(@Nullable Columns columns) {
    if (columns == null) {
      return;
    }
    for (String name : columns.names()) {
      Column column = columns.existing(name);
      if (!column.storage().hasSchema() && column.storage().isHashed() && paths.size() < MOST) {
        paths.add(columns.prefix() + name);
      }
      collect(column.members());
    }
    collect(columns.openedItems());
  }

  /** Takes in what a rule has done to the row. */
  public void follow(List<Effect> effects) {
    paths =
        paths.stream()
            .map(path -> after(effects, path))
            .filter(Objects::nonNull)
            .collect(Collectors.toCollection(HashSet::new));
  }

  /** The path under its new names, or null if it was dropped or written to. */
  private static @Nullable String after(List<Effect> effects, String path) {
    String now =
        Effect.renamed(
            effects.stream().filter(effect -> effect.rule().is(RuleTrait.ONLY_RENAMES)).toList(),
            path);
    boolean isLost =
        now.equals(path) && effects.stream().anyMatch(effect -> replaces(effect, path));
    return isLost ? null : now;
  }

  private static boolean replaces(Effect effect, String path) {
    boolean keepsName =
        effect.rule().is(RuleTrait.ONLY_RENAMES) && effect.moved().equals(effect.target());
    return !keepsName
        && effect.edited().stream().anyMatch(column -> ColumnPath.isWithin(path, column));
  }
}
