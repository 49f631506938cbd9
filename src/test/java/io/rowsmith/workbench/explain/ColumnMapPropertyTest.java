package io.rowsmith.workbench.explain;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the column map of random pipelines against what they do to a row. Each input value is a
 * word of its own, and no step gives two values the same result, so changing one input shows where
 * it goes.
 */
class ColumnMapPropertyTest {
  private static final List<String> INPUTS = List.of("a", "b", "c", "home.zip", "home.city");
  private static final Schema HOME =
      SchemaBuilder.struct()
          .field("zip", Schema.STRING_SCHEMA)
          .field("city", Schema.STRING_SCHEMA)
          .build();
  private static final Schema ROW =
      SchemaBuilder.struct()
          .field("a", Schema.STRING_SCHEMA)
          .field("b", Schema.STRING_SCHEMA)
          .field("c", Schema.STRING_SCHEMA)
          .field("home", HOME)
          .build();

  private final Random random = new Random(11);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void saysOfEachColumnWhatTheEngineDidToIt(boolean withSchema) {
    int checked = 0;
    for (int round = 0; round < 600; round++) {
      List<String> steps = new ArrayList<>();
      for (int left = random.nextInt(4); left >= 0; left--) {
        steps.add(step());
      }
      String pipeline = "tables: {'*': {steps: " + steps + "}}";
      Configuration configuration =
          Configuration.of(
              ConfigFile.of(
                  Path.of("c.properties"),
                  "transforms=p\ntransforms.p.type=Pipeline\ntransforms.p.pipeline=" + pipeline),
              Map.of(),
              Map.of());
      // Only a schema tells that a step names a column which an earlier one took away.
      try (Chain chain = new Chain(configuration, new Plugins(List.of()), Chain.Purpose.RUN)) {
        if (chain.apply(record(true, "")).output() != null) {
          check(chain, withSchema, pipeline);
          checked++;
        }
      } catch (ConfigFault clash) {
        assertThat(clash).hasMessageContaining("both");
      }
    }
    assertThat(checked).isGreaterThan(100);
  }

