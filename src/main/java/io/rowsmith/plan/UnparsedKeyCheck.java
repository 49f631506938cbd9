package io.rowsmith.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.error.BindFault;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.Json;
import java.util.List;

/**
 * Refuses a key that is still the JSON text of its columns, as StringConverter or
 * ByteArrayConverter leave it, when a rule hides or changes one of them: the key would keep it raw.
 */
public record UnparsedKeyCheck(Rule rule, List<String> columns, List<String> quoted)
    implements Operation {
  public UnparsedKeyCheck(Rule rule, List<String> columns) {
    this(rule, columns, columns.stream().map(Json::write).toList());
  }

  @Override
  public void run(Event event) {
    Object key = event.key == null ? null : event.key.row;
    Object text =
        key instanceof byte[] bytes && bytes.length > 0 && bytes[0] == '{'
            ? new String(bytes, UTF_8)
            : key;
    if (!(text instanceof String json) || !json.startsWith("{")) {
      return;
    }
    for (int i = 0; i < columns.size(); i++) {
      if (json.contains(quoted.get(i))) {
        throw new RuleFailure(
            rule,
            columns.get(i),
            new BindFault(
                "the key is JSON text that holds this column, where no rule can reach it."
                    + " Use a key converter that gives a Struct or Map, such as JsonConverter, or set apply.to=value to leave the key as it is"));
      }
    }
  }
}
