package io.rowsmith.option;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The comma-separated forms that options take, and their equivalents in JSON. */
public final class OptionText {
  private OptionText() {}

  /** A {@code left:right} item. */
  public record Pair(String left, String right) {}

  /** Rewrites a JSON list or object as the text that an option of that form takes. */
  public static String fromJson(Option.Form form, String text) {
    if (form == Option.Form.LIST && text.startsWith("[")) {
      return Document.json(text).items().stream()
          .map(item -> listItem(item.text()))
          .collect(Collectors.joining(","));
    }
    if ((form == Option.Form.PAIRS || form == Option.Form.ASSIGNMENTS)
        && (text.startsWith("[") || text.startsWith("{"))) {
      Document document = Document.json(text);
      List<String> items = new ArrayList<>();
      if (document.isList()) {
        document.items().forEach(item -> items.add(item.text()));
      } else {
        document
            .entries()
            .forEach(
                (name, value) ->
                    items.add(
                        form == Option.Form.PAIRS
                            ? pair(name, value.text())
                            : assignment(ColumnPath.parse(name), value.textOrNull())));
      }
      // A line break ends any comment before the next assignment.
      return String.join(form == Option.Form.PAIRS ? "," : "\n;", items);
    }
    return text;
  }

  /** A name or pattern as an item of a list, in backticks if it would otherwise be split. */
  public static String listItem(String item) {
    boolean splits =
        ColumnList.split(item, ',').size() > 1 || ColumnList.split(item, ':').size() > 1;
    return splits && !item.contains("`") ? quote(item) : item;
  }

  static String pair(String left, String right) {
    return listItem(left) + ":" + listItem(right);
  }

  public static String assignment(ColumnPath target, @Nullable String expression) {
    if (expression == null || expression.isBlank()) {
      throw new ConfigFault(
          "'"
              + target
              + "' has no expression. Give it one: \"null\", in quotes, for NULL, or \"''\" for empty text");
    }
    return spell(target) + " = " + expression;
  }

  /** A path as options and expressions spell it. */
  public static String spell(ColumnPath path) {
    return path.parts().stream()
        .map(part -> part.matches("[A-Za-z_]\\w*") ? part : quote(part))
        .collect(Collectors.joining("."));
  }

  private static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public static List<String> list(String text) {
    return ColumnList.split(text, ',').stream().filter(item -> !item.isEmpty()).toList();
  }

  /** The example shows the form in the message for an item that is no pair. */
  public static List<Pair> pairs(String text, String example) {
    List<Pair> pairs = new ArrayList<>();
    for (String item : list(text)) {
      List<String> sides = ColumnList.split(item, ':');
      if (sides.size() != 2 || sides.contains("")) {
        throw new ConfigFault(
            "'"
                + item
                + "' is not of the form "
                + example
                + ". A name that holds a colon or comma goes in backticks");
      }
      pairs.add(new Pair(sides.get(0), sides.get(1)));
    }
    if (pairs.isEmpty()) {
      throw new ConfigFault("give at least one " + example);
    }
    return pairs;
  }
}
