package io.rowsmith.step;

import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Binder;
import io.rowsmith.plan.ColumnList;
import io.rowsmith.plan.Rule;
import io.rowsmith.plan.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Goes ahead of a pipeline's hashes when they differ in their options. A column that two of them
 * select, which with a glob only the table can show, would be hashed twice and join to nothing.
 */
record DistinctHashes(List<Hash> hashes, Step first) implements Step {
  record Hash(ColumnList columns, String label) {}

  /** The first of these in-place hash rules, with the check for all of them. */
  static Rule guard(List<Rule> rules) {
    List<Hash> hashes =
        rules.stream()
            .map(
                rule ->
                    new Hash(
                        ColumnList.parse(rule.options().getOrDefault(Common.COLUMNS.name(), "")),
                        rule.label()))
            .toList();
    Rule first = rules.get(0);
    return new Rule(
        first.transform(),
        first.label(),
        first.options(),
        first.policy(),
        new DistinctHashes(hashes, first.step()));
  }

  @Override
  public ColumnList hides() {
    return first.hides();
  }

  @Override
  public void bind(Binder binder) {
    Map<String, String> labels = new HashMap<>();
    for (Hash hash : hashes) {
      for (String path : binder.surelySelected(hash.columns())) {
        String rival = labels.put(path, hash.label());
        if (rival != null) {
          throw new BindFault(
              "'"
                  + path
                  + "' would be hashed twice, by "
                  + rival
                  + " and by "
                  + hash.label()
                  + ". Give both the same options, or leave the column out of one");
        }
      }
    }
    first.bind(binder);
  }
}
