package io.rowsmith.type.json;

import io.rowsmith.type.Json;
import io.rowsmith.type.Numbers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The members of an object or array as they are written: in order, and with any repeated keys. */
public final class JsonMembers {
  /** Any integer of this many characters fits a long. */
  private static final int LONG_LENGTH = 18;

  /** The whole document, of which this is the part from {@link #from} up to {@link #to}. */
  final String document;

  final int from;
  final int to;
  final JsonLeaves leaves;
  private final int number;

  /** Null for the result of an edit, which is parsed only if somebody reads it. */
  private @Nullable JsonOutline outline;

  private int @Nullable [] children;
  private @Nullable Object @Nullable [] values;

  private JsonMembers(
      String document,
      @Nullable JsonOutline outline,
      int number,
      int from,
      int to,
      JsonLeaves leaves) {
    this.document = document;
    this.outline = outline;
    this.number = number;
    this.from = from;
    this.to = to;
    this.leaves = leaves;
  }

  /** The view of a whole document that is an object or array, with the space around it. */
  static JsonContainer view(String text, @Nullable JsonOutline outline, JsonLeaves leaves) {
    JsonMembers members = new JsonMembers(text, outline, 0, 0, text.length(), leaves);
    return JsonText.opening(text) == '{' ? new JsonObject(members) : new JsonArray(members);
  }

  /** The object or array as it is written. */
  public String text() {
    return document.substring(from, to);
  }

  /** A member's value as it is written. */
  public String text(int member) {
    return document.substring(start(member), end(member));
  }

  public int count() {
    return children().length;
  }

  /** A member's key, which is empty in an array. */
  public String name(int member) {
    return outline().name(children()[member]);
  }

  /**
   * A view, String, Long, BigDecimal, Boolean or null, or whatever the leaves make of an object.
   */
  public @Nullable Object value(int member) {
    if (values == null) {
      values = new Object[count()];
    }
    if (values[member] == null) {
      values[member] = read(member);
    }
    return values[member];
  }

  private @Nullable Object read(int member) {
    int start = start(member);
    int end = end(member);
    char first = document.charAt(start);
    if (first == '{' || first == '[') {
      JsonMembers inner =
          new JsonMembers(document, outline, children()[member], start, end, leaves);
      return first == '[' ? new JsonArray(inner) : leaves.read(new JsonObject(inner));
    }
    if (first == '"') {
      String bare = document.substring(start + 1, end - 1);
      return bare.indexOf('\\') < 0 ? bare : Json.parse(document.substring(start, end));
    }
    if (Character.isLetter(first)) {
      return first == 'n' ? null : Boolean.valueOf(first == 't');
    }
    String digits = document.substring(start, end);
    if (digits.indexOf('.') >= 0 || digits.indexOf('e') >= 0 || digits.indexOf('E') >= 0) {
      return leaves.fraction(Objects.requireNonNull(Numbers.tryParse(digits)));
    }
    return digits.length() <= LONG_LENGTH ? Long.valueOf(digits) : Json.parse(digits);
  }

  int keyStart(int member) {
    return outline().keyStart(children()[member]);
  }

  int keyEnd(int member) {
    return document.lastIndexOf('"', start(member) - 1) + 1;
  }

  int start(int member) {
    return outline().start(children()[member]);
  }

  /** The offset after a member's value or, for -1, after the opening bracket. */
  int end(int member) {
    if (member < 0) {
      return outline().start(number) + 1;
    }
    // Only space and one comma or closing bracket lie between a value and what follows it.
    return beforeSpace(beforeSpace(member + 1 < count() ? keyStart(member + 1) : to) - 1);
  }

  private int beforeSpace(int offset) {
    int end = offset;
    while (document.charAt(end - 1) <= ' ') {
      end--;
    }
    return end;
  }

  private JsonOutline outline() {
    if (outline == null) {
      outline = JsonOutline.of(document);
    }
    return outline;
  }

  private int[] children() {
    if (children == null) {
      children = outline().children(number);
    }
    return children;
  }
}
