package io.rowsmith.bind.guard;

import io.rowsmith.bind.scope.CaseVariants;
import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.KeyView;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.RowFit;
import io.rowsmith.plan.TextKeyCheck;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.ConnectorFields;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.Limits;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a key that holds what a hiding rule nearly names. A column is normally missing from the
 * key, so only a row can tell whether the rule meant another one.
 *
 * @param row the row as the rule finds it, or null for a tombstone and for a soft delete that holds
 *     only its key
 */
public record KeyMisses(RuleScope scope, @Nullable Columns row) {
  private static final int SHORTEST_WITH_SLIPS = 3;

  /** MongoDB's compound keys often repeat the names of other fields, with other values. */
  private static final String DOCUMENT_ID = "_id";

  /** Checks the key ahead of the rule. */
  public void check(KeyView key) {
    Rule rule = scope.rule();
    ColumnList hidden = rule.step().hides();
    if (hidden.isEmpty()) {
      return;
    }
    if (key.isValue() && row == null) {
      refuseTombstone(
          "the rule did not fit the row before this tombstone, whose key may hold the same value. Mend the error of that row",
          false);
    }
    if (key.isOutOfReach()) {
      KeyLeaks.checkSources(scope, hidden::selectsWhole);
      if (row == null) {
        scope.add(
            TextKeyCheck.of(
                rule, Map.of(), hidden.named().stream().map(ColumnPath::toString).toList()));
      }
      return;
    }
    if (row == null
        && hidden.selectsWhole(DOCUMENT_ID)
        && !hidden.selectsWhole("id")
        && key.names().equals(List.of("id"))) {
      refuseNumberAsText(key.columns().existing("id").closed().accessor());
    }
    Predicate<String> spelt = CaseVariants.of(hidden);
    boolean overwrites = !rule.is(RuleTrait.MAY_ONLY_ADD) || rule.commonOptions().allowKeyChanges();
    for (String name : key.names()) {
      if (hidden.selectsWhole(name) || ConnectorFields.includes(name)) {
        continue;
      }
      if (overwrites && !hidden.mayReach(name) && !name.equals(DOCUMENT_ID)) {
        refuseInside(name, key.columns().existing(name), spelt);
      }
      String reason =
          "the key has the column '"
              + name
              + "', which the rule nearly names and would leave as it is."
              + " If it is meant, list it. If not, set apply.to=value";
      if (spelt.test(name)) {
        if (row == null) {
          refuseTombstone(reason, overwrites);
        } else if (overwrites) {
          refuseUnlessInRow(row, name, reason);
        }
      } else if (row == null && !rule.commonOptions().ignoreMissing() && isSlip(name)) {
        // A key column cannot be dropped, so a drop is more likely meant for a column beside it.
        refuseTombstone(
            reason,
            overwrites && !rule.is(RuleTrait.ONLY_DROPS) && name.length() >= SHORTEST_WITH_SLIPS);
      }
    }
  }

  /** Without a schema, a key may hold its columns one level down, as in a converter's payload. */
  private void refuseInside(String name, Column column, Predicate<String> spelt) {
    if (column.storage().hasSchema()) {
      return;
    }
    Accessor accessor = column.closed().accessor();
    Rule rule = scope.rule();
    scope.add(
        event -> {
          String found = event.key == null ? null : find(accessor.get(event.key), spelt, 0);
          if (found != null) {
            throw new RuleFailure(
                rule,
                "",
                new BindFault(
                    "the key has '"
                        + name
                        + found
                        + "' deeper down, which the rule would leave as it is."
                        + " If it is meant, list that path. If not, set apply.to=value"));
          }
        });
  }

  /** The path within a value to a member that has such a name. */
  private static @Nullable String find(@Nullable Object value, Predicate<String> spelt, int depth) {
    if (value instanceof Map<?, ?> members && depth < Limits.DEPTH) {
      for (Map.Entry<?, ?> member : members.entrySet()) {
        String name = String.valueOf(member.getKey());
        String rest = spelt.test(name) ? "" : find(member.getValue(), spelt, depth + 1);
        if (rest != null) {
          return "." + name + rest;
        }
      }
    } else if (value instanceof List<?> items && depth < Limits.DEPTH) {
      for (Object item : items) {
        String rest = find(item, spelt, depth + 1);
        if (rest != null) {
          return "[*]" + rest;
        }
      }
    }
    return null;
  }

  /** MongoDB's key for a numeric {@code _id} looks like that of a table with an id of text. */
  private void refuseNumberAsText(Accessor id) {
    scope.refuseRecords(
        "",
        new BindFault(
            "no row has come before this tombstone, and its key may be MongoDB's _id, which a glob of the rule selects."
                + " If it is, list _id by name. If not, set apply.to=value, or write the glob so that it does not match _id"),
        event ->
            event.rowFit == RowFit.UNKNOWN
                && event.key != null
                && id.get(event.key) instanceof String text
                && text.matches("-?\\d[\\d.E]*+"));
  }

  private boolean isSlip(String name) {
    return scope.rule().step().hides().named().stream()
        .anyMatch(path -> Suggestions.isNearMiss(path.toString(), name));
  }

  /** It fails after a row that the rules did not fit and, if the miss is likely, before any row. */
  private void refuseTombstone(String reason, boolean isLikely) {
    scope.refuseRecords(
        "",
        new BindFault(reason),
        event ->
            event.key != null
                && (event.rowFit == RowFit.MISFITS
                    || (isLikely && event.rowFit == RowFit.UNKNOWN)));
  }

  /** Where the row has the column too, the checks on the row decide. */
  private void refuseUnlessInRow(Columns columns, String name, String reason) {
    Column column = columns.get(name);
    if (column == null) {
      throw new BindFault(reason);
    }
    if (columns.isOpen()) {
      scope.refuseRecords(
          "",
          new BindFault(reason),
          event -> {
            Frame image = event.newest();
            return image != null && Frame.isAbsent(column.accessor().get(image));
          });
    }
  }
}
