package io.rowsmith.step;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionText;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Renames columns, all at once. */
final class RenameColumnsStep {
  static final Option RENAMES =
      Option.of(
              "renames",
              Option.Form.PAIRS,
              "Pairs of `old:new`. They apply all at once, so `a:b,b:a` is a swap. A nested column keeps its parent.")
          .mandatory();

  static final StepType TYPE =
      new StepType(
          "RenameColumns",
          "Renames columns, in the key as well.",
          List.of(RENAMES),
          options -> {
            Map<ColumnPath, ColumnPath> renames = options.parse(RENAMES, RenameColumnsStep::parse);
            return binder -> binder.rename(renames);
          });

  private RenameColumnsStep() {}

  private static Map<ColumnPath, ColumnPath> parse(String text) {
    Map<ColumnPath, ColumnPath> renames = new LinkedHashMap<>();
    Map<List<String>, ColumnPath> sources = new HashMap<>();
    for (OptionText.Pair pair : OptionText.pairs(text, "old:new")) {
      ColumnPath from = ColumnList.name(pair.left());
      ColumnPath to = ColumnList.name(pair.right());
      ColumnPath earlier = renames.put(from, to);
      if (earlier != null && !earlier.equals(to)) {
        throw new ConfigFault(
            "'"
                + from
                + "' is renamed to both '"
                + earlier
                + "' and '"
                + to
                + "'. Copy a column with ComputeColumns");
      }
      ColumnPath rival =
          sources.put(List.of(from.join(0, from.parts().size() - 1), to.toString()), from);
      if (rival != null && !rival.equals(from)) {
        throw new ConfigFault(
            "'"
                + rival
                + "' and '"
                + from
                + "' would both be named '"
                + to
                + "'. If they are in different tables, give each its own rule with 'tables'");
      }
    }
    return renames;
  }
}
