package io.rowsmith.workbench.run;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.Planner;
import io.rowsmith.bind.Program;
import io.rowsmith.connect.metrics.Observer;
import io.rowsmith.connect.schema.SchemalessStorage;
import io.rowsmith.function.Notice;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.TableInput;
import io.rowsmith.plan.TableListener;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Placement;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.TableName;
import io.rowsmith.workbench.config.Placeholders;
import io.rowsmith.workbench.config.TransformConfig;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Listens to one Rowsmith transform, which runs one record at a time. */
final class RuleRecorder implements Observer {
  private final TransformConfig link;
  private final boolean alone;
  private final IdentityHashMap<Rule, WrittenRule> written = new IdentityHashMap<>();
  private final List<WrittenRule> rules = new ArrayList<>();
  private final Map<String, String> inferredKeys = new LinkedHashMap<>();
  private final IdentityHashMap<Rule, String> reasons = new IdentityHashMap<>();
  private final List<String> notices = new ArrayList<>();

  /** Short names that several rules would have, as in a pipeline that is written on one line. */
  private final Set<String> ambiguous = new HashSet<>();

  private @Nullable Program program;
  private @Nullable Heard heard;

  /** What the transform said of a record. */
  record Heard(
      Outcome outcome, @Nullable Rule decider, List<BoundRule> steps, List<String> notices) {}

  /** A transform that is alone in its chain needs no alias in its rules' names. */
  RuleRecorder(TransformConfig link, boolean alone) {
    this.link = link;
    this.alone = alone;
  }

  @Override
  public void configured(Program configured) {
    program = configured;
    Set<String> seen = new HashSet<>();
    configured.outline().stream()
        .flatMap(section -> section.rules().stream())
        .map(Rule::shortName)
        .filter(name -> !seen.add(name))
        .forEach(ambiguous::add);
    for (Program.Section section : configured.outline()) {
      for (Rule rule : section.rules()) {
        TableGlobs own = rule.policy().tables();
        String tables =
            !own.equals(TableGlobs.ALL)
                ? own.text()
                : section.tables().equals("*")
                    ? link.options().getOrDefault("tables", "*")
                    : section.tables();
        WrittenRule known = new WrittenRule(name(rule), tables, rule);
        written.put(rule, known);
        rules.add(known);
      }
    }
  }

  private String name(Rule rule) {
    if (rule.placement() instanceof Placement.Alone) {
      return link.title();
    }
    if (rule.placement() instanceof Placement.InMapping) {
      return rule.label();
    }
    return (alone ? "" : link.alias() + ": ")
        + (ambiguous.contains(rule.shortName()) ? rule.name() : rule.shortName());
  }

  List<WrittenRule> rules() {
    return rules;
  }

  Map<String, String> inferredKeys() {
    return inferredKeys;
  }

  /** Null if the transform passed the last record by, as it does a rejected one. */
  @Nullable Heard take() {
    Heard last = heard;
    heard = null;
    notices.clear();
    return last;
  }

  List<Rule> rulesFor(String table) {
    return program == null ? List.of() : program.rulesFor(TableName.of(table));
  }

  List<ColumnList> reviewed(TableName table) {
    return program == null ? List.of() : program.reviewed(table);
  }

  /** The globs of a pipeline's entries that list tables and give them no rule. */
  List<String> emptyEntries() {
    return program == null
        ? List.of()
        : program.outline().stream()
            .filter(section -> section.rules().isEmpty())
            .map(Program.Section::tables)
            .toList();
  }

  /** Binds one rule to rows that have no schema and may hold any of these columns. */
  BoundRule bind(Rule rule, String table, List<String> columns) {
    Route route = new Route(table);
    TableInput layout =
        new TableInput(
            TableName.of(table),
            rule.is(RuleTrait.SOFTENS_DELETES)
                ? TableInput.Wrapping.ENVELOPE
                : TableInput.Wrapping.PLAIN,
            SchemalessStorage.FORMAT,
            null,
            null);
    Planner.plan(List.of(rule), layout, SeenFields.ofRow(rule, columns), route);
    return route.steps.get(0);
  }

  @Override
  public TableListener tally(String topic) {
    return new Route(topic);
  }

  /** Hears of the records of one schema. */
  private final class Route implements TableListener {
    private final String topic;
    private List<BoundRule> steps = List.of();

    Route(String topic) {
      this.topic = topic;
    }

    @Override
    public void bound(Plan plan) {
      List<BoundRule> bound = new ArrayList<>();
      for (Rule rule : plan.summary().rules()) {
        List<WrittenRule> origins =
            requireNonNull(program).writtenAs(rule).stream()
                .flatMap(origin -> Stream.ofNullable(written.get(origin)))
                .toList();
        List<Effect> effects = new ArrayList<>();
        BoundRule step = new BoundRule(rule, origins, effects);
        plan.summary().effects().stream()
            .filter(effect -> step.owns(effect.rule()))
            .forEach(effects::add);
        bound.add(step);
      }
      steps = bound;
    }

    @Override
    public void outcome(Outcome outcome, @Nullable Rule rule) {
      Outcome fate = outcome == Outcome.TURNED_INTO_DELETE ? Outcome.KEPT : outcome;
      int reached = 0;
      boolean stopped = false;
      while (reached < steps.size() && !stopped) {
        BoundRule step = steps.get(reached++);
        boolean decided = rule != null && step.owns(rule);
        stopped = decided && fate != Outcome.KEPT;
        for (WrittenRule origin : step.written()) {
          origin.counts().add(stopped ? fate : Outcome.KEPT);
          if (decided && outcome == Outcome.TURNED_INTO_DELETE) {
            origin.counts().remark("turned into a delete");
          }
        }
      }
      heard =
          new Heard(
              fate,
              rule,
              reached == steps.size() ? steps : steps.subList(0, reached),
              List.copyOf(notices));
    }

    @Override
    public void notice(Notice notice, Rule rule, String column) {
      String what =
          switch (notice) {
            case NULLED -> "set to null";
            case DEFAULTED -> "defaulted";
            case TRUNCATED -> "truncated";
            case PYTHON_TIMEOUT -> "timed out";
          };
      for (BoundRule step : steps) {
        if (step.owns(rule)) {
          step.written().forEach(origin -> origin.counts().remark(what));
          notices.add(column + " " + what + " by " + name(step.rule()));
        }
      }
    }

    @Override
    public void inferred(Rule rule, String column, String keys) {
      inferredKeys.put(
          name(rule) + " inferred the columns of '" + column + "' on topic '" + topic + "'", keys);
    }
  }

  /** Why a filter dropped a record. */
  String reasonForDrop(Rule rule, Placeholders placeholders) {
    if (rule.is(RuleTrait.DROPS_UNLISTED_TABLE)) {
      return "no entry of the pipeline's tables matches, and unlisted.tables is drop";
    }
    if (!rule.is(RuleTrait.FILTERS)) {
      return name(rule) + (rule.is(RuleTrait.UNWRAPS) ? " drops truncates" : " drops tombstones");
    }
    return reasons.computeIfAbsent(
        rule,
        filter -> name(filter) + " keeps only " + placeholders.conceal(filter.step().condition()));
  }
}
