package io.rowsmith.document;

import static io.rowsmith.document.Document.below;
import static io.rowsmith.document.ReadBack.isSame;
import static java.util.Objects.requireNonNull;

import io.rowsmith.error.ConfigFault;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Changes the values of a JSON or YAML text and leaves all other text as it is. A path is a list of
 * keys and indexes, and values are those of {@link Document#editable}. Each change is read back,
 * and one that would mean anything else than was asked is a {@link ConfigFault}.
 */
public final class DocumentEditor {
  /** A collection without comments in which more members change is written anew. */
  private static final int MOST_SINGLE_CHANGES = 32;

  private final String addedBreak;
  private String text;
  private Document root;

  public DocumentEditor(String text) {
    // A block of text at the very end would gain a line break once anything follows it.
    this.addedBreak = text.endsWith("\n") ? "" : text.contains("\r\n") ? "\r\n" : "\n";
    this.text = text + addedBreak;
    this.root = Document.jsonOrYaml(this.text);
  }

  public String text() {
    return text.endsWith(addedBreak)
        ? text.substring(0, text.length() - addedBreak.length())
        : text;
  }

  /** Whether it is now as a new editor of that text would be. */
  public boolean holds(String other) {
    return addedBreak.isEmpty() && text.equals(other);
  }

  public Document root() {
    return root;
  }

  /** The value at a path, or null if there is no such place. */
  public @Nullable Document find(List<?> path) {
    return root.find(path);
  }

  /** Whether a comment may stand on a value's lines. */
  public boolean hasComment(Document value) {
    return text.substring(
            value.keyStart < 0 ? value.start : value.keyStart,
            text.indexOf('\n', value.end - 1) + 1)
        .contains("#");
  }

  private Document existing(List<?> path) {
    Document node = find(path);
    if (node == null) {
      throw new ConfigFault("the file has nothing at " + path);
    }
    return node;
  }

  /** Adds the objects that lead to the path, and rewrites only the parts that differ. */
  public void set(List<?> path, @Nullable Object value) {
    Document node = find(path);
    if (node == null) {
      if (!(path.get(path.size() - 1) instanceof String key)) {
        throw new ConfigFault("the file has nothing at " + path);
      }
      addEntries(path.subList(0, path.size() - 1), Collections.singletonMap(key, value));
    } else if (value instanceof Map<?, ?> entries && node.isObject()) {
      setEntries(path, node, entries);
    } else if (value instanceof List<?> items && node.isList()) {
      setItems(path, node, items);
    } else if (!isSame(node, value)) {
      replace(node, value);
    }
  }

  private void setEntries(List<?> path, Document object, Map<?, ?> entries) {
    List<String> changed =
        object.entries().keySet().stream()
            .filter(
                key -> !entries.containsKey(key) || !isSame(object.member(key), entries.get(key)))
            .toList();
    if (isRewritten(object, changed.size())) {
      replace(object, entries);
      return;
    }
    Map<Object, @Nullable Object> added = new LinkedHashMap<>(entries);
    added.keySet().removeAll(object.entries().keySet());
    if (!added.isEmpty()) {
      addEntries(path, added);
    }
    for (String key : changed) {
      if (entries.containsKey(key)) {
        set(below(path, key), entries.get(key));
      } else {
        delete(below(path, key));
      }
    }
  }

  /** The items that both lists start and end with stay, and those between change in pairs. */
  private void setItems(List<?> path, Document list, List<?> items) {
    List<Document> old = list.items();
    int start = 0;
    int oldEnd = old.size();
    int end = items.size();
    while (start < Math.min(oldEnd, end) && isSame(old.get(start), items.get(start))) {
      start++;
    }
    while (start < Math.min(oldEnd, end) && isSame(old.get(oldEnd - 1), items.get(end - 1))) {
      oldEnd--;
      end--;
    }
    if (isRewritten(list, oldEnd - start)) {
      replace(list, items);
      return;
    }
    for (int i = start; i < Math.min(oldEnd, end); i++) {
      set(below(path, i), items.get(i));
    }
    for (int i = oldEnd - 1; i >= end; i--) {
      delete(below(path, i));
    }
    if (end > oldEnd) {
      insert(path, oldEnd, items.subList(oldEnd, end));
    }
  }

  private boolean isRewritten(Document collection, int changes) {
    return changes > MOST_SINGLE_CHANGES && !hasComment(collection);
  }

  private void replace(Document node, @Nullable Object value) {
    change(node, value, splicer -> splicer.replace(node, value));
  }

  private void addEntries(List<?> path, Map<?, ?> entries) {
    Document object = find(path);
    if (object == null || object.isNull()) {
      set(path, entries);
      return;
    }
    int size = object.entries().size();
    Map<Object, @Nullable Object> wanted = entriesOf(object);
    wanted.putAll(entries);
    change(object, wanted, splicer -> splicer.insert(object, size, entries));
  }

  /** Puts items before an index of a list, or at its end, and makes the list if it is missing. */
  public void insert(List<?> path, int index, List<?> items) {
    Document list = find(path);
    if (list == null || list.isNull()) {
      set(path, items);
      return;
    }
    int at = Math.max(0, Math.min(index, list.items().size()));
    List<@Nullable Object> wanted = new ArrayList<>((List<?>) requireNonNull(list.editable()));
    wanted.addAll(at, items);
    change(list, wanted, splicer -> splicer.insert(list, at, items));
  }

  /** Removes an entry or an item, with the comments on its own lines. */
  public void delete(List<?> path) {
    Document parent = parentOf(path);
    int index = parent.members().indexOf(existing(path));
    Object wanted = requireNonNull(parent.editable());
    if (wanted instanceof List<?> items) {
      items.remove(index);
    } else {
      ((Map<?, ?>) wanted).remove(existing(path).step);
    }
    change(parent, wanted, splicer -> splicer.delete(parent, index));
  }

  /** Gives an entry or an item another position among its siblings. */
  public void move(List<?> path, int index) {
    Document parent = parentOf(path);
    int from = parent.members().indexOf(existing(path));
    int to = Math.max(0, Math.min(index, parent.members().size() - 1));
    Object wanted = parent.editable();
    if (wanted instanceof List<?> items) {
      Collections.rotate(
          items.subList(Math.min(from, to), Math.max(from, to) + 1), from < to ? -1 : 1);
    }
    change(parent, wanted, splicer -> splicer.move(parent, from, to));
  }

  /** Gives an entry another key. */
  public void rename(List<?> path, String key) {
    Document parent = parentOf(path);
    Document node = existing(path);
    if (key.equals(node.step)) {
      return;
    }
    if (parent.entries().containsKey(key)) {
      throw parent.fault("there is a '" + key + "' already. Choose another name");
    }
    Map<Object, @Nullable Object> wanted = entriesOf(parent);
    wanted.put(key, wanted.remove(node.step));
    change(parent, wanted, splicer -> splicer.rename(node, key));
  }

  private Document parentOf(List<?> path) {
    Document parent = existing(path).parent;
    if (parent == null) {
      throw new ConfigFault("name a part of the file, not all of it");
    }
    return parent;
  }

  /**
   * Text of several lines reads best as a block, but a comment below it can become a part of it.
   */
  private void change(Document node, @Nullable Object wanted, Function<Splicer, String> edit) {
    for (boolean blocks : List.of(true, false)) {
      String edited = edit.apply(new Splicer(text, blocks));
      Document read = ReadBack.of(edited, root, node, wanted);
      if (read != null) {
        text = edited;
        root = read;
        return;
      }
    }
    throw node.fault(
        "the way that this is written does not allow the change in place. Make it in the text");
  }

  private static Map<Object, @Nullable Object> entriesOf(Document object) {
    return new LinkedHashMap<>((Map<?, ?>) requireNonNull(object.editable()));
  }
}
