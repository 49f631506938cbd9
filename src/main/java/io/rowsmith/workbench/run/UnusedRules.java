package io.rowsmith.workbench.run;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Lineage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the rules that a run's records never gave anything to do. */
public final class UnusedRules {
  private final List<WrittenRule> rules;
  private final Set<WrittenRule> effective = new HashSet<>();

  private final Map<WrittenRule, Long> tombstones = new HashMap<>();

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
    List<Identity> way = new ArrayList<>();
    for (Result.Pass pass : result.passes()) {
      if (!pass.steps().isEmpty()) {
        way.add(new Identity(pass.steps().get(pass.steps().size() - 1)));
      }
    }
    List<Wanted> wanted = waiting.get(way, key -> wanted(result));
    if (!wanted.isEmpty() && result.input().value() instanceof Map<?, ?> value) {
      List<?> images =
          RecordParts.of(result.input()).isEnvelope()
              ? Arrays.asList(value.get("before"), value.get("after"))
              : List.of(value);
      wanted.removeIf(
          one -> {
            boolean found = images.stream().anyMatch(image -> holds(image, one.column()));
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
      original &= pass.stage().link().type() != null;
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

  private static boolean holds(@Nullable Object row, String path) {
    if (!(row instanceof Map<?, ?> map)) {
      return false;
    }
    int dot = path.indexOf('.');
    return map.containsKey(path)
        || (dot > 0 && holds(map.get(path.substring(0, dot)), path.substring(dot + 1)));
  }

  /** A sentence for each rule that never matched. */
  public List<String> unmatched() {
    List<String> sentences = new ArrayList<>();
    for (WrittenRule rule : rules) {
      List<String> unseen =
          columns.getOrDefault(rule, Map.of()).entrySet().stream()
              .filter(seen -> !seen.getValue())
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
      } else if (!effective.contains(rule)) {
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
}
