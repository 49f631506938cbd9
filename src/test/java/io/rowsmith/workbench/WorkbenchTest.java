package io.rowsmith.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.config.ConfigFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkbenchTest {
  private final Workbench workbench = new Workbench(Map.of(), Map.of(), List.of(), note -> {});

  @TempDir Path folder;

  @Test
  void opensTextThatIsNotSavedWithTheFilesBesideIt() throws IOException {
    Files.writeString(folder.resolve("codes.json"), "{\"A\": \"Active\"}");
    ConfigFile config =
        ConfigFile.of(
            folder.resolve("new.yaml"),
            "tables: {'*': {steps: [{type: MapValues, columns: code, mapping.file: codes.json}]}}");

    assertThat(workbench.check(config, null, record -> {}).rules()).isEqualTo(1);
  }

  @Test
  void givesEveryProblemWithItsLocation() {
    ConfigFile config =
        ConfigFile.of(
            Path.of("new.yaml"), "\ntables:\n  a: {filters: uper(x) = 'A'}\n  b: {colums: []}\n");

    assertThatExceptionOfType(ConfigFault.class)
        .isThrownBy(() -> workbench.check(config, null, record -> {}))
        .satisfies(
            fault ->
                assertThat(fault.problems())
                    .extracting(
                        problem -> problem.location().file() + ":" + problem.location().line())
                    .containsExactly("new.yaml:3", "new.yaml:4"))
        .withMessageStartingWith("new.yaml: line 3");
  }
}
