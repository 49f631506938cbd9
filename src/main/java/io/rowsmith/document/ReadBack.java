package io.rowsmith.document;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that an edited text means what was asked. Values are those of {@link Document#editable}.
 */
final class ReadBack {
  private ReadBack() {}

  /** The tree of a text in which the wanted value, and nothing else, replaces a node; or null. */
  static @Nullable Document of(
      String edited, Document root, Document node, @Nullable Object wanted) {
    try {
      Document read = Document.jsonOrYaml(edited);
      return isChanged(root, read, node, wanted) ? read : null;
    } catch (ConfigFault malformed) {
      return null;
    }
  }

  private static boolean isChanged(
      Document old, Document now, Document node, @Nullable Object wanted) {
    if (old.equals(node)) {
      return isSame(now, wanted);
    }
    List<Document> before = old.members();
    List<Document> after = now.members();
    return old.isList() == now.isList()
        && old.isObject() == now.isObject()
        && Objects.equals(now.text, old.text)
        && before.size() == after.size()
        && IntStream.range(0, before.size())
            .allMatch(
                i ->
                    before.get(i).step.equals(after.get(i).step)
                        && isChanged(before.get(i), after.get(i), node, wanted));
  }

  /** The order of an object's entries does not count. */
  static boolean isSame(@Nullable Document node, @Nullable Object value) {
    if (node == null) {
      return false;
    }
    if (value instanceof Map<?, ?> entries) {
      return node.isObject()
          && node.entries().size() == entries.size()
          && entries.keySet().stream().allMatch(key -> isSame(node.member(key), entries.get(key)));
    }
    if (value instanceof List<?> items) {
      return node.isList()
          && node.items().size() == items.size()
          && IntStream.range(0, items.size())
              .allMatch(i -> isSame(node.items().get(i), items.get(i)));
    }
    return value == null
        ? node.isNull()
        : value instanceof Json.Spelled bare
            ? node.bare && bare.text().equals(node.text)
            : value.equals(node.text);
  }
}
