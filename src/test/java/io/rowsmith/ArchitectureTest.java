package io.rowsmith;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.rowsmith.transforms.Pipeline;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The arrows between packages run one way, and each library stays where it belongs. */
class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importUrl(Pipeline.class.getProtectionDomain().getCodeSource().getLocation());

  /** A package may use only its own level and those before it. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("error"),
          List.of("type"),
          List.of("text", "python", "converters"),
          List.of("function", "expression"),
          List.of("document", "rule", "plan", "bind", "option", "step", "pipeline"),
          List.of("connect"),
          List.of("transforms"),
          List.of("workbench", "cli"));

  private static String[] packages(Stream<String> layers) {
    return layers.distinct().map(layer -> "io.rowsmith." + layer + "..").toArray(String[]::new);
  }

  private static void onlyUsedBy(String library, String... layers) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(Stream.of(layers)))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(MAIN);
  }

  @Test
  void everyClassIsInAKnownPackage() {
    classes()
        .should()
        .resideInAnyPackage(packages(LEVELS.stream().flatMap(List::stream)))
        .check(MAIN);
  }

  @Test
  void aPackageUsesOnlyThoseBelowIt() {
    for (int level = 2; level < LEVELS.size(); level++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LEVELS.subList(0, level).stream().flatMap(List::stream)))
          .and()
          .resideOutsideOfPackage("io.rowsmith.text..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LEVELS.get(level).stream()))
          .check(MAIN);
    }
  }

  @Test
  void stepsKnowKafkasConfigurationAndNothingBelowThemKnowsKafka() {
    onlyUsedBy(
        "org.apache.kafka..",
        "option",
        "step",
        "pipeline",
        "document",
        "connect",
        "transforms",
        "converters",
        "workbench",
        "cli");
    onlyUsedBy(
        "org.apache.kafka.connect..", "connect", "transforms", "converters", "workbench", "cli");
  }

  @Test
  void librariesThatAPluginMayLackStayInOnePackage() {
    onlyUsedBy("org.graalvm..", "python");
    onlyUsedBy("picocli..", "cli");
    onlyUsedBy("com.google.i18n.phonenumbers..", "workbench.scan");
    onlyUsedBy("org.apache.commons.validator..", "workbench.scan");
    onlyUsedBy("org.apache.kafka.connect.json..", "workbench");
  }

  @Test
  void nothingNeedsDebeziumOrKafkasOwnTransforms() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.debezium..", "org.apache.kafka.connect.transforms.util..")
        .check(MAIN);
  }
}
