package io.rowsmith.connect.document;

import static io.rowsmith.connect.envelope.DocumentForm.MONGO;

import io.rowsmith.type.Json;
import io.rowsmith.type.json.ExtendedJson;
import io.rowsmith.type.json.JsonArray;
import io.rowsmith.type.json.JsonMembers;
import io.rowsmith.type.json.JsonObject;
import io.rowsmith.type.json.JsonText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An update's dotted names as the nested document that rules are written for. Laid over a whole
 * document, it gives that document after the update.
 */
final class PatchTree {
  /** How many nulls may stand for the elements of arrays that the update does not show. */
  private static final int MOST_GAPS = 500_000;

  private final Node root = new Node();
  private final StringBuilder text = new StringBuilder();
  private final Set<String> keys;
  private int gaps;

  private static final class Node {
    final Map<String, Node> children = new LinkedHashMap<>();
    @Nullable String value;
    int length = -1;
    boolean isAssumed;
  }

  /**
   * A number in a name is an array's index, unless the document or one of these paths has it as a
   * key.
   */
  PatchTree(Set<String> keys) {
    this.keys = keys;
  }

  void set(List<String> path, String json) {
    node(path).value = json;
  }

  /** Makes a subdocument an empty one, unless the update shows something of it. Call it last. */
  void assume(List<String> subdocument) {
    Node node = root;
    for (String part : subdocument) {
      if (node.value != null || node.length >= 0) {
        return;
      }
      node = node.children.computeIfAbsent(part, first -> new Node());
    }
    node.isAssumed = node.value == null && node.length < 0 && node.children.isEmpty();
  }

  void truncate(List<String> array, int length) {
    node(array).length = Math.max(length, 0);
  }

  private Node node(List<String> path) {
    Node node = root;
    for (String part : path) {
      node = node.children.computeIfAbsent(part, first -> new Node());
    }
    return node;
  }

  /** Call it once. */
  JsonObject over(@Nullable JsonObject document) {
    writeObject(root, document == null ? null : document.members(), "");
    return MONGO.object(text.toString());
  }

  private void write(Node node, @Nullable Object old, String path) {
    if (node.value != null && node.children.isEmpty()) {
      text.append(node.value);
      return;
    }
    if (node.isAssumed && old == null) {
      writeObject(node, null, path + ".");
      return;
    }
    Object base = node.value == null ? old : JsonText.parse(node.value, ExtendedJson.LEAVES);
    if (base instanceof JsonObject object) {
      writeObject(node, object.members(), path + ".");
      return;
    }
    JsonMembers items = base instanceof JsonArray array ? array.members() : null;
    int kept =
        items == null ? 0 : node.length < 0 ? items.count() : Math.min(node.length, items.count());
    int length = kept;
    for (String part : node.children.keySet()) {
      if (!Change.isIndex(part) || (items == null && keys.contains(path + "." + part))) {
        length = Integer.MAX_VALUE;
        break;
      }
      length = Math.max(length, Integer.parseInt(part) + 1);
    }
    if (length - kept > MOST_GAPS - gaps) {
      writeObject(node, null, path + ".");
      return;
    }
    gaps += length - kept;
    text.append('[');
    for (int i = 0; i < length; i++) {
      Node child = node.children.get(Integer.toString(i));
      text.append(i == 0 ? "" : ",");
      if (child != null) {
        write(child, items != null && i < kept ? items.value(i) : null, path + "[*]");
      } else {
        text.append(items != null && i < kept ? items.text(i) : "null");
      }
    }
    text.append(']');
  }

  private void writeObject(Node node, @Nullable JsonMembers old, String prefix) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    for (int i = 0; old != null && i < old.count(); i++) {
      String name = old.name(i);
      int dot = name.indexOf('.');
      // A rule would take a key with dots for the path, and pass the updated value by.
      if (dot < 0 || !node.children.containsKey(name.substring(0, dot))) {
        positions.put(name, i);
      }
    }
    node.children.keySet().forEach(name -> positions.putIfAbsent(name, -1));
    text.append('{');
    int start = text.length();
    positions.forEach(
        (name, position) -> {
          text.append(text.length() == start ? "" : ",").append(Json.compact(name)).append(':');
          Node child = node.children.get(name);
          if (child != null) {
            write(child, old == null || position < 0 ? null : old.value(position), prefix + name);
          } else if (old != null) {
            text.append(old.text(position));
          }
        });
    text.append('}');
  }
}
