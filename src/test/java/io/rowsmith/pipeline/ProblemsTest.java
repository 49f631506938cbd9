package io.rowsmith.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.rowsmith.error.Location;
import io.rowsmith.error.Problem;
import io.rowsmith.option.OptionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.ConfigValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All of a configuration's problems are found at once, each once, and each where it stands. */
class ProblemsTest {
  private static Map<String, String> options(String... settings) {
    Map<String, String> options = new HashMap<>();
    for (String setting : settings) {
      options.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    return options;
  }

  private static List<Problem> problems(String transform, String... settings) {
    return catchThrowableOfType(
            OptionException.class,
            () -> TransformTypes.named(transform).configure(options(settings)))
        .problems();
  }

  private static List<Location> locations(String transform, String... settings) {
    return problems(transform, settings).stream().map(Problem::location).toList();
  }

  @Test
  void everyBadOptionIsTold() {
    assertThat(
            locations(
                "ConvertDate",
                "columns=`a",
                "from=%Q",
                "source.zone=Mars",
                "target.zone=Venus",
                "on.error=skip",
                "tables=a|b",
                "column.types=a:day",
                "colour=red"))
        .extracting(Location::option)
        .containsExactlyInAnyOrder(
            "columns",
            "from",
            "source.zone",
            "target.zone",
            "on.error",
            "tables",
            "column.types",
            "colour");
  }

  @Test
  void theWorkersValidateCallShowsEachAtItsOption() {
    List<ConfigValue> values =
        TransformTypes.named("FilterRows")
            .configDef()
            .validate(options("where=a =", "event.where=nope()", "before.images=some"));
    assertThat(values)
        .filteredOn(value -> !value.errorMessages().isEmpty())
        .allSatisfy(
            value ->
                assertThat(value.errorMessages())
                    .singleElement()
                    .asString()
                    .startsWith("Option '" + value.name() + "': ")
                    .containsOnlyOnce("Option '"))
        .extracting(ConfigValue::name)
        .containsExactlyInAnyOrder("where", "event.where", "before.images");
  }

  @Test
  void anItemOrAPartOfAnExpressionIsLocatedInItsText() {
    assertThat(locations("CastColumns", "casts=a:intt, b:int64, c:strng"))
        .extracting(Location::offset)
        .containsExactly(0, 17);
    assertThat(locations("ComputeColumns", "expressions=a = 1; b = uper(c)"))
        .extracting(Location::offset)
        .containsExactly(11);
  }

  @Test
  void oneMistakeIsOneProblem() {
    assertThat(problems("HashColumns", "colums=a", "secret=s")).hasSize(1);
    assertThat(problems("HashColumns", "columns=a", "secrt=s")).hasSize(1);
    assertThat(problems("DropColumns", "kep=a")).hasSize(1);
    String hashes =
        "pipeline=tables: {a: {columns: [{source: x, hash: true}]}, b: {columns: [{source: y, hash: true}]}}";
    assertThat(problems("Pipeline", hashes)).hasSize(1);
    assertThat(locations("Pipeline", hashes, "secret=s", "column.types=a:day"))
        .extracting(Location::option)
        .containsExactly("column.types");
    assertThat(
            locations(
                "Pipeline",
                "pipeline=lookups: {s: {mapping: {a: b}, result.type: txt}}\n"
                    + "tables: {a: {steps: [{type: MapValues, columns: x, lookup: s}]}}"))
        .extracting(Location::path)
        .containsExactly("lookups.s[\"result.type\"]");
  }

  @Test
  void aPipelineFilesProblemsComeInTheOrderOfItsLines(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("rules.yaml"),
            """
            tables:
              orders:
                steps:
                  - type: Nothing
                  - type: RenameColumns
                    renames:
                      a: c
                      b: c
                colour: red
                computed:
                  total: 1 + uper(x)
                columns:
                  - {source: a, cast: int64}
                  - {source: b, cast: intt}
                  - {source: c}
                filters:
                  - {column: a, op: '=='}
                  - {column: b, op: in, value: 1}
            unlisted.tables: skip
            """);
    List<Location> found = locations("Pipeline", "pipeline.file=" + file);
    assertThat(found).extracting(Location::line).containsExactly(4, 8, 9, 11, 14, 15, 17, 18, 19);
    assertThat(found.get(3))
        .isEqualTo(
            new Location(
                file.toString(), 11, 7, "tables.orders.computed.total", "pipeline.file", 4));
  }

  @Test
  void everyBadMappingIsToldAndBlankLinesCount() {
    assertThat(
            locations(
                "MapColumns",
                """
                mappings=
                - {source: a, type: bool}
                - {source: b, type: cast, args: {type: intt}}
                - {source: c}
                - {target: d, type: expression, args: {expression: 1 +}}
                - {source: e, target: c}
                """))
        .extracting(Location::line)
        .containsExactly(2, 3, 5, 6);
  }

  @Test
  void aFileThatIsWrongThroughoutGivesAHundredProblems() {
    String tables =
        IntStream.range(0, 500)
            .mapToObj(i -> "  t" + i + ": {colums: []}\n")
            .collect(Collectors.joining());
    assertThat(problems("Pipeline", "pipeline=tables:\n" + tables)).hasSize(100);
  }
}
