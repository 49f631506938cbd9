package io.rowsmith.pipeline;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.pipeline.Clause.RuleGroup;
import io.rowsmith.pipeline.PipelineFile.TableEntry;
import io.rowsmith.pipeline.Settings.Closeness;
import io.rowsmith.pipeline.Settings.FilePart;
import io.rowsmith.rule.Placement;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.step.ComputeColumnsStep;
import io.rowsmith.step.RenameColumnsStep;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Merges the entries that match a table, and gives their rules in the order in which they run. */
final class RunningOrder {
  private final PipelineFile file;
  private final Map<Rule, List<Rule>> written =
      Collections.synchronizedMap(new IdentityHashMap<>());

  RunningOrder(PipelineFile file) {
    this.file = file;
  }

  /** The rules of the entries, as they were written, that a running rule carries out. */
  List<Rule> writtenAs(Rule running) {
    return written.getOrDefault(running, List.of(running));
  }

  /**
   * Throws a {@link ConfigFault} if the entries disagree.
   *
   * @param matching the positions of the entries, and how closely each names the table
   */
  List<Rule> of(Map<Integer, Closeness> matching) {
    List<FilePart> parts = new ArrayList<>();
    parts.add(new FilePart(Closeness.TOP, file.top().clauses()));
    matching.forEach(
        (i, closeness) -> parts.add(new FilePart(closeness, file.tables().get(i).clauses())));
    List<TableEntry> entries =
        Stream.concat(matching.keySet().stream().map(file.tables()::get), Stream.of(file.top()))
            .toList();
    List<Rule> rules = new ArrayList<>();
    for (Map.Entry<RuleGroup, Rule> next : arrange(Settings.resolve(parts))) {
      RuleGroup group = next.getKey();
      Rule rule =
          group.stage() == Stage.NAMING
              ? sparingGivenNames(next.getValue(), rules)
              : next.getValue();
      rules.add(rule);
      written.put(
          rule,
          entries.stream()
              .flatMap(entry -> Stream.ofNullable(entry.written().get(group)))
              .toList());
    }
    return rules;
  }

  /** The globs that hide columns run again wherever new columns have been spread out. */
  private List<Map.Entry<RuleGroup, Rule>> arrange(List<Clause> clauses) {
    Map<RuleGroup, Rule> merged = file.merger().merge(clauses);
    boolean spreads = merged.values().stream().anyMatch(rule -> rule.is(RuleTrait.SPREADS));
    Map<RuleGroup, Rule> globs =
        file.merger()
            .merge(clauses.stream().filter(clause -> spreads && clause.hidesByGlob()).toList());
    Set<String> later = flattenedToPaths(clauses);
    List<ColumnPath> key =
        merged.values().stream().flatMap(rule -> rule.step().key().named().stream()).toList();
    RuleGroup lastFlatten =
        merged.keySet().stream()
            .filter(group -> group.stage() == Stage.FLATTEN)
            .reduce((first, second) -> second)
            .orElse(null);
    List<Map.Entry<RuleGroup, Rule>> rules = new ArrayList<>();
    merged.forEach(
        (group, rule) -> {
          rules.add(
              Map.entry(
                  group,
                  globs.containsKey(group)
                      ? aroundFlatten(rule, false, later)
                      : group.stage() == Stage.COMPUTED ? forKey(rule, key) : rule));
          if (group.stage() == Stage.FLATTEN
              ? group.equals(lastFlatten)
              : rule.is(RuleTrait.SPREADS)) {
            globs.forEach(
                (same, glob) -> rules.add(Map.entry(same, aroundFlatten(glob, true, Set.of()))));
          }
        });
    return rules;
  }

  /** The second run has a label of its own, since a plan tells its rules apart by it. */
  private static Rule aroundFlatten(Rule rule, boolean isAfter, Set<String> leftForLater) {
    int merged = rule.placement() instanceof Placement.InPipeline in ? in.merged() : 0;
    return rule.at(rule.location(), new Placement.InPipeline(merged, isAfter, leftForLater));
  }

  /** A computed column that the new key lists must be known for tombstones too. */
  private static Rule forKey(Rule computed, List<ColumnPath> key) {
    return key.isEmpty()
        ? computed
        : computed.with(((ComputeColumnsStep) computed.step()).aheadOfKey(key));
  }

  /**
   * The names come from the rules rather than from a row, so that a tombstone's key gets the same.
   */
  private static Rule sparingGivenNames(Rule naming, List<Rule> earlier) {
    return naming.with(
        ((RenameColumnsStep) naming.step())
            .sparing(
                earlier.stream()
                    .flatMap(rule -> rule.step().givenNames().stream())
                    .map(ColumnPath::toString)
                    .collect(Collectors.toSet())));
  }

  /** The columns that flattening replaces with columns whose names are the paths into them. */
  private static Set<String> flattenedToPaths(List<Clause> clauses) {
    Set<String> columns = new HashSet<>();
    clauses.stream()
        .filter(
            clause ->
                clause.stage() == Stage.FLATTEN
                    && Set.of("keys", "depth").containsAll(clause.options().keySet()))
        .forEach(flatten -> columns.add(flatten.column()));
    clauses.stream()
        .filter(clause -> clause.stage() == Stage.RENAME)
        .forEach(rename -> columns.remove(rename.column()));
    return columns;
  }
}
