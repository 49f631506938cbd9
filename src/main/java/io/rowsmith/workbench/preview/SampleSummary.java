package io.rowsmith.workbench.preview;

import io.rowsmith.rule.Outcome;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Counts;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.run.RunningTransform;
import io.rowsmith.workbench.run.UnusedRules;
import io.rowsmith.workbench.sample.ForeignKey;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What became of a sample: the counts of each step, rules that never matched, and keys to pin. */
public final class SampleSummary {
  private static final int NAMED_TOPICS = 5;

  private final Chain chain;
  private final UnusedRules matches;
  private final Counts records = new Counts();
  private final Set<String> topics = new LinkedHashSet<>();
  private final List<ForeignKey> foreignKeys = new ArrayList<>();
  private long unreadable;

  /**
   * The counts of a transform or of a rule.
   *
   * @param nested whether it is a rule of the pipeline before it
   */
  public record StepCounts(String name, boolean nested, Counts counts) {}

  SampleSummary(Chain chain) {
    this.chain = chain;
    this.matches = new UnusedRules(chain);
  }

  void add(Result result) {
    records.add(result.outcome());
    matches.add(result);
    if (topics.size() < NAMED_TOPICS) {
      topics.add(String.valueOf(result.input().topic()));
    }
  }

  void addUnreadable() {
    unreadable++;
  }

  void addForeignKeys(List<ForeignKey> declared) {
    foreignKeys.addAll(declared);
  }

  /** None, unless the sample came from a database. */
  public List<ForeignKey> foreignKeys() {
    return List.copyOf(foreignKeys);
  }

  public Counts records() {
    return records;
  }

  public long unreadable() {
    return unreadable;
  }

  public boolean hasErrors() {
    return unreadable + records.of(Outcome.FAILED) + records.of(Outcome.REJECTED) > 0;
  }

  /** Each transform, and after a pipeline those of its rules that a record reached. */
  public List<StepCounts> steps() {
    List<StepCounts> steps = new ArrayList<>();
    for (RunningTransform transform : chain.transforms()) {
      boolean pipeline = transform.config().isPipeline();
      steps.add(
          new StepCounts(
              chain.configuration().isPipelineFile() ? "Pipeline" : transform.config().title(),
              false,
              pipeline || transform.rules().isEmpty()
                  ? transform.counts()
                  : transform.rules().get(0).counts()));
      transform.rules().stream()
          .filter(rule -> pipeline && rule.counts().total() > 0)
          .forEach(rule -> steps.add(new StepCounts(rule.name(), true, rule.counts())));
    }
    return steps;
  }

  /** A sentence for each rule that never matched. */
  public List<String> unmatched() {
    return matches.unmatched();
  }

  /** Some of the records' topics if no rule at all was for them, and otherwise none. */
  public List<String> topicsWithoutRules() {
    return chain.rules().stream().allMatch(rule -> rule.counts().total() == 0)
        ? List.copyOf(topics)
        : List.of();
  }

  /** The {@code keys} options that would pin what FlattenJson has inferred, by what each is for. */
  public Map<String, String> inferredKeys() {
    return chain.inferredKeys();
  }
}
