package io.rowsmith.workbench.init;

import static io.rowsmith.document.DocumentWriter.yamlScalar;

import io.rowsmith.error.DataFault;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Types;
import io.rowsmith.type.date.DateFormat;
import io.rowsmith.type.date.DateReader;
import io.rowsmith.type.date.UsualFormats;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The usual date formats that read every value of one text column. */
final class DateGuess {

  /** Eight digits are more often a code than a date of another century. */
  private static final Pattern HAS_YEAR = Pattern.compile("(?s)(?!(?!19|20)\\d{8}$).*\\d{4}.*");

  private static final int LONGEST = 40;

  private final List<DateFormat> formats = new ArrayList<>(UsualFormats.STRICT);
  private @Nullable String type;

  void add(@Nullable Object value) {
    if (value == null || formats.isEmpty() || (value instanceof String text && text.isBlank())) {
      return;
    }
    if (value instanceof String text
        && text.length() <= LONGEST
        && HAS_YEAR.matcher(text).matches()) {
      formats.removeIf(format -> !reads(format, text));
    } else {
      formats.clear();
    }
  }

  private boolean reads(DateFormat format, String text) {
    try {
      Kind kind = Types.of(new DateReader(List.of(format), false).read(text)).kind();
      if (kind == Kind.ZONED_TIMESTAMP) {
        type = "timestamptz";
      } else if (type == null || type.equals("date")) {
        type = kind == Kind.DATE ? "date" : "timestamp[us]";
      }
      return kind != Kind.TIME && kind != Kind.ZONED_TIME;
    } catch (DataFault misfit) {
      return false;
    }
  }

  /** A ConvertDate step for the column, or null if its values are no dates. */
  @Nullable String step(String column) {
    if (type == null || formats.isEmpty()) {
      return null;
    }
    List<String> names = formats.stream().map(format -> yamlScalar(format.toString())).toList();
    return "- {type: ConvertDate, columns: %s, from: %s, to: %s}"
            .formatted(yamlScalar(NameText.name(column)), names.get(0), yamlScalar(type))
        + (names.size() == 1 || formats.get(0).equals(DateFormat.ISO)
            ? ""
            : "  # or " + names.get(1) + ": the sample fits both");
  }
}
