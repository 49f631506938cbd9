package io.rowsmith.plan;

import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses a key of plain text that is the value of a column that a rule hides. */
public record PlainKeyCheck(Rule rule, String column, Accessor cell) implements Operation {
  /** The binding is that of the row as the rule found it. */
  public static void bind(RuleScope earlier, Collection<String> hidden) {
    for (String path : hidden) {
      List<SelectedColumn> places =
          new ColumnResolver(earlier).find(new ColumnPath(List.of(path.split("\\.", -1))));
      if (!places.isEmpty()) {
        earlier.add(new PlainKeyCheck(earlier.rule(), path, earlier.oneOf(places).cell()));
      }
    }
  }

  @Override
  public void run(Event event) {
    Object key = event.key == null ? null : event.key.row;
    if (key != null && (isKey(key, event.after) || isKey(key, event.before))) {
      throw new RuleFailure(
          rule,
          column,
          new BindFault(
              "the record's key is plain text with this column's value, which would stay readable there. Set key.column="
                  + column
                  + " so that the rule reaches the key, or apply.to=value to leave the key as it is"));
    }
  }

  private boolean isKey(Object key, @Nullable Frame image) {
    return image != null
        && cell.get(image) instanceof String text
        && !text.isEmpty()
        && (key instanceof byte[] bytes
            ? Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8))
            : text.equals(key));
  }
}
