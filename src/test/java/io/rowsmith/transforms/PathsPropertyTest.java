package io.rowsmith.transforms;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.type.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;

/** A rule on a random path does the same to a Struct, a Map and JSON text as to a plain model. */
class PathsPropertyTest {
  private static final List<String> NAMES = List.of("alpha", "kind", "number");
  private static final String RENAMED = "omega";
  private static final Object NUMBER = 2.5;

  private enum Edit {
    HASH,
    UPPER,
    DROP,
    RENAME,
    KEEP
  }

  @Property(tries = 400, shrinking = ShrinkingMode.OFF)
  void whateverHoldsTheData(@ForAll Random random) {
    Object type = container(random, 3);
    List<String> path = path(random, type);
    Edit edit = Edit.values()[random.nextInt(Edit.values().length)];
    boolean endsInItem = path.get(path.size() - 1).startsWith("[");
    boolean hasPosition = path.stream().anyMatch(step -> step.matches("\\[\\d]"));
    if ((edit == Edit.RENAME && endsInItem) || (edit == Edit.KEEP && hasPosition)) {
      edit = Edit.HASH;
    }
    String written = "doc" + path.stream().map(PathsPropertyTest::spelt).collect(joining());
    boolean asGlob = edit != Edit.RENAME && random.nextInt(3) == 0;
    List<String> step = step(edit, asGlob ? written.replaceAll("([a-z])\\b", "?") : written);
    Object value = value(random, type, true);
    Object expected = edited(value, path, edit);
    String space = List.of("", " ", "\n\t").get(random.nextInt(3));

    List<Table> holders = new ArrayList<>(List.of(Table.of("doc " + ddl(type)).schemas(false)));
    // The structs of an array share their fields, so one of them alone cannot lose a name.
    if (!hasPosition || endsInItem || edit == Edit.HASH || edit == Edit.UPPER) {
      holders.add(Table.of("doc " + ddl(type)));
    }
    for (Chain chain : List.of(Chain.of(List.of(step)), Chain.pipeline(List.of(step)))) {
      for (Table table : holders) {
        String row = "{doc: " + Json.write(value) + "}";
        Output output = chain.apply(table.update(row, row));
        for (String image : List.of("before", "after")) {
          assertThat(Json.parse(output.value().get(image).get("doc").toString()))
              .as("%s on %s", step, row)
              .isEqualTo(Json.parse(Json.write(expected)));
        }
      }
      for (Table table : List.of(Table.of("doc Json"), Table.of("doc Json").schemas(false))) {
        String row = "{doc: " + Json.write(text(value, space)) + "}";
        assertThat(chain.apply(table.create(row)).row().get("doc").asText())
            .as("%s on %s", step, row)
            .isEqualTo(text(expected, space));
      }
    }
  }

