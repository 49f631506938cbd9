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
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Listens to one Rowsmith transform, which runs one record at a time. */
final class RuleRecorder implements Observer {
  private final WrittenRules written;
  private final Map<String, String> inferredKeys = new LinkedHashMap<>();
  private final List<String> notices = new ArrayList<>();
  private @Nullable Program program;
  private Heard heard = Heard.NOTHING;

  /** What the transform said of a record. */
  record Heard(
      Outcome outcome, @Nullable Rule decider, List<BoundRule> steps, List<String> notices) {
    /** It passed the record by, as it does a rejected one, or it is not Rowsmith's. */
    static final Heard NOTHING = new Heard(Outcome.KEPT, null, List.of(), List.of());
  }

  RuleRecorder(WrittenRules written) {
    this.written = written;
  }

  @Override
  public void configured(Program configured) {
    program = configured;
    written.add(configured.outline());
  }

  Map<String, String> inferredKeys() {
    return inferredKeys;
  }

  /** What was heard of the last record. */
  Heard take() {
    Heard last = heard;
    heard = Heard.NOTHING;
    notices.clear();
    return last;
  }

  /** What the transform's program answers; nothing if the transform is not Rowsmith's. */
  <T> List<T> ask(Function<Program, List<T>> question) {
    return program == null ? List.of() : question.apply(program);
  }

  /** Binds one rule to rows that have no schema and may hold any of these columns. */
  BoundRule bind(Rule rule, String table, List<String> columns) {
    Route route = new Route(table);
    TableInput input =
        new TableInput(
            TableName.of(table),
            rule.is(RuleTrait.SOFTENS_DELETES)
                ? TableInput.Wrapping.ENVELOPE
                : TableInput.Wrapping.PLAIN,
            SchemalessStorage.FORMAT,
            null,
            null);
    Planner.plan(List.of(rule), input, SeenFields.ofRow(rule, columns), route);
    return route.steps.get(0);
  }

  @Override
  public TableListener listener(String topic) {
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
        List<WrittenRule> origins = written.of(requireNonNull(program).writtenAs(rule));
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
          notices.add(column + " " + what + " by " + written.name(step.rule()));
        }
      }
    }

    @Override
    public void inferred(Rule rule, String column, String keys) {
      inferredKeys.put(
          written.name(rule) + " inferred the columns of '" + column + "' on topic '" + topic + "'",
          keys);
    }
  }
}
