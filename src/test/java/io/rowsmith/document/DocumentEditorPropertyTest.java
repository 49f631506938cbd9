package io.rowsmith.document;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random edits of random files read back as intended, and keep all other text. */
class DocumentEditorPropertyTest {
  private static final Pattern COMMENT = Pattern.compile("# (note\\d+\\.|title)");
  private static final Pattern DASH_ABOVE = Pattern.compile("-(\\s++|#.*+)++\\z");

  @Test
  void randomEditsChangeOnlyTheirOwnLines() {
    for (int seed = 0; seed < 800; seed++) {
      Random random = new Random(seed);
      RandomDocument documents = new RandomDocument(random);
      String text = documents.file();
      assertThat(new DocumentEditor(text).text()).isEqualTo(text);
      for (int edit = 0; edit < 6; edit++) {
        try {
          text = edit(text, random, documents);
        } catch (ConfigFault refused) {
          throw new AssertionError("seed " + seed + ": " + refused.getMessage() + "\n" + text);
        }
      }
    }
  }

  @SuppressWarnings("unchecked")
  private static String edit(String given, Random random, RandomDocument documents) {
    DocumentEditor editor = new DocumentEditor(given);
    List<Document> nodes = inside(editor.root()).toList();
    if (nodes.isEmpty()) {
      return given;
    }
    Document node = nodes.get(random.nextInt(nodes.size()));
    List<Object> path = node.steps();
    List<Object> outer = path.subList(0, path.size() - 1);
    Object expected = editor.root().editable();
    Object parent = expected;
    for (Object step : outer) {
      parent =
          step instanceof Integer i ? ((List<?>) parent).get(i) : ((Map<?, ?>) parent).get(step);
    }
    Map<Object, Object> map = parent instanceof Map ? (Map<Object, Object>) parent : null;
    List<Object> list = parent instanceof List ? (List<Object>) parent : null;
    int size = node.parent.members().size();
    int position = node.parent.members().indexOf(node);
    Object value = documents.value(2);
    String key = documents.text();
    int kind = random.nextInt(5);
    if (kind == 0) {
      editor.set(path, value);
      assertThat(map == null ? list.set(position, value) : map.put(node.step, value))
          .isEqualTo(node.editable());
    } else if (kind == 1) {
      editor.delete(path);
      assertThat(map == null ? list.remove(position) : map.remove(node.step))
          .isEqualTo(node.editable());
    } else if (kind == 2) {
      int to = random.nextInt(size);
      editor.move(path, to);
      assertThat(editor.find(outer).members().get(to).editable()).isEqualTo(node.editable());
      if (list != null) {
        list.add(to, list.remove(position));
      }
    } else if (list != null) {
      int at = random.nextInt(size + 1);
      editor.insert(outer, at, Collections.singletonList(value));
      list.add(at, value);
    } else if (map.containsKey(key)) {
      return given;
    } else if (kind == 3) {
      editor.set(Document.below(outer, key), value);
      map.put(key, value);
    } else {
      editor.rename(path, key);
      map.put(key, map.remove(node.step));
    }
    String edited = editor.text();
    String what = "edit %d at %s of%n%s%ngave%n%s".formatted(kind, path, given, edited);
    assertThat(texts(new DocumentEditor(edited).root().editable()))
        .as(what)
        .isEqualTo(texts(expected));
    if (given.contains("\r\n") || !edited.contains("\r")) {
      assertThat(edited.replace("\r\n", "").contains("\n"))
          .as(what)
          .isEqualTo(!given.contains("\r\n") && edited.contains("\n"));
    }
    if (kind == 2) {
      assertThat(edited.chars().sorted().toArray())
          .as(what)
          .isEqualTo(given.chars().sorted().toArray());
      assertKeepsComments(given, edited, what);
    } else if (kind == 3 || (kind == 4 && list != null)) {
      assertThat(isWithin(given, edited)).as(what).isTrue();
      assertKeepsComments(given, edited, what);
    } else {
      assertKeepsOtherLines(given, edited, node, kind == 1, what);
    }
    return edited;
  }

  /** A deletion may also take the comma before it, or leave brackets in its parent's place. */
  private static void assertKeepsOtherLines(
      String given, String edited, Document node, boolean deletes, String what) {
    Document own = deletes && node.parent.members().size() == 1 ? node.parent : node;
    int start = own.keyStart < 0 ? own.start : own.keyStart;
    Matcher dash = DASH_ABOVE.matcher(given.substring(0, start));
    start = own.keyStart < 0 && dash.find() ? dash.start() : start;
    int end = given.substring(0, Math.min(own.end, given.length())).stripTrailing().length();
    int lineFeed = given.indexOf('\n', Math.max(start, end));
    String before = given.substring(0, given.lastIndexOf('\n', start - 1) + 1);
    String after = lineFeed < 0 ? "" : given.substring(lineFeed + 1);
    assertKeepsComments(before + after, edited, what);
    if (deletes) {
      assertThat(edited.replace(",", ""))
          .as(what)
          .startsWith(before.replace(",", "").stripTrailing());
      assertThat(edited).as(what).endsWith(after.stripLeading());
    } else {
      assertThat(edited).as(what).startsWith(before).endsWith(after);
    }
  }

  private static void assertKeepsComments(String given, String edited, String what) {
    COMMENT
        .matcher(given)
        .results()
        .forEach(comment -> assertThat(edited).as(what).contains(comment.group()));
  }

  /** Whether the longer text is the shorter with characters added. */
  private static boolean isWithin(String shorter, String longer) {
    int found = 0;
    for (int i = 0; i < longer.length() && found < shorter.length(); i++) {
      found += longer.charAt(i) == shorter.charAt(found) ? 1 : 0;
    }
    return found == shorter.length();
  }

  /** Text that spells a number already stays as it is written, so only spellings are compared. */
  private static Object texts(Object value) {
    return Document.json(Json.compact(Collections.singletonList(value))).spelled();
  }

  private static Stream<Document> inside(Document node) {
    return node.members().stream()
        .flatMap(member -> Stream.concat(Stream.of(member), inside(member)));
  }
}
