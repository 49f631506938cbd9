package io.rowsmith.text;

/** The ways to spell the words of a name. Underscores at its start always stay. */
public enum NameCase {
  SNAKE,
  UPPER_SNAKE,
  CAMEL,
  PASCAL,
  LOWER,
  UPPER;

  /** The name in this case. One without a letter or a digit stays as it is. */
  public String apply(String name) {
    return switch (this) {
      case LOWER -> LetterCase.lower(name);
      case UPPER -> LetterCase.upper(name);
      default -> respell(name);
    };
  }

  private String respell(String name) {
    int[] characters = name.codePoints().toArray();
    int at = 0;
    while (at < characters.length && characters[at] == '_') {
      at++;
    }
    StringBuilder result = new StringBuilder(name.substring(0, at));
    boolean isFirst = true;
    while (at < characters.length) {
      int start = at++;
      if (isInWord(characters[start])) {
        while (at < characters.length && isInWord(characters[at]) && !startsWord(characters, at)) {
          at++;
        }
        result.append(spell(new String(characters, start, at - start), isFirst));
        isFirst = false;
      }
    }
    return isFirst ? name : result.toString();
  }

  private String spell(String word, boolean isFirst) {
    return switch (this) {
      case SNAKE -> (isFirst ? "" : "_") + LetterCase.lower(word);
      case UPPER_SNAKE -> (isFirst ? "" : "_") + LetterCase.upper(word);
      default -> this == CAMEL && isFirst ? LetterCase.lower(word) : LetterCase.title(word);
    };
  }

  private static boolean isInWord(int character) {
    int type = Character.getType(character);
    return Character.isLetterOrDigit(character)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  /** In a run of capitals the last one starts a word, unless only a plural's "s" follows it. */
  private static boolean startsWord(int[] characters, int at) {
    return Character.isUpperCase(characters[at])
        && (!Character.isUpperCase(characters[at - 1])
            || (isLower(characters, at + 1)
                && (characters[at + 1] != 's' || isLower(characters, at + 2))));
  }

  private static boolean isLower(int[] characters, int at) {
    return at < characters.length && Character.isLowerCase(characters[at]);
  }
}
