package io.rowsmith.bind.scope;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.schemaless.DeeperSearch;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.text.Wildcards;
import io.rowsmith.text.regex.Regex;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that one rule lists, and the columns that it may have meant by those that a row lacks.
 * A rule that hides or filters must not miss in silence, so it is held to more than the others.
 */
public final class NearMisses {
  private final ColumnList hidden;
  private final Set<String> hiddenByName;
  private final Set<String> listed = new HashSet<>();
  private final List<Runnable> checks = new ArrayList<>();
  private boolean filters;
  private @Nullable DeeperSearch deeperSearch;

  public NearMisses(ColumnList hidden) {
    this.hidden = hidden;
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

  /** Whether missing this column would let out what the rule is to keep back. */
  public boolean guards(ColumnPath path) {
    return filters || hiddenByName.contains(path.toString());
  }

  /** Tells the names beside a place that the rule may have meant by it. */
  public Predicate<String> resembling(
      ColumnPath path, SelectedColumn place, boolean ignoresMissing) {
    String prefix = place.shape.prefix();
    List<String> written = Stream.of(place.name, place.name.split("\\.", 2)[0]).distinct().toList();
    if (!guards(path)) {
      return other ->
          !written.contains(other) && written.stream().anyMatch(other::equalsIgnoreCase);
    }
    return other ->
        !written.contains(other)
            && !ColumnResolver.belongsToConnector(other)
            && written.stream()
                .anyMatch(
                    name ->
                        ignoresMissing
                            ? Suggestions.fold(name).equals(Suggestions.fold(other))
                            : Suggestions.isNearMiss(name, other))
            && !isListed(prefix + other);
  }

  /**
   * Under {@code missing.column=ignore}, refuses another spelling of a column that a schema lacks.
   */
  void checkIgnored(ColumnPath path, List<SelectedColumn> candidates) {
    for (SelectedColumn place : candidates) {
      List<String> names = place.shape.isOpen() ? List.of() : place.shape.names();
      checks.add(
          () -> {
            for (String name : names) {
              if (resembling(path, place, true).test(name)) {
                throw fault(path, place.shape.prefix() + name);
              }
            }
          });
    }
  }

  /**
   * Refuses to skip an overwrite, which would leave the column raw, for want of a column that is a
   * near miss of it.
   *
   * @param skipped tells the rows that lack all that the formula reads; null if the table does
   */
  public void checkSkipped(
      RuleScope binding, ColumnPath target, @Nullable Predicate<Frame> skipped) {
    String name = target.toString();
    for (String read : listed) {
      if (Suggestions.isNearMiss(read, name)) {
        for (SelectedColumn place : new ColumnResolver(binding).find(target)) {
          binding.refuse(
              new SelectedColumn(place.shape, place.name, skipped),
              fault(ColumnPath.exactly(read), name).getMessage());
        }
      }
    }
  }

  /** Runs the checks that had to wait until the rule had listed all of its names. */
  public void finish() {
    checks.forEach(Runnable::run);
  }

  public static BindFault fault(ColumnPath path, String present) {
    return new BindFault(
        "there is no column '"
            + path
            + "'. Did you mean '"
            + present
            + "'? If that is another column, leave this table out with 'tables'");
  }

  /** Refuses the columns that a hiding glob misses only by how their words are spelt. */
  void checkGlob(RuleScope binding, ColumnPath glob, String part, List<SelectedColumn> passedOver) {
    if (hidden.selectors().contains(new ColumnList.Glob(glob))) {
      Predicate<String> loosely = looseGlob(part);
      for (SelectedColumn place : passedOver) {
        if (loosely.test(words(place.name)) && !isListed(place.path())) {
          binding.refuse(
              place,
              "'"
                  + glob
                  + "' misses the column '"
                  + place.path()
                  + "' only by letter case or underscores. List that column too or, if it is to stay as it is, list the others by name");
        }
      }
    }
  }

  /**
   * Matches the {@link #words} of a name. Underscores are passed over only between whole words, so
   * that {@code *ssn*} is no match for {@code class_name}, nor {@code *_id} for {@code paid}.
   */
  private static Predicate<String> looseGlob(String glob) {
    Wildcards plain = Wildcards.glob(words(glob));
    List<String> parts = new ArrayList<>();
    for (String literal : glob.split("\\*", -1)) {
      String letters =
          Suggestions.fold(literal)
              .codePoints()
              .mapToObj(
                  letter -> letter == '?' ? "[^_]" : "\\x{" + Integer.toHexString(letter) + "}")
              .collect(Collectors.joining("_*"));
      parts.add(
          literal.isEmpty()
              ? ""
              : (literal.startsWith("_") ? "_" : "")
                  + "_"
                  + letters
                  + "_"
                  + (literal.endsWith("_") ? "_" : ""));
    }
    Regex wholeWords = Regex.tryCompile("(?s)" + String.join(".*", parts));
    return name ->
        plain.matches(name)
            || (wholeWords != null && wholeWords.matchesAll("_" + name.replace("_", "__") + "_"));
  }

  /** A name in lower case, with an underscore wherever camel case starts a word. */
  private static String words(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "_")
        .toLowerCase(Locale.ROOT);
  }

  /** The search of the row as the rule finds it. */
  public DeeperSearch deeperSearch(Columns row) {
    if (deeperSearch == null) {
      deeperSearch = new DeeperSearch(row.editedColumns(), this::isListed);
    }
    return deeperSearch;
  }
}
