package io.rowsmith.cli.preview;

import static java.util.stream.Collectors.joining;

import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.cli.terminal.Terminal.Styled;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Counts;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.run.Result.Fate;
import io.rowsmith.workbench.run.RunningTransform;
import io.rowsmith.workbench.run.UnusedRules;
import io.rowsmith.workbench.run.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Adds up a run: the counts of each step, rules that never matched, and keys to pin. */
public final class Summary {
  private static final int NAMED_TOPICS = 5;

  private final Chain chain;
  private final UnusedRules matches;
  private final Counts records = new Counts();
  private final Set<String> topics = new LinkedHashSet<>();
  private long unreadable;

  public Summary(Chain chain) {
    this.chain = chain;
    this.matches = new UnusedRules(chain);
  }

  public void add(Result result) {
    records.add(result.fate());
    matches.add(result);
    if (topics.size() < NAMED_TOPICS) {
      topics.add(String.valueOf(result.input().topic()));
    }
  }

  public void addUnreadable() {
    unreadable++;
  }

  public boolean hasErrors() {
    return unreadable + records.of(Fate.FAILED) + records.of(Fate.REJECTED) > 0;
  }

  public List<String> unmatched() {
    return matches.unmatched();
  }

  /** Such as {@code 5 records: 4 kept, 1 dropped}. */
  public String totals() {
    String fates =
        Arrays.stream(Fate.values())
            .filter(fate -> fate == Fate.KEPT || records.of(fate) > 0)
            .map(fate -> number(records.of(fate)) + " " + fate.word())
            .collect(joining(", "));
    return Wording.count(records.total(), "record")
        + ": "
        + fates
        + (unreadable == 0 ? "" : "; " + number(unreadable) + " more could not be read");
  }

  public List<Styled> lines() {
    List<Styled> lines = new ArrayList<>(List.of(new Styled(Style.BOLD, totals())));
    List<Map.Entry<String, Counts>> steps = new ArrayList<>();
    for (RunningTransform stage : chain.stages()) {
      boolean pipeline =
          stage.link().simpleName().equals("Pipeline") && stage.link().type() != null;
      steps.add(
          Map.entry(
              chain.configuration().isPipelineFile() ? "Pipeline" : stage.link().title(),
              pipeline || stage.rules().isEmpty()
                  ? stage.counts()
                  : stage.rules().get(0).counts()));
      stage.rules().stream()
          .filter(rule -> pipeline && rule.counts().total() > 0)
          .forEach(rule -> steps.add(Map.entry("  " + rule.name(), rule.counts())));
    }
    if (!steps.isEmpty()) {
      lines.add(new Styled(Style.PLAIN, ""));
      table(steps, lines);
    }
    if (!unmatched().isEmpty()) {
      lines.add(new Styled(Style.YELLOW, "\nRules that never matched"));
      unmatched().forEach(sentence -> lines.add(new Styled(Style.PLAIN, "  " + sentence)));
      if (!topics.isEmpty()
          && chain.rules().stream().allMatch(rule -> rule.counts().total() == 0)) {
        lines.add(
            new Styled(
                Style.PLAIN,
                "  The records were on "
                    + String.join(", ", topics)
                    + ". For rows without a topic, name it with --topic."));
      }
    }
    chain
        .inferredKeys()
        .forEach(
            (what, option) -> {
              lines.add(new Styled(Style.YELLOW, "\n" + what + ". To pin them, set:"));
              lines.add(new Styled(Style.PLAIN, "  " + option));
            });
    return lines;
  }

  private void table(List<Map.Entry<String, Counts>> steps, List<Styled> lines) {
    List<Fate> fates =
        Arrays.stream(Fate.values())
            .filter(fate -> fate != Fate.REJECTED || records.of(fate) > 0)
            .toList();
    String name =
        "%-"
            + Math.max(4, steps.stream().mapToInt(step -> step.getKey().length()).max().orElse(0))
            + "s";
    String cell = "  %" + Math.max(8, number(records.total()).length()) + "s";
    lines.add(
        new Styled(
            Style.DIM,
            pad(name, "Step")
                + pad(cell, "in")
                + fates.stream().map(fate -> pad(cell, fate.word())).collect(joining())));
    for (Map.Entry<String, Counts> step : steps) {
      Counts counts = step.getValue();
      StringBuilder line =
          new StringBuilder(pad(name, step.getKey()) + pad(cell, number(counts.total())));
      fates.forEach(fate -> line.append(pad(cell, number(counts.of(fate)))));
      counts
          .remarks()
          .forEach(
              (what, times) ->
                  line.append("  (").append(number(times)).append(' ').append(what).append(')'));
      lines.add(new Styled(Style.PLAIN, line.toString()));
    }
  }

  private static String pad(String format, String text) {
    return String.format(Locale.ROOT, format, text);
  }

  private static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
