package io.rowsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArchiveIT {
  private static final String OUR_JAR = "rowsmith-" + Archive.VERSION + ".jar";

  private static Path full;
  private static Path slim;
  private static Path command;

  @BeforeAll
  static void unzip(@TempDir Path folder) {
    full = Archive.FULL.unzipInto(folder);
    slim = Archive.SLIM.unzipInto(folder);
    command = Archive.COMMAND.unzipInto(folder);
  }

  @Test
  void bothHaveTheLayoutOfConfluentHub() throws IOException {
    for (Path root : List.of(full, slim)) {
      assertThat(names(root)).containsExactly("doc", "etc", "lib", "manifest.json");
      assertThat(names(root.resolve("doc"))).contains("LICENSE", "THIRD-PARTY.md", "docs");
      assertThat(names(root.resolve("etc"))).isEqualTo(names(Path.of("config-examples")));
    }
  }

  @Test
  void theManifestHasTheProjectsVersionAndNamesTheArchive() throws IOException {
    for (Path root : List.of(full, slim)) {
      JsonNode manifest = new ObjectMapper().readTree(root.resolve("manifest.json").toFile());
      assertThat(manifest.get("version").asText()).isEqualTo(Archive.VERSION);
      assertThat(root.getFileName().toString())
          .startsWith(
              manifest.at("/owner/username").asText()
                  + "-"
                  + manifest.get("name").asText()
                  + "-"
                  + Archive.VERSION);
    }
  }

  @Test
  void theFullArchiveAddsOnlyPythonToOurJar() throws IOException {
    assertThat(names(full.resolve("lib")))
        .isEqualTo(names(Path.of("target/plugin/rowsmith")))
        .contains(OUR_JAR)
        .anyMatch(jar -> jar.contains("python-language"))
        .allMatch(jar -> jar.equals(OUR_JAR) || jar.matches("org\\.(graalvm|bouncycastle)\\..*"));
  }

  @Test
  void theSlimArchiveIsOurJarAlone() throws IOException {
    assertThat(names(slim.resolve("lib"))).containsExactly(OUR_JAR);
    assertThat(Files.size(Archive.SLIM.file())).isLessThan(12_000_000);
  }

  @Test
  void ourJarHoldsNoClassOrServiceThatAnotherPluginCouldAlsoHold() throws IOException {
    List<String> files =
        entries(slim.resolve("lib").resolve(OUR_JAR)).stream()
            .filter(entry -> !entry.isDirectory())
            .map(ZipEntry::getName)
            .toList();

    assertThat(files)
        .filteredOn(name -> name.endsWith(".class"))
        .isNotEmpty()
        .allMatch(name -> name.startsWith("io/rowsmith/"))
        .noneMatch(name -> name.startsWith("io/rowsmith/cli/"));
    assertThat(files)
        .noneMatch(name -> name.matches("io/rowsmith/(editor|workbench)/.*|META-INF/resources/.*"));
    assertThat(files)
        .filteredOn(name -> name.startsWith("META-INF/services/"))
        .contains(
            "META-INF/services/org.apache.kafka.connect.transforms.Transformation",
            "META-INF/services/org.apache.kafka.connect.storage.Converter",
            "META-INF/services/org.apache.kafka.connect.storage.HeaderConverter")
        .allMatch(name -> name.startsWith("META-INF/services/org.apache.kafka."));
  }

  @Test
  void theNoticesNameTheGroupOfEveryJar() throws IOException {
    String notices = Files.readString(command.resolve("THIRD-PARTY.md"));
    assertThat(names(command.resolve("lib")))
        .containsAll(names(full.resolve("lib")))
        .filteredOn(jar -> !jar.equals(OUR_JAR))
        .allMatch(
            jar -> notices.contains("`" + jar.replaceFirst("\\.[a-z][a-z0-9_-]*-\\d.*", "") + "`"));
  }

  @Test
  void eachArchiveHoldsTheLicencesOfWhatItShips() throws IOException {
    String notices = Files.readString(command.resolve("THIRD-PARTY.md"));

    assertThat(names(slim.resolve("doc/licenses")))
        .isEqualTo(licencesIn(notices.substring(0, notices.indexOf("## Beside it"))));
    assertThat(names(full.resolve("doc/licenses")))
        .isEqualTo(licencesIn(notices.substring(0, notices.indexOf("## With the command line"))));
    assertThat(names(command.resolve("licenses"))).isEqualTo(licencesIn(notices));
  }

  private static List<String> licencesIn(String notices) {
    return Pattern.compile("`([\\w-]+\\.txt)`")
        .matcher(notices)
        .results()
        .map(found -> found.group(1))
        .distinct()
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void noEntryCarriesTheTimeOfTheBuild(Archive archive) throws IOException {
    assertThat(entries(archive.file()).stream().map(ZipEntry::getTimeLocal).distinct()).hasSize(1);
  }

  private static List<? extends ZipEntry> entries(Path file) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      return zip.stream().toList();
    }
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
