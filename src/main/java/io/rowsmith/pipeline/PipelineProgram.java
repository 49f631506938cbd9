package io.rowsmith.pipeline;

import io.rowsmith.bind.AroundFlatten;
import io.rowsmith.bind.MissedTable;
import io.rowsmith.bind.Program;
import io.rowsmith.bind.Step;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.option.Common;
import io.rowsmith.option.DocumentOptions;
import io.rowsmith.option.Options;
import io.rowsmith.option.Shared;
import io.rowsmith.pipeline.PipelineFile.Table;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Placement;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.TableIndex;
import io.rowsmith.rule.TableName;
import io.rowsmith.text.Wildcards;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gives each table the rules of every entry that matches it, merged stage by stage. */
final class PipelineProgram implements Program {
  private final List<Table> tables;
  private final TableIndex index;
  private final String unlisted;
  private final Options defaults;
  private final CommonOptions policy;
  private final Shared shared;

  /** By the positions of the matching entries. FlattenJson remembers, so its step is made once. */
  private final Map<List<Integer>, List<Rule>> merged = new ConcurrentHashMap<>();

  private final Map<Rule, List<Rule>> written =
      Collections.synchronizedMap(new IdentityHashMap<>());

  PipelineProgram(List<Table> tables, String unlisted, Options defaults, Shared shared) {
    this.tables = tables;
    this.index = new TableIndex(tables.stream().map(Table::globs).toList());
    this.unlisted = unlisted;
    this.defaults = defaults;
    this.policy = Common.policy(defaults);
    this.shared = shared;
  }

  @Override
  public List<Rule> rulesFor(TableName table) {
    List<Integer> candidates = index.candidates(table);
    if (!policy.tables().matches(table)) {
      List<Rule> missed =
          candidates.stream()
              .map(tables::get)
              .filter(
                  entry -> entry.globs().matches(table) || entry.globs().nearMiss(table) != null)
              .flatMap(entry -> entry.rules().stream())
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
    for (Table entry : candidates.stream().map(tables::get).toList()) {
      if (entry.globs().passesOver(table)) {
        rules.addAll(MissedTable.guards(table, entry.globs(), entry.rules(), applied, isMeant));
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
    for (Table entry : tables) {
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
      List<PipelineStage> stages =
          matching.stream().flatMap(i -> tables.get(i).stages().stream()).toList();
      List<Rule> rules = new ArrayList<>();
      BiConsumer<Object, Rule> add =
          (group, rule) -> {
            rules.add(rule);
            written.put(
                rule,
                matching.stream()
                    .flatMap(i -> Stream.ofNullable(tables.get(i).staged().get(group)))
                    .toList());
          };
      boolean flattens =
          stages.stream().anyMatch(stage -> stage.stage() == PipelineStage.Stage.FLATTEN);
      Map<Object, Rule> globs =
          merge(
              stages.stream().filter(stage -> flattens && stage.hidesByGlob()).toList(),
              defaults,
              shared);
      Set<String> later = PipelineStage.flattenedToPaths(stages);
      merge(stages, defaults, shared)
          .forEach(
              (group, rule) ->
                  add.accept(
                      group,
                      globs.containsKey(group)
                          ? rule.with(new AroundFlatten(Step.of(rule), false, later))
                          : rule));
      globs.forEach((group, rule) -> add.accept(group, forFlattened(rule)));
      matching.forEach(i -> rules.addAll(tables.get(i).steps()));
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

  /**
   * The rule of each group of stages, in the stages' order. Throws a {@link ConfigFault} if two
   * clash.
   */
  static Map<Object, Rule> merge(List<PipelineStage> stages, Options defaults, Shared shared) {
    refuseRivals(stages);
    Map<Object, List<PipelineStage>> groups = new LinkedHashMap<>();
    for (PipelineStage stage : stages.stream().sorted(PipelineStage.ORDER).toList()) {
      groups.computeIfAbsent(stage.group(), group -> new ArrayList<>()).add(stage);
    }
    Map<Object, Rule> rules = new LinkedHashMap<>();
    groups.forEach(
        (key, group) ->
            rules.put(
                key,
                DocumentOptions.locate(
                    group.get(group.size() - 1).place(),
                    () -> PipelineStage.rule(group, defaults, shared))));
    return rules;
  }

  /** Stages with different options become separate steps, which would each change the column. */
  private static void refuseRivals(List<PipelineStage> stages) {
    Map<List<Object>, PipelineStage> byColumn = new HashMap<>();
    for (PipelineStage stage : stages) {
      boolean casts = stage.stage() == PipelineStage.Stage.CAST;
      if (!casts && !stage.hashesInPlace()) {
        continue;
      }
      String column = ColumnList.split(stage.item(), ':').get(0);
      PipelineStage rival = byColumn.put(List.of(stage.stage(), column), stage);
      if (rival != null
          && !rival.options().equals(stage.options())
          && !(casts && rival.item().equals(stage.item()))) {
        throw stage
            .place()
            .fault(
                "'"
                    + column
                    + (casts ? "' is cast" : "' is hashed")
                    + " another way on line "
                    + rival.place().line()
                    + ". Keep one");
      }
    }
  }

  private Rule failing(String message) {
    return own(new Step.Failing(ColumnList.NONE, message));
  }

  private Rule own(Step step) {
    return new Rule("Pipeline", policy, step);
  }

  @Override
  public void close() {
    tables.forEach(table -> table.steps().forEach(rule -> Step.of(rule).close()));
  }
}