  private static void check(Chain chain, boolean withSchema, String pipeline) {
    Result result = chain.apply(record(withSchema, ""));
    Map<String, String> output = leaves(result);
    if (output.isEmpty()) {
      return;
    }
    Survey survey = new Survey();
    survey.add(result);
    List<ColumnRoute> routes = survey.columnMap(chain, result.input().topic(), List.of()).routes();
    for (String input : INPUTS) {
      Map<String, String> changed = leaves(chain.apply(record(withSchema, input)));
      assertThat(routes)
          .as("%s is accounted for by %s", input, pipeline)
          .anyMatch(
              route ->
                  route.sources().stream()
                      .anyMatch(source -> ColumnPath.isWithin(input, source.name())));
      output.forEach(
          (path, value) -> {
            ColumnRoute route =
                routes.stream()
                    .filter(one -> ColumnPath.isWithin(path, one.destination()))
                    .max(Comparator.comparingInt(one -> one.destination().length()))
                    .orElseThrow();
            String about = input + " in " + path + " after " + pipeline;
            List<ColumnRoute.Source> sources =
                route.sources().stream()
                    .filter(source -> ColumnPath.isWithin(input, source.name()))
                    .toList();
            boolean flows = !value.equals(changed.get(path));
            // A route may name a whole struct although only one of its fields goes that way.
            if (flows || sources.stream().allMatch(source -> source.name().equals(input))) {
              assertThat(!sources.isEmpty()).as("source " + about).isEqualTo(flows);
            }
            if (flows) {
              assertThat(sources.stream().allMatch(ColumnRoute.Source::hidden))
                  .as("hidden " + about)
                  .isEqualTo(!value.toLowerCase(Locale.ROOT).contains(word(input)));
              assertThat(
                      route.rules().stream()
                              .allMatch(rule -> rule.kind().matches("Rename|One to one|Flatten"))
                          ? value
                          : word(input))
                  .as("unchanged " + about)
                  .isEqualTo(word(input));
            }
          });
    }
    for (ColumnRoute route : routes) {
      if (route.end() == ColumnRoute.End.COLUMN && route.type().isEmpty()) {
        assertThat(output.keySet())
            .as(pipeline)
            .anyMatch(path -> ColumnPath.isWithin(path, route.destination()));
      }
    }
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String column() {
    return pick("a", "a", "b", "b", "c", "c", "x", "home.zip", "home.city", "place.zip");
  }

  private String target() {
    return pick("x", "x", "y", "a", "b");
  }

  private String step() {
    return switch (random.nextInt(11)) {
      case 0 ->
          "{type: RenameColumns, renames: '%s:%s'}".formatted(pick("a", "b", "c", "x"), target());
      case 1 ->
          "{type: RenameColumns, renames: '%s'}"
              .formatted(
                  pick(
                      "a:b,b:a",
                      "home:place",
                      "home.zip:code",
                      "home:place,home.zip:code",
                      "home.zip:a",
                      "home.city:b,c:x",
                      "home:place,home.zip:c"));
      case 2 ->
          "{type: DropColumns, %s}"
              .formatted(pick("columns: " + column(), "columns: home", "keep: 'a,b,home.zip'"));
      case 3 ->
          "{type: HashColumns, algorithm: MD5, columns: '%s'}"
              .formatted(pick(column(), "home.*", "?"));
      case 4 ->
          "{type: HashColumns, algorithm: MD5, columns: %s, target: %s}"
              .formatted(column(), target());
      case 5 -> "{type: CleanseText, rules: upper, columns: %s}".formatted(column());
      case 6, 7 ->
          "{type: ComputeColumns, expressions: \"%s = %s; %s = %s\"}"
              .formatted(pick("x", "a"), expression(), pick("y", "b", "x", "a"), expression());
      case 8 ->
          "{type: FlattenJson, columns: home, delimiter: '%s', keep.source: %s}"
              .formatted(pick(".", "_"), random.nextInt(4) == 0);
      default ->
          "{type: MapColumns, unmapped: %s, mappings: [{source: %s, target: %s}, {source: %s, target: z, type: hash, args: {algorithm: MD5}}, {target: w, type: expression, args: {expression: \"%s\"}}]}"
              .formatted(
                  pick("keep", "drop"),
                  pick(column(), "home"),
                  pick("place", "y"),
                  column(),
                  expression());
    };
  }

  private String expression() {
    return pick("%s", "%s || %s", "md5(%s)", "sha1(%s || %s)", "'fixed'")
        .formatted(column(), column());
  }

  private static String word(String input) {
    return "[" + input + "]";
  }

  /** The row in which one input, if any is named, has another value. */
  private static SourceRecord record(boolean withSchema, String changed) {
    Map<String, Object> row = new LinkedHashMap<>();
    Map<String, Object> home = new LinkedHashMap<>();
    for (String input : INPUTS) {
      (input.startsWith("home.") ? home : row)
          .put(input.replace("home.", ""), word(input) + (input.equals(changed) ? "!" : ""));
    }
    row.put("home", withSchema ? struct(HOME, home) : home);
    return new SourceRecord(
        null, null, "people", withSchema ? ROW : null, withSchema ? struct(ROW, row) : row);
  }

  private static Struct struct(Schema schema, Map<String, Object> values) {
    Struct struct = new Struct(schema);
    values.forEach(struct::put);
    return struct;
  }

  private static Map<String, String> leaves(Result result) {
    assertThat(result.output()).as(result.reason()).isNotNull();
    Map<String, String> leaves = new HashMap<>();
    collect("", result.output().value(), leaves);
    return leaves;
  }

  private static void collect(String prefix, Object value, Map<String, String> leaves) {
    if (value instanceof Struct struct) {
      struct
          .schema()
          .fields()
          .forEach(field -> collect(prefix + "." + field.name(), struct.get(field), leaves));
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((name, member) -> collect(prefix + "." + name, member, leaves));
    } else {
      leaves.put(prefix.substring(1), String.valueOf(value));
    }
  }
}
