package io.rowsmith.workbench.check;

import io.rowsmith.rule.Rule;
import io.rowsmith.workbench.run.Chain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Something to know before deploying.
 *
 * @param id a fixed name for its kind, by which it can be ignored
 * @param warning whether it will hurt, rather than being worth knowing
 */
public record Finding(String id, boolean warning, String text) {

  /** Whether it comes of this rule's own options. */
  public boolean isCausedBy(Rule rule, Chain chain) {
    Findings findings = new Findings(chain);
    new RuleHazards(chain, findings).findIn(rule);
    return findings.warningsFirst().contains(this);
  }

  /** What a sample adds: the rules that never matched, and the keys that were inferred. */
  public static List<Finding> ofSample(List<String> unmatched, Map<String, String> inferredKeys) {
    List<Finding> findings = new ArrayList<>();
    for (String sentence : unmatched) {
      findings.add(
          new Finding(
              "never-matched", true, "In the sample, this rule never matched. " + sentence));
    }
    inferredKeys.forEach(
        (what, option) ->
            findings.add(
                new Finding("inferred-keys", false, what + ". To pin them, set " + option)));
    return findings;
  }

  /** All that the configuration alone shows, warnings first. */
  public static List<Finding> in(Chain chain) {
    return in(chain, chain.tables());
  }

  /** The same, where the order of rules is checked only for some tables. */
  public static List<Finding> in(Chain chain, List<String> tables) {
    Findings findings = new Findings(chain);
    new ConnectorHazards(chain, findings).find();
    NullHazards.find(chain, findings);
    DatabaseHazards.find(chain.configuration(), findings);
    CaptureHazards.find(chain, findings);
    new RuleHazards(chain, findings).find(tables);
    chain.caveats().forEach(caveat -> findings.note("stand-in", caveat));
    return findings.warningsFirst();
  }
}
