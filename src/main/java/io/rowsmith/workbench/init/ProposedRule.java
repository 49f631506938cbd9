package io.rowsmith.workbench.init;

import io.rowsmith.workbench.scan.ColumnFinding;
import io.rowsmith.workbench.scan.ColumnFinding.Confidence;
import io.rowsmith.workbench.scan.ColumnFinding.Proposal;
import io.rowsmith.workbench.scan.ColumnOutline;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A rule that hides a column or a part of it.
 *
 * @param path as a rule spells it
 * @param reason holds no value
 */
record ProposedRule(String column, String path, Proposal action, String reason) {

  boolean isWhole() {
    return path.equals(NameText.name(column));
  }

  /** The rules for what a scan found in one column. */
  static List<ProposedRule> of(ColumnOutline column, List<ColumnFinding> findings) {
    return findings.isEmpty()
        ? List.of()
        : within(column, column.name(), NameText.name(column.name()), findings);
  }

  /**
   * A part goes as a whole where no path can single out what is personal in it: when its keys may
   * be data, or when it is an object in only some rows.
   */
  private static List<ProposedRule> within(
      ColumnOutline part, String place, String path, List<ColumnFinding> findings) {
    List<ColumnFinding> inside =
        findings.stream()
            .filter(
                found ->
                    found.path().equals(place)
                        || found.path().startsWith(place + ".")
                        || found.path().startsWith(place + "["))
            .toList();
    ColumnOutline items = part.items();
    boolean isPlain = !part.isObject() && items == null;
    for (ColumnFinding found : inside) {
      String rest = found.path().substring(place.length());
      if (rest.isEmpty() || rest.startsWith(".*") || part.isMixed() || found.key()) {
        Proposal action = isPlain || found.key() ? found.treatment() : Proposal.DROP;
        return List.of(
            new ProposedRule(found.column(), path, action, reason(found, !rest.isEmpty())));
      }
    }
    List<ProposedRule> rules = new ArrayList<>();
    for (ColumnOutline member : inside.isEmpty() ? List.<ColumnOutline>of() : part.members()) {
      rules.addAll(
          within(
              member,
              place + "." + member.name(),
              path + "." + NameText.name(member.name()),
              inside));
    }
    if (items != null && !inside.isEmpty()) {
      for (ProposedRule rule : within(items, place + "[*]", path + "[*]", inside)) {
        boolean dropsItems = rule.action() == Proposal.DROP && rule.path().equals(path + "[*]");
        rules.add(
            dropsItems
                ? new ProposedRule(rule.column(), path, Proposal.DROP, rule.reason())
                : rule);
      }
    }
    return rules;
  }

  private static String reason(ColumnFinding found, boolean isInside) {
    String doubt =
        found.confidence() == Confidence.HIGH
            ? ""
            : " (" + found.confidence().name().toLowerCase(Locale.ROOT) + " confidence)";
    String kind = found.reason().contains(found.kind().label()) ? "" : found.kind().label() + ": ";
    return (isInside ? "inside it, " : "") + kind + found.reason() + doubt;
  }
}
