package io.rowsmith.cli.terminal;

import static java.util.stream.Collectors.joining;

import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.rule.Outcome;
import io.rowsmith.workbench.preview.SampleSummary;
import io.rowsmith.workbench.run.Counts;
import io.rowsmith.workbench.run.Wording;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;

/** Prints what became of a sample. */
public final class SummaryPrinter {
  private static final List<Outcome> SHOWN =
      List.of(Outcome.KEPT, Outcome.DROPPED, Outcome.REJECTED, Outcome.FAILED);

  private SummaryPrinter() {}

  /** Such as {@code 5 records: 4 kept, 1 dropped}. */
  public static String totals(SampleSummary summary) {
    Counts records = summary.records();
    String fates =
        SHOWN.stream()
            .filter(fate -> fate == Outcome.KEPT || records.of(fate) > 0)
            .map(fate -> number(records.of(fate)) + " " + fate.word())
            .collect(joining(", "));
    return Wording.count(records.total(), "record")
        + ": "
        + fates
        + (summary.unreadable() == 0
            ? ""
            : "; " + number(summary.unreadable()) + " more could not be read");
  }

  public static void print(SampleSummary summary, BiConsumer<Style, String> out) {
    out.accept(Style.BOLD, totals(summary));
    if (!summary.steps().isEmpty()) {
      out.accept(Style.PLAIN, "");
      table(summary, out);
    }
    if (!summary.unmatched().isEmpty()) {
      out.accept(Style.YELLOW, "\nRules that never matched");
      summary.unmatched().forEach(sentence -> out.accept(Style.PLAIN, "  " + sentence));
      if (!summary.topicsWithoutRules().isEmpty()) {
        out.accept(
            Style.PLAIN,
            "  The records were on "
                + String.join(", ", summary.topicsWithoutRules())
                + ". For rows without a topic, name it with --topic.");
      }
    }
    summary
        .inferredKeys()
        .forEach(
            (what, option) -> {
              out.accept(Style.YELLOW, "\n" + what + ". To pin them, set:");
              out.accept(Style.PLAIN, "  " + option);
            });
  }

  private static void table(SampleSummary summary, BiConsumer<Style, String> out) {
    List<Outcome> fates =
        SHOWN.stream()
            .filter(fate -> fate != Outcome.REJECTED || summary.records().of(fate) > 0)
            .toList();
    int widest = summary.steps().stream().mapToInt(step -> label(step).length()).max().orElse(0);
    String name = "%-" + Math.max(4, widest) + "s";
    String cell = "  %" + Math.max(8, number(summary.records().total()).length()) + "s";
    out.accept(
        Style.DIM,
        pad(name, "Step")
            + pad(cell, "in")
            + fates.stream().map(fate -> pad(cell, fate.word())).collect(joining()));
    for (SampleSummary.StepCounts step : summary.steps()) {
      Counts counts = step.counts();
      StringBuilder line =
          new StringBuilder(pad(name, label(step)) + pad(cell, number(counts.total())));
      fates.forEach(fate -> line.append(pad(cell, number(counts.of(fate)))));
      counts
          .remarks()
          .forEach((what, times) -> line.append("  (" + number(times) + " " + what + ")"));
      out.accept(Style.PLAIN, line.toString());
    }
  }

  private static String label(SampleSummary.StepCounts step) {
    return (step.nested() ? "  " : "") + step.name();
  }

  private static String pad(String format, String text) {
    return String.format(Locale.ROOT, format, text);
  }

  private static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
