package io.rowsmith.bind.scope;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.MissingColumn;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The names that one rule lists, and the columns that it may have meant by those that a row lacks.
 * A rule that hides or filters must not miss in silence, so it is held to more than the others.
 */
public final class NearMisses {
  private final ColumnList hidden;
  private final Set<ColumnList.Selector> hiddenItems;
  private final Set<String> hiddenByName;
  private final Set<String> listed = new HashSet<>();
  private final List<Runnable> checks = new ArrayList<>();
  private boolean filters;

  public NearMisses(ColumnList hidden) {
    this.hidden = hidden;
    this.hiddenItems = Set.copyOf(hidden.selectors());
    this.hiddenByName =
        hidden.named().stream().map(ColumnPath::toString).collect(Collectors.toSet());
  }

  public void markFilter() {
    filters = true;
  }

  void list(ColumnPath path) {
    listed.add(path.toString());
  }

  /** The answer is complete only once the rule is bound. */
  boolean isListed(String path) {
    return listed.contains(path) || hidden.selectsWhole(path);
  }

  /** As {@link #isListed} for a field inside a column, which a glob of one part does not reach. */
  boolean isListedInside(String path) {
    return listed.contains(path)
        || hidden.items().stream()
            .anyMatch(
                item ->
                    item.selectsWhole(path) && (item.text().contains(".") || !path.contains(".")));
  }

  /** Whether missing this column would let out what the rule is to keep back. */
  public boolean guards(ColumnPath path) {
    return filters || hiddenByName.contains(path.toString());
  }

  /** Tells the names beside a place that the rule may have meant by it. */
  Predicate<String> resembling(ColumnPath path, SelectedColumn selected, boolean ignoresMissing) {
    String prefix = selected.columns.prefix();
    List<String> written =
        Stream.of(selected.name, ColumnPath.unquoted(selected.name).join(0, 1)).distinct().toList();
    if (!guards(path)) {
      return other ->
          !written.contains(other) && written.stream().anyMatch(other::equalsIgnoreCase);
    }
    return other ->
        !written.contains(other)
            && !ConnectorFields.includes(other)
            && written.stream()
                .anyMatch(
                    name ->
                        ignoresMissing
                            ? Suggestions.fold(name).equals(Suggestions.fold(other))
                            : Suggestions.isNearMiss(name, other))
            && !isListed(prefix + other);
  }

  /**
   * Where a schema may lack a column, refuses another spelling of it. Unless missing columns are
   * ignored, a guarded one must not be deeper down either.
   */
  void checkAbsent(ColumnPath path, List<SelectedColumn> candidates, boolean isIgnored) {
    for (SelectedColumn selected : candidates) {
      List<String> names = selected.columns.isOpen() ? List.of() : selected.columns.names();
      checks.add(
          () -> {
            for (String name : names) {
              if (resembling(path, selected, isIgnored).test(name)) {
                throw MissingColumn.misspelt(path, selected.columns.prefix() + name);
              }
            }
          });
      for (String name :
          !isIgnored && guards(path) && selected.columns.isTop() ? names : List.<String>of()) {
        Type type = selected.columns.existing(name).closed().type();
        checks.add(() -> refuseDeeper(path.toString(), name, type));
      }
    }
  }

  private void refuseDeeper(String absent, String path, Type type) {
    if (isListedInside(path) || ConnectorFields.includes(path)) {
      return;
    }
    if (path.endsWith("." + absent)) {
      throw new BindFault(
          "there is no column '"
              + absent
              + "', but there is '"
              + path
              + "' deeper down. Write that path");
    }
    if (type.kind() == Kind.ARRAY) {
      refuseDeeper(absent, path + "[*]", type.element());
    } else if (type.kind() == Kind.STRUCT) {
      type.members()
          .forEach(field -> refuseDeeper(absent, path + "." + field.name(), field.type()));
    }
  }

  /** Runs the checks that had to wait until the rule had listed all of its names. */
  public void finish() {
    checks.forEach(Runnable::run);
  }

  /** The columns that the rule hides. */
  public ColumnList hidden() {
    return hidden;
  }

  /** Whether this very name or glob is one with which the rule hides columns. */
  boolean hides(ColumnList.Selector item) {
    return hiddenItems.contains(item);
  }

  /** The names that the rule has listed so far and that may be slips for this one. */
  public List<String> slipsFor(String name) {
    return listed.stream().filter(read -> Suggestions.isNearMiss(read, name)).toList();
  }

  /** Tells the columns that a part of a hiding glob misses only by how their words are spelt. */
  Predicate<SelectedColumn> looselyMatching(ColumnPath glob, String part) {
    if (!hides(new ColumnList.Glob(glob))) {
      return selected -> false;
    }
    Predicate<String> loosely = CaseVariants.of(part, true);
    return selected -> loosely.test(selected.name) && !isListed(selected.path());
  }
}
