package io.rowsmith.workbench.check;

import io.rowsmith.rule.Rule;
import io.rowsmith.workbench.run.Chain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Something to know before deploying.
 *
 * @param id a fixed name for its kind, by which it can be ignored
 * @param warning whether it will hurt, rather than being worth knowing
 */
public record Finding(String id, boolean warning, String text) {
  public static Finding warning(String id, String text) {
    return new Finding(id, true, text);
  }

  static Finding note(String id, String text) {
    return new Finding(id, false, text);
  }

  /** Whether it comes of this rule's own options. */
  public boolean isCausedBy(Rule rule, Chain chain) {
    return new RuleHazards(chain).findIn(rule).contains(this);
  }

  /** What a sample adds: the rules that never matched, and the keys that were inferred. */
  public static List<Finding> ofSample(List<String> unmatched, Map<String, String> inferredKeys) {
    List<Finding> findings = new ArrayList<>();
    for (String sentence : unmatched) {
      findings.add(warning("never-matched", "In the sample, this rule never matched. " + sentence));
    }
    inferredKeys.forEach(
        (what, option) ->
            findings.add(note("inferred-keys", what + ". To pin them, set " + option)));
    return findings;
  }

  /** All that the configuration alone shows, warnings first. */
  public static List<Finding> in(Chain chain) {
    return in(chain, chain.tables());
  }

  /** The same, where the order of rules is checked only for some tables. */
  public static List<Finding> in(Chain chain, List<String> tables) {
    List<Finding> findings = new ArrayList<>(new ConnectorHazards(chain).find());
    findings.addAll(NullHazards.in(chain));
    findings.addAll(DatabaseHazards.in(chain.configuration()));
    findings.addAll(new RuleHazards(chain).find(tables));
    chain.caveats().forEach(caveat -> findings.add(note("stand-in", caveat)));
    return findings.stream()
        .map(
            finding ->
                new Finding(
                    finding.id(),
                    finding.warning(),
                    chain.configuration().placeholders().conceal(finding.text())))
        .distinct()
        .sorted(Comparator.comparing(finding -> !finding.warning()))
        .toList();
  }
}
