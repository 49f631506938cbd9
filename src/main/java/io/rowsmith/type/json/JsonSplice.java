package io.rowsmith.type.json;

import io.rowsmith.type.Json;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Edits an object or array in place, so that every other character stays. Members are edited in
 * their order, each at most once, and additions come last.
 */
public final class JsonSplice {
  private final JsonContainer original;
  private final JsonMembers members;

  /** Null until something changes. */
  private @Nullable StringBuilder output;

  private int copied;
  private int removed;
  private int added;

  public JsonSplice(JsonContainer original) {
    this.original = original;
    this.members = original.members();
    this.copied = members.from;
  }

  /** Gives a member a key and a value. Whichever of them is unchanged keeps its spelling. */
  @SuppressWarnings("ReferenceEquality")
  public void set(int member, String name, @Nullable Object value) {
    if (!name.equals(members.name(member))) {
      cut(members.keyStart(member), members.keyEnd(member)).append(Json.compact(name));
    }
    Object old = members.value(member);
    // Two views may be equal as maps although only one still hides a value under a repeated key.
    if (value instanceof JsonContainer ? value != old : !Objects.deepEquals(value, old)) {
      cut(members.start(member), members.end(member)).append(JsonText.write(value, members.leaves));
    }
  }

  /** Takes out a member with the comma before it or, if it is the first that is left, after it. */
  public void remove(int member) {
    if (removed++ < member) {
      cut(members.end(member - 1), members.end(member));
    } else {
      boolean isLast = member + 1 == members.count();
      cut(members.keyStart(member), isLast ? members.end(member) : members.keyStart(member + 1));
    }
  }

  /** Adds a member at the end of an object. */
  public void add(String name, @Nullable Object value) {
    int end = members.end(members.count() - 1);
    cut(end, end)
        .append(members.count() - removed + added++ > 0 ? "," : "")
        .append(Json.compact(name))
        .append(':')
        .append(JsonText.write(value, members.leaves));
  }

  /** The edited object or array, which is the original if nothing changed. */
  public JsonContainer result() {
    return output == null
        ? original
        : JsonMembers.view(cut(members.to, members.to).toString(), null, members.leaves);
  }

  private StringBuilder cut(int start, int end) {
    if (output == null) {
      output = new StringBuilder(members.to - members.from + 128);
    }
    // A whole String is appended as one block, and a range of one character by character.
    String kept = members.document.substring(copied, start);
    copied = end;
    return output.append(kept);
  }
}
