package io.rowsmith.text.regex;

import static java.util.Objects.requireNonNull;

import io.rowsmith.type.TextCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A part of a regular expression, for code that reasons about what the expression can match.
 *
 * @param text a character, a class, an anchor, a change of flags, or the opening of a group
 * @param branches the alternatives of a group, and none for any other item
 * @param optional whether its repetition lets it be left out
 */
public record PatternItem(String text, List<List<PatternItem>> branches, boolean optional) {
  private static final Pattern TOKEN =
      Pattern.compile(
          """
            \\( (?: \\? [a-zA-Z-]*+ [:)] | \\? P? <\\w++> )?+
          | \\[ \\^?+ \\]?+ (?: \\[: \\^? \\w++ :\\] | \\\\. | [^\\]] )*+ \\]
          | \\\\ (?: [pPx] \\{ [^}]*+ \\} | [pP]. | x.. | [0-7]{1,3} | . )
          | .
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private static final Pattern REPETITION =
      Pattern.compile("(?:[*+?]|\\{(?:0|[1-9]\\d*+)(?:,(?:0|[1-9]\\d*+)?)?})\\??");

  /** A valid pattern as one group, or null if it has syntax that is not read here. */
  public static @Nullable PatternItem parse(String pattern) {
    // Between \Q and \E nothing is syntax, and a range can end in what looks like a named class.
    return pattern.contains("\\Q") || pattern.contains("-[:")
        ? null
        : new PatternItem("", branches(new TextCursor(pattern)), false);
  }

  /** Reads through the end of a group. */
  private static List<List<PatternItem>> branches(TextCursor pattern) {
    List<List<PatternItem>> branches = new ArrayList<>();
    do {
      List<PatternItem> branch = new ArrayList<>();
      while (!pattern.atEnd() && !pattern.sees("|") && !pattern.sees(")")) {
        branch.add(item(pattern));
      }
      branches.add(branch);
    } while (pattern.accept("|"));
    pattern.accept(")");
    return branches;
  }

  private static PatternItem item(TextCursor pattern) {
    String text = requireNonNull(pattern.take(TOKEN));
    List<List<PatternItem>> branches =
        text.startsWith("(") && !text.endsWith(")") ? branches(pattern) : List.of();
    String repetition = pattern.take(REPETITION);
    return new PatternItem(
        text, branches, repetition != null && repetition.matches("(?:[*?]|\\{0).*"));
  }
}
