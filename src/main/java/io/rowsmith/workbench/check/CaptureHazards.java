package io.rowsmith.workbench.check;

import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.WrittenRule;

/**
 * Rules that need more of a MongoDB document than the connector's updates show. A snapshot has
 * whole documents, so they would fail only later.
 */
final class CaptureHazards {
  private static final String ID = "capture-mode";

  private CaptureHazards() {}

  static void find(Chain chain, Findings findings) {
    String mode = chain.configuration().get("capture.mode");
    boolean showsOnlyChanges = mode.equalsIgnoreCase("change_streams");
    if (!showsOnlyChanges && !mode.equalsIgnoreCase("change_streams_with_pre_image")) {
      return;
    }
    String cause = "With capture.mode=" + mode + ", an update has no 'after'. ";
    String cure =
        ". Set capture.mode=change_streams_update_full"
            + (showsOnlyChanges ? "" : "_with_pre_image");
    for (WrittenRule written : chain.rules()) {
      Rule rule = written.rule();
      if ((rule.is(RuleTrait.FOLLOWS_ROWS) && readsBesidesId(rule))
          || (showsOnlyChanges && needsWholeDocument(rule))) {
        findings.warn(ID, cause + written.name() + " needs it, so updates will fail" + cure);
      }
    }
    if (showsOnlyChanges && !chain.rules().isEmpty()) {
      findings.note(
          ID,
          cause
              + "It fails if a rule reads a changed field together with an unchanged one, or the whole of a subdocument that changed in part");
    }
  }

  private static boolean needsWholeDocument(Rule rule) {
    return rule.is(RuleTrait.DECLARES_SCHEMA)
        || rule.is(RuleTrait.UNWRAPS)
        || ((rule.is(RuleTrait.ROUTES) || rule.is(RuleTrait.REKEYS)) && readsBesidesId(rule));
  }

  private static boolean readsBesidesId(Rule rule) {
    return rule.step().reads().named().stream()
        .anyMatch(path -> !path.toString().equals(DocumentForm.ID));
  }
}
