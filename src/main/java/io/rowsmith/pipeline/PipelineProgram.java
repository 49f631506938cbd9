package io.rowsmith.pipeline;

import io.rowsmith.bind.MissedTable;
import io.rowsmith.bind.Program;
import io.rowsmith.bind.Step;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.pipeline.PipelineFile.TableEntry;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.TableIndex;
import io.rowsmith.rule.TableName;
import io.rowsmith.text.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gives each table the rules of every entry that matches it, merged stage by stage. */
final class PipelineProgram implements Program {
  private final TableEntry top;
  private final List<TableEntry> tables;
  private final TableIndex index;
  private final String unlisted;
  private final CommonOptions commonOptions;
  private final RunningOrder order;

  /** By the positions of the matching entries, and how closely each names the table. */
  private final Map<Map<Integer, Settings.Closeness>, List<Rule>> merged =
      new ConcurrentHashMap<>();

  PipelineProgram(CommonOptions commonOptions, PipelineFile file) {
    this.top = file.top();
    this.tables = file.tables();
    this.index = new TableIndex(tables.stream().map(TableEntry::globs).toList());
    this.unlisted = file.unlisted();
    this.commonOptions = commonOptions;
    this.order = new RunningOrder(file);
  }

  @Override
  public List<Rule> rulesFor(TableName table) {
    List<Integer> candidates = index.candidates(table);
    if (!commonOptions.tables().matches(table)) {
      List<Rule> missed =
          candidates.stream()
              .filter(
                  i ->
                      tables.get(i).globs().matches(table)
                          || tables.get(i).globs().nearMiss(table) != null)
              .flatMap(i -> rulesOf(i).stream())
              .toList();
      return MissedTable.guards(table, commonOptions.tables(), missed, List.of(), glob -> false);
    }
    List<Integer> matching =
        candidates.stream().filter(i -> tables.get(i).globs().matches(table)).toList();
    if (!unlisted.equals("pass") && !isListed(table, matching)) {
      return List.of(own(new UnlistedTable(table.shortName(), unlisted.equals("drop"))));
    }
    Predicate<Wildcards> isMeant =
        glob -> matching.stream().anyMatch(i -> tables.get(i).globs().singlesOut(table, glob));
    Map<Integer, Settings.Closeness> entries = new TreeMap<>();
    matching.forEach(i -> entries.put(i, Settings.Closeness.of(tables.get(i).globs(), table)));
    List<Rule> all = merged.computeIfAbsent(entries, this::rules);
    List<Rule> applied =
        all.stream().filter(rule -> rule.commonOptions().tables().matches(table)).toList();
    List<Rule> rules = new ArrayList<>();
    for (int i : candidates) {
      TableGlobs globs = tables.get(i).globs();
      if (globs.passesOver(table) && globs.nearMiss(table) != null) {
        rules.addAll(MissedTable.guards(table, globs, rulesOf(i), applied, isMeant));
      }
    }
    // As in a chain, a step's own 'tables' also sees the topic that an earlier step has given.
    TableName routed = table;
    Rule byRow = null;
    for (int i = 0; i < all.size(); i++) {
      Rule rule = all.get(i);
      TableGlobs globs = rule.commonOptions().tables();
      if (globs.matches(routed)) {
        rules.add(rule);
        String topic = rule.step().topicFor(routed.topic());
        routed = topic == null || !rule.is(RuleTrait.ROUTES) ? routed : routed.movedTo(topic);
        byRow = topic == null ? rule : byRow;
      } else if (byRow != null
          && !globs.excludes(routed)
          && globs.mayNameTopic(byRow.step().topic())) {
        rules.add(
            rule.with(
                new Step.Failing(
                    rule.step().hides(),
                    "its 'tables' may name a topic that "
                        + byRow.name()
                        + " chooses for each record, which a pipeline cannot follow. Name the source's table, or make this step a transform of its own")));
      } else if (globs.nearMiss(table) != null) {
        // The steps before it for the same tables may have renamed its columns.
        List<Rule> missed =
            all.subList(0, i + 1).stream()
                .filter(step -> step.commonOptions().tables().isWrittenLike(globs))
                .toList();
        rules.addAll(MissedTable.guards(table, globs, missed, applied, isMeant));
      }
    }
    return rules;
  }

  /** The rules of one entry as they would run, with its globs again after any flattening. */
  private List<Rule> rulesOf(int entry) {
    return merged.computeIfAbsent(Map.of(entry, Settings.Closeness.NAME), this::rules);
  }

  private boolean isListed(TableName table, List<Integer> entries) {
    return entries.stream().anyMatch(i -> tables.get(i).globs().lists(table));
  }

  @Override
  public List<Rule> passedOver(TableName table) {
    boolean applies = commonOptions.tables().matches(table);
    if (applies
        ? isListed(table, index.candidates(table))
        : !commonOptions.tables().passesOver(table)) {
      return List.of();
    }
    List<Rule> rules = new ArrayList<>();
    for (TableEntry entry : tables) {
      for (Rule rule : entry.rules()) {
        if (!applies || entry.globs().passesOver(table)) {
          rules.add(rule.on(applies ? entry.globs() : commonOptions.tables()));
        } else if (rule.commonOptions().tables().passesOver(table)) {
          rules.add(rule);
        }
      }
    }
    return rules;
  }

  @Override
  public List<ColumnList> reviewed(TableName table) {
    return tables.stream()
        .filter(entry -> entry.globs().matches(table))
        .map(TableEntry::reviewed)
        .toList();
  }

  @Override
  public List<Section> outline() {
    return Stream.concat(
            tables.stream(), Stream.of(top).filter(settings -> !settings.written().isEmpty()))
        .map(
            table ->
                table.name().equals("*")
                    ? new Section(
                        commonOptions.tables().text(), commonOptions.tables(), table.rules())
                    : new Section(table.name(), table.globs(), table.rules()))
        .toList();
  }

  @Override
  public List<Rule> settingsFor(TableName table) {
    return Stream.concat(index.candidates(table).stream().map(tables::get), Stream.of(top))
        .filter(entry -> commonOptions.tables().matches(table) && entry.globs().matches(table))
        .flatMap(
            entry ->
                entry.clauses().stream()
                    .filter(clause -> clause.stage().isSetting())
                    .map(clause -> entry.written().get(clause.group())))
        .filter(Objects::nonNull)
        .toList();
  }

  @Override
  public List<Rule> writtenAs(Rule running) {
    return order.writtenAs(running);
  }

  private List<Rule> rules(Map<Integer, Settings.Closeness> matching) {
    try {
      return order.of(matching);
    } catch (ConfigFault clash) {
      String message = "the entries that match this table disagree: " + clash.getMessage();
      return List.of(own(new Step.Failing(ColumnList.NONE, message)));
    }
  }

  private Rule own(Step step) {
    return new Rule("Pipeline", commonOptions, step);
  }

  @Override
  public void close() {
    tables.forEach(table -> table.rules().forEach(rule -> Step.of(rule).close()));
  }
}
