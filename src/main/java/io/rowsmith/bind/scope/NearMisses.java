package io.rowsmith.bind.scope;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.MissingColumn;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.text.Wildcards;
import io.rowsmith.text.regex.Regex;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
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
  private final Set<String> hiddenByName;
  private final Set<String> listed = new HashSet<>();
  private final List<Runnable> checks = new ArrayList<>();
  private boolean filters;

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
  Predicate<String> resembling(ColumnPath path, SelectedColumn place, boolean ignoresMissing) {
    String prefix = place.shape.prefix();
    List<String> written =
        Stream.of(place.name, ColumnPath.unquoted(place.name).join(0, 1)).distinct().toList();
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
    for (SelectedColumn place : candidates) {
      List<String> names = place.shape.isOpen() ? List.of() : place.shape.names();
      checks.add(
          () -> {
            for (String name : names) {
              if (resembling(path, place, isIgnored).test(name)) {
                throw MissingColumn.misspelt(path, place.shape.prefix() + name);
              }
            }
          });
      for (String name :
          !isIgnored && guards(path) && place.shape.prefix().isEmpty()
              ? names
              : List.<String>of()) {
        Type type = requireNonNull(place.shape.get(name)).closed().type();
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

  /** The names that the rule has listed so far and that may be slips for this one. */
  public List<String> slipsFor(String name) {
    return listed.stream().filter(read -> Suggestions.isNearMiss(read, name)).toList();
  }

  /** Tells the columns that a part of a hiding glob misses only by how their words are spelt. */
  Predicate<SelectedColumn> looselyMatching(ColumnPath glob, String part) {
    if (!hidden.selectors().contains(new ColumnList.Glob(glob))) {
      return place -> false;
    }
    Predicate<String> loosely = spellings(part, true);
    return place -> loosely.test(place.name) && !isListed(place.path());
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

  /** Tells the names that a name, or a glob, gives or misses only by how their words are spelt. */
  static Predicate<String> spellings(String written, boolean isGlob) {
    if (isGlob) {
      Predicate<String> loosely = looseGlob(written);
      return name -> loosely.test(words(name));
    }
    String folded = Suggestions.fold(written);
    return name -> Suggestions.fold(name).equals(folded);
  }

  /** The same for each item of a list that has a name or a glob. */
  public static Predicate<String> spellings(ColumnList list) {
    List<Predicate<String>> tests = new ArrayList<>();
    for (ColumnList.Selector selector : list.selectors()) {
      if (selector instanceof ColumnList.Named named) {
        tests.add(spellings(named.path().toString(), false));
      } else if (selector instanceof ColumnList.Glob glob) {
        tests.add(spellings(glob.pattern().toString(), true));
      }
    }
    return name ->
        !ConnectorFields.includes(name) && tests.stream().anyMatch(test -> test.test(name));
  }

  static List<Predicate<String>> spellingsOfParts(ColumnPath path, boolean isGlob) {
    return path.segments().stream()
        .filter(segment -> !segment.isSubscript())
        .map(name -> spellings(name.text(), isGlob))
        .toList();
  }
}
