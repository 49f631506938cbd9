package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysetTest {
  @TempDir Path folder;
  private Rowsmith rowsmith;
  private String keyset;

  @BeforeEach
  void createAKeyset() {
    rowsmith =
        new Rowsmith(folder)
            .file("rows.csv", "email\nZoë\n")
            .file("p.yaml", "tables: {'*': {steps: [{type: EncryptColumns, columns: email}]}}");
    keyset = rowsmith.run("keyset", "create").exits(0).out().strip();
    rowsmith.file("keyset.json", keyset + "\n");
  }

  private String encrypted() {
    String out = rowsmith.run("preview", "p.yaml", "rows.csv").exits(0).out();
    return out.replaceFirst("(?s).*\\+ email: \"([^\"]*)\".*", "$1");
  }

  @Test
  void aRotatedKeysetReadsOldAndNewValues() {
    rowsmith.variable("ROWSMITH_KEYSET", keyset);
    String older = encrypted();
    Run rotation = rowsmith.run("keyset", "rotate").exits(0);
    assertThat(rotation.err()).contains("do not join");
    rowsmith.variable("ROWSMITH_KEYSET", rotation.out());
    String newer = encrypted();

    assertThat(newer).isNotEqualTo(older);
    assertThat(rowsmith.run("decrypt", older, newer).exits(0).out()).isEqualTo("Zoë\nZoë\n");
    Run withOldKeys =
        rowsmith
            .input(newer + "\r\n\n" + older)
            .run("decrypt", "--keyset-file", "keyset.json", "--bytes")
            .exits(1);
    assertThat(withOldKeys.out()).isEqualTo("\n\nWm/Dqw==\n");
    assertThat(withOldKeys.err()).contains("value 1", "rotation");
  }

  @Test
  void aRandomisedKeysetStaysRandomised() {
    rowsmith.file("gcm.json", rowsmith.run("keyset", "create", "--randomised").exits(0).out());
    Run rotation = rowsmith.run("keyset", "rotate", "--keyset-file", "gcm.json").exits(0);
    assertThat(rotation.out().split("AesGcmKey")).hasSize(3);
    assertThat(rotation.err()).doesNotContain("warning");
    assertThat(rowsmith.run("keyset", "rotate").exits(2).err())
        .contains("--keyset-file", "ROWSMITH_KEYSET");
  }

  @Test
  void withoutAKeysetTheCommandsUseAStandInAndCheckRefusesAConnector() {
    assertThat(rowsmith.run("preview", "p.yaml", "rows.csv").exits(0).err())
        .contains("stand-in", "ROWSMITH_KEYSET");
    rowsmith.file(
        "c.properties",
        "transforms=e\ntransforms.e.type=EncryptColumns\ntransforms.e.columns=email");
    assertThat(rowsmith.run("check", "c.properties").exits(2).err())
        .contains("rowsmith keyset create");
    assertThat(rowsmith.run("import", "p.yaml").exits(0).out())
        .contains("\"transforms.encryptColumns.keyset.secret\": \"${env:ROWSMITH_KEYSET}\"");
    assertThat(
            rowsmith
                .variable("ROWSMITH_KEYSET", "{}")
                .run("preview", "p.yaml", "rows.csv")
                .exits(2)
                .err())
        .contains("not a usable Tink keyset");
  }

  @Test
  void noOtherCommandEverShowsAKeyset() {
    String key = Rowsmith.json(keyset).at("/key/0/keyData/value").asText().substring(4, 24);
    rowsmith.file(
        "c.properties",
        "transforms=e\ntransforms.e.type=EncryptColumns\ntransforms.e.columns=email\ntransforms.e.keyset="
            + keyset);
    assertThat(rowsmith.run("check", "c.properties").out())
        .contains("[plain-secret]: transforms.e.keyset", "[logged-keyset]");
    for (List<String> command :
        List.of(
            List.of("check", "c.properties"),
            List.of("explain", "c.properties"),
            List.of("export", "c.properties"),
            List.of("preview", "c.properties", "rows.csv"),
            List.of("diff", "c.properties", "p.yaml"),
            List.of("import", "p.yaml", "--set", "keyset=" + keyset),
            List.of("check", "p.yaml", "--set", keyset),
            List.of("check", "p.yaml", "--set", "keyset", keyset),
            List.of("check", "keyset.json"),
            List.of("keyset", "rotate", keyset),
            List.of("decrypt", "--keyset-file", keyset),
            List.of("decrypt", "--keyset-file", "keyset.json", keyset))) {
      Run run = rowsmith.run(command.toArray(String[]::new));
      assertThat(run.out() + run.err())
          .as(command.get(0) + " " + command.size())
          .isNotEmpty()
          .doesNotContain(key);
    }
  }

  @Test
  void aKeysetHasANameThatDebeziumMasks() {
    rowsmith.file(
        "c.properties",
        "transforms=e\ntransforms.e.type=EncryptColumns\ntransforms.e.columns=email\ntransforms.e.keyset.secret=${env:K}");
    assertThat(rowsmith.run("check", "c.properties").exits(0).out())
        .contains("stand-in")
        .doesNotContain("logged-keyset", "plain-secret");
    Run given =
        rowsmith.run("preview", "c.properties", "rows.csv", "--set", "keyset=" + keyset).exits(0);
    assertThat(given.out())
        .contains(
            rowsmith
                .variable("ROWSMITH_KEYSET", keyset)
                .run("preview", "p.yaml", "rows.csv")
                .out()
                .lines()
                .filter(line -> line.contains("+ email"))
                .findFirst()
                .orElseThrow());
  }
}
