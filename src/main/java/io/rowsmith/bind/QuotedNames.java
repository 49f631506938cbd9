package io.rowsmith.bind;

import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;

/** Refuses {@code "status"} beside a column of that name: it is text here, and a column in SQL. */
public final class QuotedNames {
  private QuotedNames() {}

  public static void refuse(RuleScope binding, Expression expression) {
    for (String text : expression.doubleQuotedTexts()) {
      for (SelectedColumn place : new ColumnResolver(binding).find(ColumnPath.exactly(text))) {
        binding.refuse(
            place,
            "\""
                + text
                + "\" in double quotes is text, but a column has that name. Write `"
                + text.replace("`", "``")
                + "` for the column, or '"
                + text.replace("'", "''")
                + "' for the text");
      }
    }
  }
}
