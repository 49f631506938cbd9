package io.rowsmith.workbench.diff;

import static io.rowsmith.expression.ColumnPath.isWithin;
import static java.util.Objects.requireNonNull;

import io.rowsmith.rule.Exhibit;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.DeclaredType;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.explain.ColumnMap;
import io.rowsmith.workbench.explain.ColumnRoute;
import io.rowsmith.workbench.run.RunningTransform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * All that decides the values of one output column, whatever it is called. It holds secrets, to be
 * compared and never shown.
 */
final class Recipe {
  private final Set<List<Object>> methods = new HashSet<>();
  private final Set<String> secrets = new HashSet<>();
  private final Set<String> tokens = new HashSet<>();
  private final Set<Object> decryptingKeys = new HashSet<>();
  private final Set<String> sources = new HashSet<>();
  private final Set<String> hiddenSources = new HashSet<>();
  private final List<String> steps = new ArrayList<>();

  private Recipe() {}

  /** The recipe of each top-level column of the output, which covers the parts inside it. */
  static Map<String, Recipe> ofColumns(ColumnMap map) {
    Map<String, Recipe> recipes = new LinkedHashMap<>();
    map.columns().keySet().forEach(name -> recipes.put(name, new Recipe()));
    for (ColumnRoute route : map.routes()) {
      String path = route.destination();
      recipes.keySet().stream()
          .filter(column -> route.end() == ColumnRoute.End.COLUMN && isWithin(path, column))
          .max(Comparator.comparingInt(String::length))
          .ifPresent(
              column ->
                  requireNonNull(recipes.get(column)).add(route, path.substring(column.length())));
    }
    for (ColumnRoute route : map.routes()) {
      if (route.end() == ColumnRoute.End.DROPPED && !route.sources().isEmpty()) {
        String part = route.sources().get(0).name();
        recipes.values().stream()
            .filter(
                recipe ->
                    !recipe.sources.contains(part)
                        && recipe.sources.stream().anyMatch(source -> isWithin(part, source)))
            .forEach(recipe -> recipe.lose(part));
      }
    }
    return recipes;
  }

  private void lose(String part) {
    methods.add(List.of(part));
    hiddenSources.add(part);
    steps.add("Drop of '" + part + "'");
  }

  private void add(ColumnRoute route, String part) {
    List<String> names = route.sources().stream().map(ColumnRoute.Source::name).toList();
    sources.addAll(names);
    route.sources().stream()
        .filter(ColumnRoute.Source::hidden)
        .forEach(source -> hiddenSources.add(source.name()));
    List<Object> method = new ArrayList<>(List.of(part, names));
    for (ColumnRoute.AppliedRule applied : route.rules()) {
      Rule rule = applied.rule();
      if (!rule.is(RuleTrait.ONLY_RENAMES)) {
        // The options of a rule that spreads a column list its other results too.
        Object how = rule.is(RuleTrait.SPREADS) ? applied.target() : method(rule, applied.how());
        method.add(List.of(applied.kind(), how, applied.onlyIf(), meaning(rule, names)));
        steps.add(
            applied.kind()
                + (applied.how().isEmpty() || rule.is(RuleTrait.SPREADS)
                    ? ""
                    : " (" + applied.how() + ")")
                + (part.isEmpty() ? "" : " of '" + route.destination() + "'"));
        addKeys(applied);
      }
    }
    methods.add(method);
  }

  /** How a rule works, whatever the order of its options and whether they spell a default out. */
  static Object method(Rule rule, String how) {
    Map<String, ?> values = rule.step().settings().values();
    return values.isEmpty() ? how : values;
  }

  /** What a rule's results depend on, besides what it says of a single column and its keys. */
  static List<Object> meaning(Rule rule, List<String> columns) {
    List<Object> meaning = new ArrayList<>();
    meaning.add(String.valueOf(rule.step().onNull()));
    meaning.add(rule.step().onUnlisted());
    for (Exhibit exhibit : rule.step().exhibits()) {
      if (exhibit instanceof Exhibit.LookupTable table) {
        meaning.add(List.of(Set.copyOf(table.pairs()), table.caseSensitive()));
      } else if (!(exhibit instanceof Exhibit.EncryptionKeys)) {
        meaning.add(exhibit);
      }
    }
    columns.stream()
        .map(rule.commonOptions().columnTypes()::get)
        .filter(Objects::nonNull)
        .map(DeclaredType::type)
        .forEach(meaning::add);
    return meaning;
  }

  private void addKeys(ColumnRoute.AppliedRule applied) {
    Rule rule = applied.rule();
    RunningTransform owner = applied.owner();
    if (applied.hashes() && rule.is(RuleTrait.USES_SECRET) && !rule.is(RuleTrait.UNKEYED_HASH)) {
      secrets.add(
          identity(
              Credential.SECRET,
              owner,
              String.valueOf(rule.commonOptions().environment().secret())));
    }
    for (Exhibit exhibit : rule.step().exhibits()) {
      if (exhibit instanceof Exhibit.EncryptionKeys keys) {
        if (keys.token() != null) {
          tokens.add(identity(Credential.KEYSET, owner, keys.token()));
        }
        decryptingKeys.addAll(keys.readable());
      }
    }
  }

  /** A credential that is not at hand is known only by the placeholder that stands for it. */
  private static String identity(Credential credential, RunningTransform owner, String known) {
    return owner.lacks(credential)
        ? Objects.requireNonNullElse(owner.config().written(credential), credential.placeholder())
            .strip()
        : known;
  }

  boolean hasMethodOf(Recipe other) {
    return methods.equals(other.methods);
  }

  boolean hasSecretOf(Recipe other) {
    return secrets.equals(other.secrets);
  }

  boolean hasTokensOf(Recipe other) {
    return tokens.equals(other.tokens);
  }

  boolean decryptsAllOf(Recipe other) {
    return decryptingKeys.containsAll(other.decryptingKeys);
  }

  boolean givesValuesOf(Recipe other) {
    return hasMethodOf(other) && hasSecretOf(other) && hasTokensOf(other) && decryptsAllOf(other);
  }

  /** Whether it hides something that the other let through. */
  boolean hidesMoreThan(Recipe other) {
    return hiddenSources.stream()
        .anyMatch(
            hidden ->
                other.sources.stream().anyMatch(source -> isWithin(hidden, source))
                    && other.hiddenSources.stream()
                        .noneMatch(earlier -> isWithin(hidden, earlier)));
  }

  boolean showsRawValues() {
    return !hiddenSources.containsAll(sources);
  }

  /** What is done to the column, for people to read. */
  String words() {
    if (!steps.isEmpty()) {
      return String.join(", then ", steps);
    }
    return sources.stream()
        .min(Comparator.comparingInt(String::length))
        .map(name -> "the values of '" + name + "'")
        .orElse("the work of another transform");
  }
}
