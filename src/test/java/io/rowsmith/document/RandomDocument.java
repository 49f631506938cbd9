package io.rowsmith.document;

import io.rowsmith.type.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Writes random values as people write YAML and JSON, with a comment of its own on many lines. */
final class RandomDocument {
  private static final List<String> TEXTS =
      List.of(
          "a",
          "id",
          "first name",
          "public.orders",
          "*_at",
          "!=",
          "decimal(18,2)",
          "007",
          "1.50",
          "NO",
          "true",
          "null",
          "~",
          "",
          " padded ",
          "a: b",
          "a #b",
          "- x",
          "it's",
          "say \"hi\"",
          "back\\slash",
          "zo\u00eb",
          "\ud83d\ude00",
          "no\u00a0break",
          "tab\there",
          "[x]",
          "{x}",
          "a?",
          "x = 1\ny = 2",
          "if a:\n    b\n",
          "one\n\n# two\n",
          "  indented\nlines",
          "bell\u0007",
          "line\u2028break",
          "cr\r\nlf",
          "<<",
          "=",
          "%Y",
          "@at",
          "ends:");

  private final Random random;
  private int comments;

  RandomDocument(Random random) {
    this.random = random;
  }

  String text() {
    return TEXTS.get(random.nextInt(TEXTS.size()));
  }

  Object value(int depth) {
    return switch (random.nextInt(depth == 0 ? 4 : 9)) {
      case 0 ->
          new Json.Spelled(
              List.of("5", "1.50", "9223372036854775807", "true").get(random.nextInt(4)));
      case 1 -> random.nextInt(3) == 0 ? null : text();
      case 2, 3 -> text();
      case 4, 5 ->
          new ArrayList<>(
              Stream.generate(() -> value(depth - 1)).limit(random.nextInt(4)).toList());
      default -> object(depth, random.nextInt(4));
    };
  }

  private Map<String, Object> object(int depth, int size) {
    Map<String, Object> object = new LinkedHashMap<>();
    while (object.size() < size) {
      object.put(text(), value(depth - 1));
    }
    return object;
  }

  String file() {
    Map<String, Object> root = object(4, 1 + random.nextInt(3));
    String text =
        switch (random.nextInt(8)) {
          case 0 -> Json.compact(root);
          case 1 -> DocumentWriter.json(root);
          default -> "# title" + block(root, "", false);
        };
    text += random.nextInt(4) == 0 ? "" : "\n";
    return random.nextInt(3) == 0 ? text.replace("\n", "\r\n") : text;
  }

  private String comment() {
    return random.nextInt(3) == 0 ? " # note" + comments++ + "." : "";
  }

  private String scalar(Object value) {
    if (value instanceof String text
        && text.matches("[a-z][a-z .]*")
        && !text.matches("true|null")) {
      return random.nextInt(4) == 0 ? "'" + text + "'" : text;
    }
    return Json.compact(value).replace("\u2028", "\\u2028");
  }

  private String block(Object collection, String indent, boolean inline) {
    StringBuilder out = new StringBuilder();
    List<?> members =
        collection instanceof Map<?, ?> map ? List.copyOf(map.entrySet()) : (List<?>) collection;
    for (Object member : members) {
      if (!inline || !out.isEmpty()) {
        out.append(random.nextInt(8) == 0 ? "\n" : "");
        String above = comment().strip();
        out.append(above.isEmpty() ? "" : "\n" + indent + above).append("\n").append(indent);
      }
      out.append(
          collection instanceof Map && member instanceof Map.Entry<?, ?> entry
              ? scalar(entry.getKey()) + ":" + after(entry.getValue(), indent, false)
              : "-" + after(member, indent, true));
    }
    return out.toString();
  }

  private String after(Object value, String indent, boolean isItem) {
    boolean filled =
        value instanceof Map<?, ?> map
            ? !map.isEmpty()
            : value instanceof List<?> list && !list.isEmpty();
    if (filled && random.nextInt(3) > 0) {
      String deeper = value instanceof List && random.nextBoolean() ? "" : "  ";
      return isItem
          ? " " + block(value, indent + "  ", true)
          : comment() + block(value, indent + deeper, false);
    }
    if ("x = 1\ny = 2".equals(value)) {
      return " |-" + comment() + "\n" + indent + "  x = 1\n" + indent + "  y = 2";
    }
    return (value == null && random.nextBoolean() ? "" : " " + flow(value, indent + "  "))
        + comment();
  }

  private String flow(Object value, String indent) {
    List<String> members = new ArrayList<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, inner) -> members.add(scalar(key) + ": " + flow(inner, indent)));
    } else if (value instanceof List<?> items) {
      items.forEach(item -> members.add(flow(item, indent)));
    } else {
      return scalar(value);
    }
    StringBuilder inside = new StringBuilder();
    if (random.nextInt(4) == 0) {
      for (int i = 0; i < members.size(); i++) {
        boolean comma = i + 1 < members.size() || random.nextBoolean();
        inside.append("\n" + indent + members.get(i) + (comma ? "," : "") + comment());
      }
      inside.append("\n" + indent);
    } else {
      inside.append(String.join(", ", members));
    }
    return value instanceof Map ? "{" + inside + "}" : "[" + inside + "]";
  }
}