  @Property(tries = 400, shrinking = ShrinkingMode.OFF)
  void aPipelineOfSuchRulesEqualsTheirChain(@ForAll Random random) {
    Object type = container(random, 3);
    List<List<String>> steps = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      List<String> path = path(random, type);
      Edit edit = i == 3 ? Edit.HASH : Edit.values()[1 + random.nextInt(Edit.values().length - 1)];
      List<String> written =
          edit == Edit.DROP ? path.subList(0, 1 + random.nextInt(path.size())) : path;
      List<String> step =
          step(edit, "doc" + written.stream().map(PathsPropertyTest::spelt).collect(joining()));
      steps.add(Stream.concat(step.stream(), Stream.of("missing.column=ignore")).toList());
    }
    Object value = value(random, type, true);
    String row = "{doc: " + Json.write(value) + ", text: " + Json.write(text(value, " ")) + "}";
    Table table = Table.of("doc " + ddl(type) + ", text Json").schemas(random.nextBoolean());
    List<List<String>> chosen =
        random.nextBoolean()
            ? steps
            : steps.stream()
                .map(step -> step.stream().map(option -> option.replace("=doc", "=text")).toList())
                .toList();
    Object chained = result(Chain.of(chosen), table.create(row));
    // A chain cannot know that an earlier transform dropped a key, and may take it for misplaced.
    if (!chained.equals("refused")) {
      assertThat(result(Chain.pipeline(chosen), table.create(row)))
          .as("%s on %s", chosen, row)
          .isEqualTo(chained);
    }
    Statistics.collect(chained.equals("refused"));
    Statistics.coverage(refused -> refused.check(false).percentage(share -> share > 50));
  }

  private static Object result(Chain chain, SourceRecord record) {
    try {
      return Json.parse(chain.apply(record).row().toString());
    } catch (DataException refused) {
      assertThat(refused).hasMessageNotContaining("unexpected");
      return "refused";
    }
  }

  private static String spelt(String step) {
    return step.startsWith("[") ? step : "." + step;
  }

  private static List<String> step(Edit edit, String path) {
    return switch (edit) {
      case HASH -> List.of("HashColumns", "algorithm=SHA-256", "columns=" + path);
      case UPPER -> List.of("CleanseText", "rules=upper", "columns=" + path);
      case DROP -> List.of("DropColumns", "columns=" + path);
      case KEEP -> List.of("DropColumns", "keep=" + path);
      case RENAME -> List.of("RenameColumns", "renames=" + path + ":" + RENAMED);
    };
  }

  /** A type is a list of its items' type, a map of its fields' types, or a sample value. */
  private static Object container(Random random, int depth) {
    if (random.nextInt(3) == 0) {
      return List.of(type(random, depth - 1));
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    for (String name : NAMES) {
      fields.put(name, name.equals("number") ? NUMBER : type(random, depth - 1));
    }
    return fields;
  }

  private static Object type(Random random, int depth) {
    return depth == 0 || random.nextInt(3) == 0 ? "text" : container(random, depth);
  }

  private static String ddl(Object type) {
    if (type instanceof Map<?, ?> fields) {
      return fields.entrySet().stream()
          .map(field -> field.getKey() + " " + ddl(field.getValue()))
          .collect(joining(", ", "struct(", ")?"));
    }
    return type instanceof List<?> item
        ? "array(" + ddl(item.get(0)) + ")?"
        : type instanceof String ? "string?" : "float64?";
  }

  private static List<String> path(Random random, Object type) {
    List<String> path = new ArrayList<>();
    for (Object at = type; !(at instanceof String); ) {
      boolean isArray = at instanceof List;
      String step =
          isArray
              ? List.of("[*]", "[*]", "[0]", "[1]").get(random.nextInt(4))
              : NAMES.get(random.nextInt(2));
      path.add(step);
      at = isArray ? ((List<?>) at).get(0) : ((Map<?, ?>) at).get(step);
    }
    return path;
  }

  private static Object value(Random random, Object type, boolean isRequired) {
    if (!isRequired && random.nextInt(8) == 0) {
      return null;
    }
    if (type instanceof Map<?, ?> fields) {
      Map<Object, Object> object = new LinkedHashMap<>();
      fields.forEach((name, member) -> object.put(name, value(random, member, false)));
      return object;
    }
    if (type instanceof List<?> item) {
      return Stream.generate(() -> value(random, item.get(0), false))
          .limit(random.nextInt(4))
          .toList();
    }
    return type instanceof String ? "é \"" + random.nextInt(100) + "\", ]}" : type;
  }

  private static Object edited(Object value, List<String> path, Edit edit) {
    if (value == null || path.isEmpty()) {
      return value == null || (edit != Edit.HASH && edit != Edit.UPPER)
          ? value
          : edit == Edit.HASH
              ? Digest.sha256((String) value)
              : ((String) value).toUpperCase(Locale.ROOT);
    }
    List<String> rest = path.subList(1, path.size());
    boolean drops = edit == Edit.DROP && rest.isEmpty();
    if (value instanceof List<?> items) {
      List<Object> result = new ArrayList<>();
      for (int i = 0; i < items.size(); i++) {
        if (!List.of("[*]", "[" + i + "]").contains(path.get(0))) {
          result.add(items.get(i));
        } else if (!drops) {
          result.add(edited(items.get(i), rest, edit));
        }
      }
      return result;
    }
    Map<Object, Object> result = new LinkedHashMap<>();
    ((Map<?, ?>) value)
        .forEach(
            (name, member) -> {
              if (name.equals(path.get(0)) && !drops) {
                boolean renames = edit == Edit.RENAME && rest.isEmpty();
                result.put(renames ? RENAMED : name, edited(member, rest, edit));
              } else if (!name.equals(path.get(0)) && edit != Edit.KEEP) {
                result.put(name, member);
              }
            });
    return result;
  }

  /** With spacing, escapes and numbers that no writer would choose. */
  private static String text(Object value, String space) {
    String comma = space + "," + space;
    if (value instanceof Map<?, ?> object) {
      return object.entrySet().stream()
          .map(
              member ->
                  Json.write(member.getKey()).replace("k", "\\u006b")
                      + space
                      + ":"
                      + text(member.getValue(), space))
          .collect(joining(comma, "{" + space, space + "}"));
    }
    return value instanceof List<?> items
        ? items.stream().map(item -> text(item, space)).collect(joining(comma, "[", space + "]"))
        : NUMBER.equals(value) ? "25.0e-1" : Json.write(value);
  }
}
