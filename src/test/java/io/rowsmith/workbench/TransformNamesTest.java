package io.rowsmith.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.option.StepType;
import io.rowsmith.step.StepTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command that knew transforms by name would silently misjudge the next one that is added. */
class TransformNamesTest {
  /**
   * A comment, a sentence or a suggested step for the user, or the public class of a transform that
   * is run.
   */
  private static final String NO_MATCHING =
      "^\\s*(/?\\*|//).*|\"As in \\w+ |\"- \\{type: \\w+,|^import io\\.rowsmith\\.transforms\\..*|\\b\\w+<(SourceRecord)?>";

  @ParameterizedTest
  @ValueSource(strings = {"workbench", "cli"})
  void noCommandKnowsAStepByItsName(String folder) throws IOException {
    String[] names = StepTypes.STEPS.stream().map(StepType::name).toArray(String[]::new);
    List<Path> sources;
    try (Stream<Path> files = Files.walk(Path.of("src/main/java/io/rowsmith", folder))) {
      sources = files.filter(Files::isRegularFile).toList();
    }

    assertThat(sources).isNotEmpty();
    for (Path source : sources) {
      assertThat(Files.readAllLines(source).stream().map(line -> line.replaceAll(NO_MATCHING, "")))
          .as("%s should ask the rule instead", source)
          .allSatisfy(line -> assertThat(line).doesNotContain(names));
    }
  }
}
