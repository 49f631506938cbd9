package io.rowsmith.workbench.edit;

import io.rowsmith.document.Document;
import io.rowsmith.error.Location;
import io.rowsmith.error.Problem;
import io.rowsmith.pipeline.editing.Outline;
import io.rowsmith.pipeline.editing.RuleSite;
import io.rowsmith.rule.Rule;
import io.rowsmith.workbench.check.Finding;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.WrittenRule;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A problem or a finding, at its place in a pipeline's text.
 *
 * @param severity {@code error}, {@code warning} or {@code note}
 * @param id that of a finding, or empty
 * @param line from 1, or 0 if it is about no place
 * @param offset how many characters into the value, or -1 for all of it
 * @param rule the id of the {@link RuleSite} that it is about
 */
public record Remark(
    String severity,
    String message,
    String id,
    int line,
    int column,
    @Nullable List<Object> path,
    int offset,
    @Nullable String rule) {

  static Remark of(Problem problem, Outline outline) {
    Location at = problem.location();
    String option = at.option() == null ? "" : Location.inOption(at.option()).lead();
    return at("error", option + problem.message(), "", at, outline);
  }

  /** A finding stands at the first rule that it names, or else at the first that causes it. */
  static Remark of(Finding finding, Chain chain, Outline outline) {
    Location at =
        chain.rules().stream()
            .filter(rule -> finding.text().contains(rule.name()))
            .min(Comparator.comparing(rule -> finding.text().indexOf(rule.name())))
            .map(WrittenRule::rule)
            .or(
                () ->
                    chain.parts().stream()
                        .filter(rule -> finding.isCausedBy(rule, chain))
                        .findFirst())
            .map(Rule::location)
            .orElse(Location.UNKNOWN);
    return at(finding.warning() ? "warning" : "note", finding.text(), finding.id(), at, outline);
  }

  /** A warning about how the sample ran, at a rule or at no place. */
  static Remark ofSample(String id, String message, @Nullable RuleSite site) {
    return site == null
        ? new Remark("warning", message, id, 0, 0, null, -1, null)
        : new Remark("warning", message, id, site.line(), 0, site.path(), -1, site.id());
  }

  private static Remark at(
      String severity, String message, String id, Location at, Outline outline) {
    Document value = at.path().isEmpty() ? null : outline.valueAt(at);
    return new Remark(
        severity,
        message,
        id,
        at.line(),
        at.column(),
        value == null ? null : value.steps(),
        at.offset(),
        value == null ? null : outline.siteOf(value).map(RuleSite::id).orElse(null));
  }
}
