package io.rowsmith.type;

import io.rowsmith.error.ConfigFault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads {@code array<T>}, {@code map<T>} and {@code struct<name:T,...>} in one pass. */
final class NestedTypeParser extends TextCursor {
  private static final String FORMS =
      "Write array<string>, map<int64> or struct<w:int32,note:string>";

  private static final Pattern SPACE = Pattern.compile("\\p{javaWhitespace}++");

  /** The text up to the next punctuation that is outside parentheses. */
  private static final Pattern WORD = Pattern.compile("(?:\\([^<>:`)]*+|[^<>:`,])*+");

  private NestedTypeParser(String text) {
    super(text);
  }

  /** The type, or a {@link ConfigFault}. */
  static Type parse(String text) {
    if (text.length() > Limits.SOURCE_LENGTH) {
      throw new ConfigFault("the type is longer than the limit of 64 KB");
    }
    NestedTypeParser parser = new NestedTypeParser(text);
    Type type = parser.type(1);
    if (!text.substring(parser.at).isBlank()) {
      throw parser.expected("the end");
    }
    return type;
  }

  private Type type(int depth) {
    // The row and an envelope around it count towards the limit on a schema's depth.
    if (depth > Limits.DEPTH / 2) {
      throw new ConfigFault("a type may be nested at most " + Limits.DEPTH / 2 + " levels deep");
    }
    String word = word();
    if (word.isEmpty()) {
      throw expected("a type");
    }
    if (!symbol("<")) {
      return TypeNames.parse(word);
    }
    Type type =
        switch (word.toLowerCase(Locale.ROOT)) {
          case "array" -> Type.array(type(depth + 1));
          case "map" -> map(depth);
          case "struct" -> struct(depth);
          default -> throw new ConfigFault("'" + word + "' takes no '<'. " + FORMS);
        };
    if (!symbol(">")) {
      throw expected("'>'");
    }
    return type;
  }

  private Type map(int depth) {
    Type first = type(depth + 1);
    if (!symbol(",")) {
      return Type.map(Type.STRING, first);
    }
    if (!first.equals(Type.STRING)) {
      throw new ConfigFault("the keys of a map are text. Give only its values, as in map<int64>");
    }
    return Type.map(first, type(depth + 1));
  }

  private Type struct(int depth) {
    List<Type.Member> members = new ArrayList<>();
    Set<String> names = new HashSet<>();
    do {
      String name = symbol("`") ? quoted() : word();
      if (name.isEmpty() || !symbol(":")) {
        throw expected("a name and ':'");
      }
      if (!names.add(name)) {
        throw new ConfigFault("the struct has two fields named '" + name + "'. Keep one");
      }
      members.add(new Type.Member(name, type(depth + 1)));
    } while (symbol(","));
    return Type.struct(members);
  }

  private String word() {
    return Objects.toString(take(WORD), "").strip();
  }

  private String quoted() {
    String name = upToQuote("`");
    if (name == null) {
      throw expected("a closing backtick");
    }
    return name;
  }

  private boolean symbol(String wanted) {
    take(SPACE);
    return accept(wanted);
  }

  private ConfigFault expected(String what) {
    return new ConfigFault(
        "the type '" + text + "' needs " + what + " at character " + (at + 1) + ". " + FORMS);
  }
}
