package io.rowsmith.plan;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import java.util.Collection;

/** Words the fault of a missing column, whether a schema shows it or only a record does. */
public final class MissingColumn {
  private MissingColumn() {}

  public static BindFault fault(Rule rule, ColumnPath path, Collection<String> names) {
    boolean isKeepList =
        rule.is(RuleTrait.DROPS_UNLISTED_COLUMNS) || rule.is(RuleTrait.REFUSES_UNLISTED_COLUMNS);
    return new BindFault(
        "there is no column '"
            + path
            + "'."
            + Suggestions.didYouMean(path.toString(), names)
            + " If only some tables have it, "
            + (isKeepList ? "move it to the 'keep' of an entry for those tables" : "set 'tables'")
            + (rule.step().hides().isEmpty() ? " or missing.column=ignore" : ""));
  }

  public static BindFault misspelt(ColumnPath path, String present) {
    return new BindFault(
        "there is no column '"
            + path
            + "'. Did you mean '"
            + present
            + "'? If that is another column, leave this table out with 'tables'");
  }

  public static BindFault deeper(ColumnPath path, String found) {
    return new BindFault(
        "there is no column '"
            + path
            + "', but there is '"
            + found
            + "' deeper down. Write that path."
            + " If that is another column, leave this table out with 'tables'");
  }

  /** For a rule that would add a column where it may have been meant to overwrite another. */
  public static BindFault addedBeside(String added, String present) {
    return new BindFault(
        "'"
            + added
            + "' would be a new column, and '"
            + present
            + "' would go out as it is. To overwrite that column, write '"
            + present
            + "', and rename it afterwards if you wish. To keep both, write the result under another name and rename that to '"
            + added
            + "'");
  }
}
