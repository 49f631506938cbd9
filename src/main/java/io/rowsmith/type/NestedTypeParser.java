package io.rowsmith.type;

import io.rowsmith.error.ConfigFault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads {@code array<T>}, {@code map<T>} and {@code struct<name:T,...>} in one pass. */
final class NestedTypeParser {
  private static final String FORMS =
      "Write array<string>, map<int64> or struct<w:int32,note:string>";

  private final String text;
  private int at;

  private NestedTypeParser(String text) {
    this.text = text;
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
    if (!accept('<')) {
      return TypeNames.parse(word);
    }
    Type type =
        switch (word.toLowerCase(Locale.ROOT)) {
          case "array" -> Type.array(type(depth + 1));
          case "map" -> map(depth);
          case "struct" -> struct(depth);
          default -> throw new ConfigFault("'" + word + "' takes no '<'. " + FORMS);
        };
    if (!accept('>')) {
      throw expected("'>'");
    }
    return type;
  }

  private Type map(int depth) {
    Type first = type(depth + 1);
    if (!accept(',')) {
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
      String name = accept('`') ? quoted() : word();
      if (name.isEmpty() || !accept(':')) {
        throw expected("a name and ':'");
      }
      if (!names.add(name)) {
        throw new ConfigFault("the struct has two fields named '" + name + "'. Keep one");
      }
      members.add(new Type.Member(name, type(depth + 1)));
    } while (accept(','));
    return Type.struct(members);
  }

  /** The text up to the next punctuation that is outside parentheses. */
  private String word() {
    int start = at;
    boolean enclosed = false;
    while (at < text.length() && (enclosed ? "<>:`" : "<>:`,").indexOf(text.charAt(at)) < 0) {
      enclosed = text.charAt(at) == '(' || (enclosed && text.charAt(at) != ')');
      at++;
    }
    return text.substring(start, at).strip();
  }

  private String quoted() {
    StringBuilder name = new StringBuilder();
    while (at < text.length()) {
      char character = text.charAt(at++);
      if (character == '`' && !text.startsWith("`", at)) {
        return name.toString();
      }
      at += character == '`' ? 1 : 0;
      name.append(character);
    }
    throw expected("a closing backtick");
  }

  private boolean accept(char wanted) {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private ConfigFault expected(String what) {
    return new ConfigFault(
        "the type '" + text + "' needs " + what + " at character " + (at + 1) + ". " + FORMS);
  }
}
