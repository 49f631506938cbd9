package io.rowsmith.text.regex;

import com.google.re2j.Matcher;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What takes the place of each match: text, and references to the pattern's groups. */
public final class Replacement {
  /** References to empty groups take time without adding to the result's size. */
  private static final int MAX_REFERENCES = 100;

  /** Text, and then a group unless its number is negative. */
  private record ReplacementPiece(String text, int group) {}

  private final Regex regex;
  private final List<ReplacementPiece> pieces = new ArrayList<>();

  /** Throws a {@link DataFault} if the template names a group that the pattern does not have. */
  public Replacement(Regex regex, String template) {
    this.regex = regex;
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (at < template.length()) {
      char character = template.charAt(at++);
      boolean special = (character == '\\' || character == '$') && at < template.length();
      char next = special ? template.charAt(at) : ' ';
      if (isDigit(next) || (character == '\\' && next == '&')) {
        refer(text, next == '&' ? 0 : next - '0');
        at++;
      } else if (character == '$' && next == '{') {
        int end = template.indexOf('}', at);
        refer(text, end < 0 ? -1 : group(template.substring(at + 1, end)));
        at = end + 1;
      } else if (character == '\\' && (next == '\\' || next == '$')) {
        text.append(next);
        at++;
      } else {
        text.append(character);
      }
    }
    pieces.add(new ReplacementPiece(text.toString(), -1));
  }

  private int group(String name) {
    boolean numbered =
        !name.isEmpty() && name.length() <= 3 && name.chars().allMatch(Replacement::isDigit);
    return numbered ? Integer.parseInt(name) : regex.groupNamed(name);
  }

  private static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  private void refer(StringBuilder before, int group) {
    if (!regex.hasGroup(group)) {
      throw new DataFault(
          "the replacement names a group that the pattern does not have. For a plain $ or \\, write \\$ or \\\\");
    }
    if (pieces.size() == MAX_REFERENCES) {
      throw new DataFault(
          "the replacement names groups more than "
              + MAX_REFERENCES
              + " times, which is the limit. Shorten it");
    }
    pieces.add(new ReplacementPiece(before.toString(), group));
    before.setLength(0);
  }

  /** The text with every match replaced. */
  public String applyTo(String text) {
    StringBuilder result = new StringBuilder(text.length());
    int[] copied = {0};
    long count =
        regex.forEachMatch(
            text,
            match -> {
              appendTo(result.append(text, copied[0], match.start()), match);
              copied[0] = match.end();
            });
    return count == 0 ? text : result.append(text, copied[0], text.length()).toString();
  }

  private void appendTo(StringBuilder result, Matcher match) {
    for (ReplacementPiece piece : pieces) {
      String captured = piece.group() < 0 ? "" : Objects.toString(match.group(piece.group()), "");
      Limits.checkSize((long) result.length() + piece.text().length() + captured.length());
      result.append(piece.text()).append(captured);
    }
  }
}
