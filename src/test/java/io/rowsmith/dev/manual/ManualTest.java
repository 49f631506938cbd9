package io.rowsmith.dev.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowsmith.option.TransformType;
import io.rowsmith.pipeline.TransformTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the manual's references and examples equal to what the code declares and does. */
class ManualTest {
  private static final String REWRITE = "mvn -q -Dquick test -Dtest=ManualTest -Dmanual.rewrite";

  @TestFactory
  Stream<DynamicTest> everyPageIsCurrent(@TempDir Path folder) throws IOException {
    return Page.all().stream()
        .map(
            page ->
                dynamicTest(
                    page.path().toString(),
                    () -> {
                      String current = page.refreshed(folder);
                      if (Boolean.getBoolean("manual.rewrite")) {
                        Files.writeString(page.path(), current);
                      } else {
                        assertThat(page.text().equals(current))
                            .withFailMessage(
                                "%s is stale. Run this, and read the diff: %s",
                                page.path(), REWRITE)
                            .isTrue();
                      }
                    }));
  }

  @Test
  void everyTransformHasAPageWithItsOptionsAndAnExample() throws IOException {
    for (TransformType type : TransformTypes.ALL) {
      Path path = Path.of("docs", "transforms", type.name() + ".md");
      assertThat(path).as("the page of %s: see CONTRIBUTING.md", type.name()).exists();
      assertThat(Page.read(path).text())
          .contains("<!-- generated: options of " + type.name() + " -->")
          .contains(".type=io.rowsmith.transforms." + type.name())
          .contains("```text\ninput ");
    }
  }
}
