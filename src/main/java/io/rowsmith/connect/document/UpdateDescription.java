package io.rowsmith.connect.document;

import static io.rowsmith.connect.envelope.DocumentForm.MONGO;
import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.connect.document.Change.Cause;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Json;
import io.rowsmith.type.json.JsonArray;
import io.rowsmith.type.json.JsonContainer;
import io.rowsmith.type.json.JsonMembers;
import io.rowsmith.type.json.JsonObject;
import io.rowsmith.type.json.JsonSplice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The fields that an update of a MongoDB document set, removed and cut short. */
final class UpdateDescription {
  static final String UPDATED = "updatedFields";
  private static final String REMOVED = "removedFields";
  private static final String TRUNCATED = "truncatedArrays";
  private static final String FIELD = "field";

  private final @Nullable Object stored;
  private final JsonObject updated;
  private final List<?> truncated;
  private final List<Change> changes = new ArrayList<>();

  /**
   * A place's text in the output. Its path is shorter than was sought if a rule made one value of
   * what held it.
   */
  private record Found(List<String> path, String json, boolean hasDottedKey) {}

  /**
   * From the envelope's field, which may be null. Throws a {@link DataFault} if it is malformed.
   */
  UpdateDescription(@Nullable Object stored) {
    this.stored = stored;
    this.updated = MONGO.object(Objects.requireNonNullElse(member(stored, UPDATED), "{}"));
    this.truncated = list(TRUNCATED);
    for (String name : updated.keySet()) {
      changes.add(new Change(Change.split(name), Cause.UPDATED, updated.positionOf(name)));
    }
    list(REMOVED)
        .forEach(name -> changes.add(new Change(Change.split("" + name), Cause.REMOVED, -1)));
    for (int i = 0; i < truncated.size(); i++) {
      String array = String.valueOf(member(truncated.get(i), FIELD));
      changes.add(new Change(Change.split(array + "." + Change.ANY), Cause.TRUNCATED, i));
    }
  }

  private List<?> list(String name) {
    return member(stored, name) instanceof List<?> items ? items : List.of();
  }

  List<Change> changes() {
    return changes;
  }

  /** Adds the update to a tree. A removed field is null there, so that the rules show its fate. */
  PatchTree addTo(PatchTree tree) {
    changes.stream()
        .filter(change -> change.cause() == Cause.REMOVED)
        .forEach(change -> tree.set(change.path(), "null"));
    for (Change change : changes) {
      if (change.cause() == Cause.UPDATED) {
        tree.set(change.path(), updated.members().text(change.origin()));
      } else if (change.cause() == Cause.TRUNCATED) {
        tree.truncate(
            parent(change),
            member(truncated.get(change.origin()), "size") instanceof Number size
                ? size.intValue()
                : 0);
      }
    }
    return tree;
  }

  private static List<String> parent(Change change) {
    return change.path().subList(0, change.path().size() - 1);
  }

  /**
   * The field for the output's envelope. Every value in it is taken from what the rules gave.
   *
   * @param output the changes as they are named after the rules
   * @param documents the ruled document in which to look for a change
   * @param onWidened hears of a column that a rule made one value of, though only a part changed
   */
  @Nullable Object rewrite(
      List<Change> output, Function<Change, JsonObject> documents, Consumer<String> onWidened) {
    if (stored == null) {
      return null;
    }
    Set<List<String>> changed = new HashSet<>();
    output.stream()
        .filter(change -> change.cause() != Cause.KNOWN && change.cause() != Cause.TRUNCATED)
        .forEach(change -> changed.add(change.path()));
    Map<String, String> values = new LinkedHashMap<>();
    Map<Integer, String> names = new HashMap<>();
    List<String> removed = new ArrayList<>();
    List<Object> shortened = new ArrayList<>();
    for (Change change : output) {
      if (change.cause() == Cause.KNOWN) {
        continue;
      }
      boolean isCut = change.cause() == Cause.TRUNCATED;
      List<String> path = isCut ? parent(change) : change.path();
      Found found = find(documents.apply(change), path);
      // A key such as the address.city that flattening makes is no part of address.
      if ((found == null || !found.hasDottedKey())
          && Change.liesIn(changed, change.path(), change.path().size() - 1)) {
        continue;
      }
      String name = String.join(".", found == null ? path : found.path());
      if (found == null) {
        removed.addAll(change.cause() == Cause.DERIVED ? List.of(name) : List.of());
      } else if (found.path().size() < path.size() || (isCut && !found.json().startsWith("["))) {
        onWidened.accept(name);
        values.put(name, found.json());
      } else if (isCut) {
        shortened.add(Containers.with(truncated.get(change.origin()), FIELD, name));
      } else if (change.cause() == Cause.REMOVED && found.json().equals("null")) {
        removed.add(name);
      } else {
        values.put(name, found.json());
        names.put(change.origin(), name);
      }
    }
    Object result = stored;
    if (!values.isEmpty() || member(stored, UPDATED) != null) {
      result = with(result, UPDATED, splice(values, names));
    }
    result =
        removed.equals(list(REMOVED))
            ? result
            : with(result, REMOVED, removed.isEmpty() ? null : removed);
    return shortened.equals(truncated)
        ? result
        : with(result, TRUNCATED, shortened.isEmpty() ? null : shortened);
  }

  private static Object with(Object description, String name, @Nullable Object value) {
    return Objects.equals(member(description, name), value)
        ? description
        : Containers.with(description, name, value);
  }

  /** Each field keeps its place in the text, under the name that its position maps to. */
  private String splice(Map<String, String> values, Map<Integer, String> names) {
    JsonSplice text = new JsonSplice(updated);
    for (int i = 0; i < updated.members().count(); i++) {
      String name = names.get(i);
      String json = name == null ? null : values.remove(name);
      if (name == null || json == null) {
        text.remove(i);
      } else {
        text.set(i, name, new Json.Spelled(json));
      }
    }
    values.forEach((name, json) -> text.add(name, new Json.Spelled(json)));
    return text.result().members().text();
  }

  /** A key may hold dots, as those that flattening makes do. */
  private static @Nullable Found find(JsonObject document, List<String> path) {
    JsonContainer holder = document;
    int from = 0;
    while (true) {
      JsonMembers members = holder.members();
      int end = holder instanceof JsonArray ? from + 1 : path.size();
      int position = -1;
      if (holder instanceof JsonObject object) {
        for (; end > from; end--) {
          position = object.positionOf(String.join(".", path.subList(from, end)));
          if (position >= 0) {
            break;
          }
        }
      } else if (Change.isIndex(path.get(from))) {
        position = Integer.parseInt(path.get(from));
      }
      if (position < 0 || position >= members.count()) {
        return null;
      }
      if (end == path.size() || !(members.value(position) instanceof JsonContainer inner)) {
        return new Found(path.subList(0, end), members.text(position), end - from > 1);
      }
      holder = inner;
      from = end;
    }
  }
}
