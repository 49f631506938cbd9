package io.rowsmith.workbench.run;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowsmith.connect.document.ShownDocuments;
import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.connect.envelope.Images;
import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Lineage;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rules that a run's records never gave anything to do. */
public final class UnusedRules {
  private static final int MOST_NAMED = 3;
  private static final int MOST_TOPICS = 10_000;

  private final List<WrittenRule> rules;
  private final Set<WrittenRule> effective = new HashSet<>();

  private final Map<WrittenRule, Long> tombstones = new HashMap<>();
  private final Set<String> keptTopics = new HashSet<>();

  /**
   * The settings for those topics. One that no record reached was overridden, which is no fault.
   */
  private final Set<WrittenRule> settings = new HashSet<>();

  /** For each rule, whether each input column that it reads has been in any row. */
  private final Map<WrittenRule, Map<String, Boolean>> columns = new HashMap<>();

  /** For each way through the chain, the columns that its rules still wait for. */
  private final Cache<List<Identity>, List<Wanted>> waiting =
      Caffeine.newBuilder().maximumSize(1_000).executor(Runnable::run).build();

  private record Wanted(WrittenRule rule, String column) {}

  /** Stands for a plan, without hashing all that it holds. */
  private record Identity(BoundRule last) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Identity identity && identity.last == last;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(last);
    }
  }

  public UnusedRules(Chain chain) {
    this.rules = chain.rules();
  }

  public void add(Result result) {
    if (result.input().value() == null) {
      result
          .steps()
          .forEach(step -> step.written().forEach(rule -> tombstones.merge(rule, 1L, Long::sum)));
    }
    String topic = String.valueOf(result.input().topic());
    if (result.outcome() == Outcome.KEPT
        && keptTopics.size() < MOST_TOPICS
        && keptTopics.add(topic)
        && !RecordParts.of(result.input()).isControl()) {
      for (Result.Pass pass : result.passes()) {
        List<Rule> set =
            pass.transform().recorder().ask(program -> program.settingsFor(TableName.of(topic)));
        settings.addAll(pass.transform().written().of(set));
      }
    }
    List<Identity> way = new ArrayList<>();
    for (Result.Pass pass : result.passes()) {
      if (!pass.steps().isEmpty()) {
        way.add(new Identity(pass.steps().get(pass.steps().size() - 1)));
      }
    }
    List<Wanted> wanted = waiting.get(way, key -> wanted(result));
    Images shown = wanted.isEmpty() ? null : RecordParts.of(result.input()).images();
    if (shown != null && shown.schema() == null && result.input().value() != null) {
      List<Object> images = new ArrayList<>(shown.list());
      images.add(ShownDocuments.changedFields(result.input().value()));
      wanted.removeIf(
          one -> {
            boolean found =
                images.stream()
                    .anyMatch(image -> holds(image, ColumnPath.unquoted(one.column()), 0));
            columns
                .computeIfAbsent(one.rule(), rule -> new LinkedHashMap<>())
                .merge(one.column(), found, Boolean::logicalOr);
            return found;
          });
    }
  }

  /** A schema proves that a column exists, but a row without one may simply lack it. */
  private List<Wanted> wanted(Result result) {
    Lineage lineage = BoundRule.lineage(result.steps());
    List<Wanted> wanted = new ArrayList<>();
    boolean original = true;
    for (Result.Pass pass : result.passes()) {
      // Another plugin's transform may add columns that the input does not show.
      original &= pass.transform().config().type() != null;
      for (BoundRule step : pass.steps()) {
        if (!step.effects().isEmpty() || step.owns(result.decider())) {
          effective.addAll(step.written());
        }
        for (Effect effect : original ? step.effects() : List.<Effect>of()) {
          for (String column : effect.sources()) {
            if (lineage.readBy(effect).sources().contains(column)) {
              step.written().forEach(rule -> wanted.add(new Wanted(rule, column)));
            }
          }
        }
      }
    }
    return wanted;
  }

  /** Whether a value has the rest of a path, from one of its segments on. */
  private static boolean holds(@Nullable Object value, ColumnPath path, int from) {
    if (from == path.size()) {
      return true;
    }
    Object holder = DocumentForm.TEXT.parsed(value);
    if (path.isSubscript(from)) {
      return holder instanceof String
          || (holder instanceof List<?> items
              && items.stream().anyMatch(item -> holds(item, path, from + 1)));
    }
    return holder instanceof Map<?, ?> map
        && (map.containsKey(path.join(from, path.size()))
            || (map.containsKey(path.join(from, from + 1))
                && holds(map.get(path.join(from, from + 1)), path, from + 1)));
  }

  /**
   * A sentence for each rule that never matched, or one for all those of tables without records.
   */
  public List<String> unmatched() {
    Set<String> absent = new LinkedHashSet<>(rules.stream().map(WrittenRule::tables).toList());
    absent.remove("*");
    rules.stream()
        .filter(rule -> rule.counts().total() > 0 || settings.contains(rule))
        .forEach(rule -> absent.remove(rule.tables()));
    boolean summed =
        rules.stream().filter(rule -> absent.contains(rule.tables())).count() > MOST_NAMED;
    List<String> sentences = new ArrayList<>();
    if (summed) {
      sentences.add(
          "No record is of "
              + String.join(
                  ", ", absent.stream().limit(MOST_NAMED).map(table -> "'" + table + "'").toList())
              + (absent.size() > MOST_NAMED
                  ? " or "
                      + Wording.count(absent.size() - MOST_NAMED, "other table")
                      + " with rules"
                  : ""));
    }
    Set<List<String>> alternatives = new HashSet<>();
    for (WrittenRule rule : rules) {
      if (rule.rule().is(RuleTrait.TAKES_EITHER_NAME)) {
        names(rule).forEach(name -> alternatives.add(List.of(rule.tables(), name)));
      }
    }
    for (WrittenRule rule : rules) {
      Predicate<String> mayBeAbsent = name -> alternatives.contains(List.of(rule.tables(), name));
      if ((summed && absent.contains(rule.tables()))
          || (rule.counts().total() == 0 && settings.contains(rule))) {
        continue;
      }
      List<String> unseen =
          columns.getOrDefault(rule, Map.of()).entrySet().stream()
              .filter(seen -> !seen.getValue() && !mayBeAbsent.test(seen.getKey()))
              .map(seen -> "'" + seen.getKey() + "'")
              .toList();
      if (rule.counts().total() == 0) {
        sentences.add(
            rule.name()
                + ": no record "
                + (rule.tables().equals("*")
                    ? ""
                    : "of a table that matches '" + rule.tables() + "' ")
                + "reached it");
      } else if (!effective.contains(rule)
          && selectsColumns(rule.rule())
          && names(rule).noneMatch(mayBeAbsent)) {
        sentences.add(
            rule.name()
                + (tombstones.getOrDefault(rule, 0L) == rule.counts().total()
                    ? ": only tombstones reached it"
                    : ": it selected no column"));
      } else if (!unseen.isEmpty()) {
        sentences.add(rule.name() + ": no row has " + String.join(" or ", unseen));
      }
    }
    return sentences;
  }

  private static Stream<String> names(WrittenRule rule) {
    return rule.rule().step().reads().named().stream().map(ColumnPath::toString);
  }

  /**
   * A list of what may pass, a naming convention or a route is right even if it changes no column.
   */
  private static boolean selectsColumns(Rule rule) {
    return !rule.step().reads().isEmpty()
        && !rule.is(RuleTrait.DROPS_OTHERS)
        && !rule.is(RuleTrait.REFUSES_UNLISTED_COLUMNS)
        && !rule.is(RuleTrait.ROUTES)
        && !rule.is(RuleTrait.REKEYS);
  }
}
