package io.rowsmith.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.error.BindFault;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a key of text, as StringConverter or ByteArrayConverter leave it, that would keep the raw
 * value of a column. No rule can reach into such a key.
 *
 * @param hidden the raw values of the columns that the rule hides, of which the key may be one
 * @param altered the columns that it changes or drops, by their names as JSON spells them
 */
public record TextKeyCheck(Rule rule, Map<String, Accessor> hidden, Map<String, String> altered)
    implements Operation {
  public static TextKeyCheck of(Rule rule, Map<String, Accessor> hidden, List<String> altered) {
    Map<String, String> byQuotedName = new LinkedHashMap<>();
    altered.forEach(name -> byQuotedName.put(Json.write(name), name));
    return new TextKeyCheck(rule, hidden, byQuotedName);
  }

  @Override
  public void run(Event event) {
    Object key = event.key == null ? null : event.key.row;
    if (key instanceof byte[] bytes
        && (!hidden.isEmpty() || (bytes.length > 0 && bytes[0] == '{'))) {
      key = new String(bytes, UTF_8);
    }
    if (!(key instanceof String text) || text.isEmpty()) {
      return;
    }
    hidden.forEach(
        (column, accessor) -> {
          if (holds(event.after, accessor, text) || holds(event.before, accessor, text)) {
            throw refusal(
                column,
                "the record's key is plain text with this column's value, which would stay readable there. Set key.column="
                    + column
                    + " so that the rule reaches the key, or");
          }
        });
    if (text.startsWith("{")) {
      altered.forEach(
          (quoted, column) -> {
            if (text.contains(quoted)) {
              throw refusal(
                  column,
                  "the key is JSON text that holds this column, where no rule can reach it."
                      + " Use a key converter that gives a Struct or Map, such as JsonConverter, or set");
            }
          });
    }
  }

  private static boolean holds(@Nullable Frame image, Accessor accessor, String text) {
    Object value = image == null ? null : accessor.get(image);
    return text.equals(value)
        || (value instanceof List<?> items && items.stream().anyMatch(text::equals));
  }

  private RuleFailure refusal(String column, String reason) {
    return new RuleFailure(
        rule, column, new BindFault(reason + " apply.to=value to leave the key as it is"));
  }
}
