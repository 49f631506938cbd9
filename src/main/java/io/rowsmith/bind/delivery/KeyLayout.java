package io.rowsmith.bind.delivery;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.type.Text;
import java.util.List;

/** The columns of a new key, and the form that it takes. */
public record KeyLayout(List<ColumnPath> columns, KeyFormat format, String separator) {
  /** How the columns become a key. */
  public enum KeyFormat {
    STRUCT,
    VALUE,
    TEXT
  }

  /** The name of a column in a key that is a struct. */
  public static String field(ColumnPath column) {
    return column.parts().get(column.parts().size() - 1);
  }

  /**
   * The values as text. A backslash goes before each backslash, and before whatever could start a
   * separator, so that different values never give the same text. One value needs no such care.
   */
  String join(Object[] values) {
    if (values.length == 1) {
      return Text.of(values[0]);
    }
    StringBuilder key = new StringBuilder();
    for (int i = 0; i < values.length; i++) {
      String text = Text.of(values[i]);
      key.append(i == 0 ? "" : separator);
      for (int at = 0; at < text.length(); at++) {
        char character = text.charAt(at);
        if (character == '\\' || character == separator.charAt(0)) {
          key.append('\\');
        }
        key.append(character);
      }
    }
    return key.toString();
  }
}
