package io.rowsmith;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.rowsmith.transforms.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The arrows between packages run one way, and each library stays where it belongs. */
class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importUrl(Pipeline.class.getProtectionDomain().getCodeSource().getLocation());

  /** Each package may use these, and whatever they may use. */
  private static final Map<String, List<String>> BUILDS_ON =
      Map.ofEntries(
          Map.entry("error", List.of()),
          Map.entry("type", List.of("error")),
          Map.entry("function", List.of("type")),
          Map.entry("expression", List.of("function")),
          Map.entry("plan", List.of("expression")),
          Map.entry("python", List.of("type")),
          Map.entry("step", List.of("plan", "python")),
          Map.entry("connect", List.of("plan")),
          Map.entry("transforms", List.of("step", "connect")),
          Map.entry("converters", List.of()),
          Map.entry("workbench.scan", List.of("type")),
          Map.entry("cli", List.of("transforms", "workbench.scan")));

  private static Stream<String> reachOf(String layer) {
    return Stream.concat(
        Stream.of(layer), BUILDS_ON.get(layer).stream().flatMap(ArchitectureTest::reachOf));
  }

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
    classes().should().resideInAnyPackage(packages(BUILDS_ON.keySet().stream())).check(MAIN);
  }

  @Test
  void aPackageUsesOnlyThoseBelowIt() {
    for (String layer : BUILDS_ON.keySet()) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(Stream.of(layer)))
          .should()
          .dependOnClassesThat(
              resideInAnyPackage("io.rowsmith..")
                  .and(not(resideInAnyPackage(packages(reachOf(layer))))))
          .check(MAIN);
    }
  }

  @Test
  void stepsKnowKafkasConfigurationAndNothingBelowThemKnowsKafka() {
    onlyUsedBy("org.apache.kafka..", "step", "connect", "transforms", "converters", "cli");
    onlyUsedBy("org.apache.kafka.connect..", "connect", "transforms", "converters", "cli");
  }

  @Test
  void librariesThatAPluginMayLackStayInOnePackage() {
    onlyUsedBy("org.graalvm..", "python");
    onlyUsedBy("picocli..", "cli");
    onlyUsedBy("com.google.i18n.phonenumbers..", "workbench.scan");
    onlyUsedBy("org.apache.commons.validator..", "workbench.scan");
    onlyUsedBy("org.apache.kafka.connect.json..", "cli");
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
