package io.rowsmith.connect.document;

import io.rowsmith.connect.schema.Memo;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.RuleTrait;
import java.util.ArrayList;
import java.util.List;

/**
 * ExtractNewDocumentState makes columns such as {@code contacts.0.phone} of a partial update, and
 * {@code address_street} when it flattens. A hiding rule would take its own path for absent, so
 * this refuses them. One instance serves one list of rules.
 */
final class SpreadPaths {
  private final Memo<String, List<Subdocument>> suspects = new Memo<>(4_096);

  /** A hidden field of which a column may be a flattened part, by the name that it would have. */
  private record Subdocument(Rule rule, String name) {}

  void check(List<Rule> rules, List<String> columns) {
    for (String column : columns) {
      for (Subdocument hidden : suspects.get(column, first -> check(rules, column))) {
        if (!columns.contains(hidden.name())) {
          throw new RuleFailure(
              hidden.rule(),
              column,
              new BindFault(
                  "the document has no '"
                      + hidden.name()
                      + "', and ExtractNewDocumentState may have made this column out of it."
                      + " If so, list '"
                      + hidden.name()
                      + "_*' too. If not, put this transform ahead of that one"));
        }
      }
    }
  }

  private static List<Subdocument> check(List<Rule> rules, String column) {
    for (Rule rule : rules) {
      ColumnList hidden = rule.step().hides();
      if (!hidden.selectsWhole(column)
          && hidden.items().stream().anyMatch(item -> misses(item, column))) {
        throw new RuleFailure(
            rule,
            column,
            new BindFault(
                "ExtractNewDocumentState has made this column out of a path that the rule hides, so the rule"
                    + " would miss it. Put this transform ahead of that one, or set"
                    + " capture.mode=change_streams_update_full and flatten.struct=false"));
      }
    }
    return subdocuments(rules, column);
  }

  private static List<Subdocument> subdocuments(List<Rule> rules, String column) {
    if (rules.stream().anyMatch(rule -> rule.step().hides().selectsWhole(column))) {
      return List.of();
    }
    List<Subdocument> found = new ArrayList<>();
    for (Rule rule : rules) {
      for (ColumnPath path : rule.step().hides().named()) {
        String name = path.toString().replace('.', '_');
        if (column.startsWith(name + "_") && !rule.is(RuleTrait.MAY_ONLY_ADD)) {
          found.add(new Subdocument(rule, name));
        }
      }
    }
    return found;
  }

  private static boolean misses(ColumnList item, String column) {
    int dot = column.indexOf('.');
    if (item.named().isEmpty()) {
      return dot > 0 && item.hasGlob() && item.mayReach(column.substring(0, dot));
    }
    ColumnPath named = item.named().get(0);
    String written = named.toString().replaceAll("\\[[^]]*]", "");
    String bare = column.replaceAll("[._]\\d+(?=[._]|$)", "");
    return dot > 0
        ? (bare + ".").startsWith(written + ".") || written.startsWith(bare + ".")
        : named.size() > 1 && !column.equals(written) && bare.equals(written.replace('.', '_'));
  }
}
