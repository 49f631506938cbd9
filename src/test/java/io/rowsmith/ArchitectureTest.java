package io.rowsmith;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.transforms.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** The arrows between packages run one way, and each library stays where it belongs. */
class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importUrl(Pipeline.class.getProtectionDomain().getCodeSource().getLocation());

  /** A package, with those inside it, may use only the ones before it. */
  private static final List<String> ORDER =
      List.of(
          "error",
          "type",
          "text",
          "python",
          "converters",
          "document",
          "function",
          "expression",
          "rule",
          "plan",
          "bind",
          "option",
          "step",
          "pipeline",
          "connect",
          "transforms",
          "workbench",
          "editor",
          "cli");

  private static final int MOST_FILES_IN_A_PACKAGE = 28;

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
    classes().should().resideInAnyPackage(packages(ORDER.stream())).check(MAIN);
  }

  @Test
  void aPackageUsesOnlyThoseBeforeIt() {
    SoftAssertions faults = new SoftAssertions();
    for (int i = 1; i < ORDER.size(); i++) {
      ArchRule rule =
          noClasses()
              .that()
              .resideInAnyPackage(packages(ORDER.stream().limit(i)))
              .should()
              .dependOnClassesThat()
              .resideInAnyPackage(packages(Stream.of(ORDER.get(i))));
      faults.check(() -> rule.check(MAIN));
    }
    faults.assertAll();
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.rowsmith.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void theCommandAndTheEditorReachTheEngineOnlyThroughTheWorkbench() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(Stream.of("cli", "editor")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(Stream.of("bind", "plan")))
        .check(MAIN);
  }

  @Test
  void aStepEditsATableOnlyThroughTheEditor() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.rowsmith.bind..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("io.rowsmith.bind.scope", "io.rowsmith.bind.guard")
                .and(not(equivalentTo(SelectedColumn.class))))
        .check(MAIN);
  }

  @Test
  void onlyTheBuiltInFunctionsFillALargePackage() {
    Map<String, Long> files =
        namedTypes()
            .filter(JavaClass::isTopLevelClass)
            .collect(groupingBy(JavaClass::getPackageName, counting()));
    files.remove("io.rowsmith.function.builtin");
    assertThat(files)
        .allSatisfy(
            (name, count) ->
                assertThat(count).as(name).isLessThanOrEqualTo(MOST_FILES_IN_A_PACKAGE));
  }

  @Test
  void aNameStandsForOneType() {
    Map<String, List<String>> byName =
        namedTypes()
            .collect(groupingBy(JavaClass::getSimpleName, mapping(JavaClass::getName, toList())));
    byName.remove("Builder");
    assertThat(byName.values().stream().filter(types -> types.size() > 1)).isEmpty();
  }

  private static Stream<JavaClass> namedTypes() {
    return MAIN.stream()
        .filter(type -> type.getSimpleName().matches("[A-Z].*") && !type.isAnonymousClass());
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
    onlyUsedBy("com.google.crypto.tink..", "step.encryption");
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
