package io.rowsmith.rule;

import static java.util.stream.Collectors.joining;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.text.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a rule or a pipeline's entry is for.
 *
 * @param included empty for all tables
 * @param excluded those written with {@code !}
 */
public record TableGlobs(List<Wildcards> included, List<Wildcards> excluded) {
  public static final TableGlobs ALL = new TableGlobs(List.of(), List.of());

  public static TableGlobs of(List<String> globs) {
    List<Wildcards> included = new ArrayList<>();
    List<Wildcards> excluded = new ArrayList<>();
    if (globs.isEmpty() || globs.contains("!")) {
      throw new ConfigFault("name at least one table");
    }
    for (String glob : globs) {
      if (glob.matches("(?s).*([\\\\|^\\[\\]()]|\\.\\+).*|!?\\.\\*.*")) {
        throw new ConfigFault(
            "'"
                + glob
                + "' looks like a regular expression, which would match no table. Write a glob, such as public.order*");
      }
      if (glob.startsWith("!")) {
        excluded.add(Wildcards.glob(glob.substring(1).strip()));
      } else {
        included.add(Wildcards.glob(glob));
      }
    }
    return new TableGlobs(List.copyOf(included), List.copyOf(excluded));
  }

  /** The globs as a user would write them. */
  public String text() {
    return equals(ALL)
        ? "*"
        : Stream.concat(
                included.stream().map(Wildcards::pattern),
                excluded.stream().map(glob -> "!" + glob.pattern()))
            .collect(joining(","));
  }

  public boolean matches(TableName table) {
    return (included.isEmpty() || included.stream().anyMatch(table::matches)) && !excludes(table);
  }

  /** Whether the table is neither matched nor left out on purpose. */
  public boolean passesOver(TableName table) {
    return !matches(table) && !excludes(table);
  }

  /**
   * Whether a glob may be the name that a router gives the table. One that names a schema and
   * another table is not.
   */
  public boolean mayNameRouted(TableName table) {
    String name = fold(TableName.lastPart(table.shortName()));
    return included.stream()
        .map(Wildcards::pattern)
        .anyMatch(glob -> !glob.contains(".") || hasWildcard(glob) || fold(glob).contains(name));
  }

  public boolean isWrittenLike(TableGlobs other) {
    return included.stream()
        .map(Wildcards::pattern)
        .toList()
        .equals(other.included.stream().map(Wildcards::pattern).toList());
  }

  public boolean excludes(TableName table) {
    return excluded.stream().anyMatch(table::matches);
  }

  /** Whether a glob other than {@code *} matches the table. */
  public boolean lists(TableName table) {
    return !excludes(table)
        && included.stream().anyMatch(glob -> !glob.pattern().equals("*") && table.matches(glob));
  }

  /**
   * Whether a glob picks the table out, and so tells it from one that another glob was meant for.
   */
  public boolean singlesOut(TableName table, Wildcards other) {
    return included.stream()
        .filter(table::matches)
        .map(glob -> TableName.lastPart(glob.pattern()))
        .anyMatch(
            name ->
                !hasWildcard(name)
                    || !Wildcards.glob(name).matches(TableName.lastPart(other.pattern())));
  }

  /** A glob that would match the table but for letter case, or null. */
  public @Nullable Wildcards missByCase(TableName table) {
    return included.stream()
        .filter(glob -> table.matches(glob.globIgnoringCase()))
        .findFirst()
        .orElse(null);
  }

  /** A glob that was probably meant for the table, or for the table that it is a partition of. */
  public @Nullable Wildcards nearMiss(TableName table) {
    return included.stream().filter(glob -> nearlyMatches(glob, table)).findFirst().orElse(null);
  }

  private static boolean nearlyMatches(Wildcards glob, TableName table) {
    String pattern = glob.pattern();
    Wildcards partitions = Wildcards.glob(pattern + "_*").globIgnoringCase();
    // With another topic.delimiter and no source block, the parts of a name cannot be told apart.
    Wildcards joined = Wildcards.glob("*_" + pattern.replace('.', '_'));
    boolean isJoined =
        table.names().stream().noneMatch(name -> name.contains("."))
            && (pattern.contains(".") || !table.otherNames().isEmpty());
    return table.matches(partitions)
        || (isJoined && table.matches(joined))
        || table.tails().stream().anyMatch(name -> isOneSlipAway(pattern, name));
  }

  /** Every part fits but for case and underscores, except for one slip in one of them. */
  private static boolean isOneSlipAway(String pattern, String name) {
    String[] written = pattern.split("\\.", -1);
    String[] actual = name.split("\\.", -1);
    int slips = written.length == actual.length ? 0 : 2;
    for (int i = 0; i < written.length && slips < 2; i++) {
      String part = fold(actual[i]);
      String glob = fold(written[i]);
      if (!Wildcards.glob(glob).matches(part)) {
        slips += hasSlip(glob, part) ? 1 : 2;
      }
    }
    return slips < 2;
  }

  private static boolean hasSlip(String glob, String name) {
    if (!hasWildcard(glob)) {
      return Suggestions.isNearMiss(glob, name);
    }
    boolean isLongEnough = glob.replaceAll("[*?]", "").length() >= 3;
    for (int i = 0; i < glob.length() && isLongEnough; i++) {
      String head = glob.substring(0, i);
      String rest = glob.substring(i + 1);
      String swapped =
          rest.isEmpty() ? glob : head + rest.charAt(0) + glob.charAt(i) + rest.substring(1);
      if (glob.charAt(i) != '*'
          && Stream.of(head + rest, head + "?" + rest, head + "?" + glob.substring(i), swapped)
              .anyMatch(variant -> Wildcards.glob(variant).matches(name))) {
        return true;
      }
    }
    return false;
  }

  /** Debezium writes an underscore for a character that a topic's name cannot hold. */
  static String fold(String name) {
    return Suggestions.fold(name.replaceAll("[\\s$#@-]", "_"));
  }

  static boolean hasWildcard(String glob) {
    return glob.contains("*") || glob.contains("?");
  }

  /** Whether a glob may name one of the topics that a text with expressions in braces gives. */
  public boolean mayNameTopic(String template) {
    String any = template.replaceFirst("(?s)\\{.*}", "*");
    return included.stream()
        .anyMatch(glob -> Wildcards.glob(any).matches(glob.pattern()) || glob.matches(any));
  }
}
