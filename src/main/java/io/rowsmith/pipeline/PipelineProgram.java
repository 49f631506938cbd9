package io.rowsmith.pipeline;

import io.rowsmith.bind.AroundFlatten;
import io.rowsmith.bind.MissedTable;
import io.rowsmith.bind.Program;
import io.rowsmith.bind.Step;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.pipeline.PipelineFile.TableEntry;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Placement;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.TableIndex;
import io.rowsmith.rule.TableName;
import io.rowsmith.text.Wildcards;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Gives each table the rules of every entry that matches it, merged stage by stage. */
final class PipelineProgram implements Program {
  private final List<TableEntry> tables;
  private final TableIndex index;
  private final String unlisted;
  private final CommonOptions policy;
  private final ClauseMerger merger;

  /** By the positions of the matching entries. */
  private final Map<List<Integer>, List<Rule>> merged = new ConcurrentHashMap<>();

  private final Map<Rule, List<Rule>> written =
      Collections.synchronizedMap(new IdentityHashMap<>());

  PipelineProgram(CommonOptions policy, PipelineFile file) {
    this.tables = file.tables();
    this.index = new TableIndex(tables.stream().map(TableEntry::globs).toList());
    this.unlisted = file.unlisted();
    this.policy = policy;
    this.merger = file.merger();
  }

  @Override
  public List<Rule> rulesFor(TableName table) {
    List<Integer> candidates = index.candidates(table);
    if (!policy.tables().matches(table)) {
      List<Rule> missed =
          candidates.stream()
              .filter(
                  i ->
                      tables.get(i).globs().matches(table)
                          || tables.get(i).globs().nearMiss(table) != null)
              .flatMap(i -> rulesOf(i).stream())
              .toList();
      return MissedTable.guards(table, policy.tables(), missed, List.of(), glob -> false);
    }
    List<Integer> matching =
        candidates.stream().filter(i -> tables.get(i).globs().matches(table)).toList();
    if (!unlisted.equals("pass") && !isListed(table, matching)) {
      return List.of(own(new UnlistedTable(table.shortName(), unlisted.equals("drop"))));
    }
    Predicate<Wildcards> isMeant =
        glob -> matching.stream().anyMatch(i -> tables.get(i).globs().singlesOut(table, glob));
    List<Rule> all = merged.computeIfAbsent(matching, this::rules);
    List<Rule> applied =
        all.stream().filter(rule -> rule.policy().tables().matches(table)).toList();
    List<Rule> rules = new ArrayList<>();
    for (int i : candidates) {
      TableGlobs globs = tables.get(i).globs();
      if (globs.passesOver(table) && globs.nearMiss(table) != null) {
        rules.addAll(MissedTable.guards(table, globs, rulesOf(i), applied, isMeant));
      }
    }
    for (int i = 0; i < all.size(); i++) {
      TableGlobs globs = all.get(i).policy().tables();
      if (globs.matches(table)) {
        rules.add(all.get(i));
      } else if (globs.nearMiss(table) != null) {
        // The steps before it for the same tables may have renamed its columns.
        List<Rule> missed =
            all.subList(0, i + 1).stream()
                .filter(rule -> rule.policy().tables().isWrittenLike(globs))
                .toList();
        rules.addAll(MissedTable.guards(table, globs, missed, applied, isMeant));
      }
    }
    return rules;
  }

  /** The rules of one entry as they would run, with its globs again after any flattening. */
  private List<Rule> rulesOf(int entry) {
    return merged.computeIfAbsent(List.of(entry), this::rules);
  }

  private boolean isListed(TableName table, List<Integer> entries) {
    return entries.stream().anyMatch(i -> tables.get(i).globs().lists(table));
  }

  @Override
  public List<Rule> passedOver(TableName table) {
    boolean applies = policy.tables().matches(table);
    if (applies ? isListed(table, index.candidates(table)) : !policy.tables().passesOver(table)) {
      return List.of();
    }
    List<Rule> rules = new ArrayList<>();
    for (TableEntry entry : tables) {
      for (Rule rule : entry.rules()) {
        if (!applies || entry.globs().passesOver(table)) {
          rules.add(rule.on(applies ? entry.globs() : policy.tables()));
        } else if (rule.policy().tables().passesOver(table)) {
          rules.add(rule);
        }
      }
    }
    return rules;
  }

  @Override
  public List<Section> outline() {
    return tables.stream().map(table -> new Section(table.name(), table.rules())).toList();
  }

  @Override
  public List<Rule> writtenAs(Rule running) {
    return written.getOrDefault(running, List.of(running));
  }

  private List<Rule> rules(List<Integer> matching) {
    try {
      List<Clause> clauses =
          matching.stream().flatMap(i -> tables.get(i).clauses().stream()).toList();
      Map<Object, List<Rule>> parts = new HashMap<>();
      for (int i : matching) {
        tables
            .get(i)
            .written()
            .forEach(
                (group, rule) ->
                    parts.computeIfAbsent(group, first -> new ArrayList<>()).add(rule));
      }
      List<Rule> rules = new ArrayList<>();
      BiConsumer<Object, Rule> add =
          (group, rule) -> {
            rules.add(rule);
            written.put(rule, parts.getOrDefault(group, List.of()));
          };
      boolean flattens = clauses.stream().anyMatch(clause -> clause.stage() == Stage.FLATTEN);
      Map<Object, Rule> steps =
          merger.merge(clauses.stream().filter(Clause::followsFlatten).toList());
      boolean spreads =
          flattens || steps.values().stream().anyMatch(step -> step.is(RuleTrait.SPREADS));
      Map<Object, Rule> globs =
          merger.merge(clauses.stream().filter(clause -> spreads && clause.hidesByGlob()).toList());
      Set<String> later = flattenedToPaths(clauses);
      merger
          .merge(clauses.stream().filter(clause -> !clause.followsFlatten()).toList())
          .forEach(
              (group, rule) ->
                  add.accept(
                      group,
                      globs.containsKey(group)
                          ? rule.with(new AroundFlatten(Step.of(rule), false, later))
                          : rule));
      Runnable hideFlattened =
          () -> globs.forEach((group, rule) -> add.accept(group, forFlattened(rule)));
      if (flattens) {
        hideFlattened.run();
      }
      steps.forEach(
          (group, step) -> {
            add.accept(group, step);
            if (step.is(RuleTrait.SPREADS)) {
              hideFlattened.run();
            }
          });
      return rules;
    } catch (ConfigFault clash) {
      return List.of(failing("the entries that match this table disagree: " + clash.getMessage()));
    }
  }

  /** The label differs, since a plan tells its rules apart by it. */
  private static Rule forFlattened(Rule rule) {
    int merged = rule.placement() instanceof Placement.InPipeline in ? in.merged() : 0;
    return rule.with(new AroundFlatten(Step.of(rule), true, Set.of()))
        .at(rule.location(), new Placement.InPipeline(merged, true));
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

  private Rule failing(String message) {
    return own(new Step.Failing(ColumnList.NONE, message));
  }

  private Rule own(Step step) {
    return new Rule("Pipeline", policy, step);
  }

  @Override
  public void close() {
    tables.forEach(table -> table.rules().forEach(rule -> Step.of(rule).close()));
  }
}
