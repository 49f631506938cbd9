package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Types each {@code console} block of the manual into a shell at the project's root. */
class TranscriptsIT {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```console\\n(.*?)^```");
  private static final String PROMPT = "$ ";

  @TempDir Path folder;

  /** A block may stop before the output does. */
  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/cli.md", "docs/guides/first-pipeline.md"})
  void thePageShowsWhatTheCommandPrints(String page) throws IOException {
    List<String> blocks =
        BLOCK.matcher(Files.readString(Path.of(page))).results().map(all -> all.group(1)).toList();
    assertThat(blocks).isNotEmpty();

    for (String block : blocks) {
      StringBuilder script = new StringBuilder("cd \"$ROOT\"\n");
      for (String line : block.lines().filter(text -> text.startsWith(PROMPT)).toList()) {
        script.append(
            "cat <<'TYPED'\n%s\nTYPED\n%s\n".formatted(line, line.substring(PROMPT.length())));
      }
      String printed =
          new Rowsmith(folder)
              .launcher(Path.of("sh"))
              .variable("ROOT", Path.of("").toAbsolutePath().toString())
              .variable("PATH", Rowsmith.LAUNCHER.getParent() + ":" + System.getenv("PATH"))
              .launch("-ec", script.toString())
              .exits(0)
              .out();

      assertThat(printed).startsWith(block);
    }
  }
}
