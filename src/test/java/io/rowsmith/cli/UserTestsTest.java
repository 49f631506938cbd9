package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import io.rowsmith.workbench.suite.TestFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class UserTestsTest {
  private static final String RULES =
      """
      tables:
        orders:
          filters: status != 'X'
          steps:
            - type: MapColumns
              mappings:
                - {source: id}
                - {source: status, target: state, type: value-mapping, args: {mapping: {A: Active}}}
      """;

  @TempDir Path folder;

  @Test
  void everyExampleHasTestsAndPassesThem() throws IOException {
    List<Path> entries;
    try (Stream<Path> listed = Files.list(Rowsmith.EXAMPLES)) {
      entries = listed.filter(Files::isDirectory).toList();
    }
    Set<Path> tested = new HashSet<>();
    // Finding throws for an entry that holds no test file.
    TestFile.find(entries).forEach(file -> tested.addAll(TestFile.read(file).configs()));
    try (Stream<Path> files = Files.walk(Rowsmith.EXAMPLES)) {
      assertThat(tested).containsAll(files.filter(UserTestsTest::holdsRules).toList()).isNotEmpty();
    }

    assertThat(new Rowsmith(folder).run("test", Rowsmith.EXAMPLES.toString()).exits(0).out())
        .endsWith(" passed, 0 failed\n");
  }

  /** The examples as the first release had them. Users keep such files, so never edit these. */
  @Test
  void filesOfFormatVersionOneStillOpenAndPass() {
    Path stored = Path.of("src/test/resources/io/rowsmith/cli/format-1").toAbsolutePath();
    Rowsmith rowsmith = new Rowsmith(folder);

    assertThat(rowsmith.run("test", stored.toString()).exits(0).out())
        .endsWith(" passed, 0 failed\n");
    rowsmith
        .run("check", "--strict", stored.resolve("postgres-to-warehouse/sink.json").toString())
        .exits(0);
  }

  private static boolean holdsRules(Path file) {
    try {
      return file.toString().matches(".*(?<!\\.test)\\.(json|ya?ml|properties)")
          && Pattern.compile("(?m)io\\.rowsmith\\.transforms\\.|^\\s*\"?tables\"?:")
              .matcher(Files.readString(file))
              .find();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void showsDiffsListsMissingCategoriesAndWritesJUnitXml() throws Exception {
    Run run =
        new Rowsmith(folder)
            .file("rules/p.yaml", RULES)
            .file(
                "rules/orders.test.yaml",
                """
                config: p.yaml
                defaults: {id: 1, status: A}
                cases:
                  - {name: passes, category: happy path, input: {status: A}, expect: {row: {id: 1.0, state: Active}}}
                  - {name: dropped, category: null, input: {status: null}, expect: drop}
                  - {name: refused, category: invalid, input: {status: Z}, expect: {error: not in the mapping}}
                  - {name: 'wrong <value> & more', input: {}, expect: {columns: {state: Lapsed}}}
                  - {name: a column too many, input: {}, expect: {row: {state: Active}}}
                  - {name: text is no number, input: {}, expect: {columns: {id: "1"}}}
                  - {name: absent is not null, input: {}, expect: {columns: {other: null}}}
                  - {name: still there, input: {}, expect: {absent: [id]}}
                  - {name: not dropped, input: {}, expect: drop}
                  - {name: another error, input: {status: Z}, expect: {error: overflow}}
                """)
            .run("test", "rules", "--junit", folder.resolve("reports/junit.xml").toString())
            .exits(1);

    assertThat(run.out())
        .contains(
            "FAIL wrong <value> & more (line 7; - expected, + actual)\n  columns\n  - state: \"Lapsed\"\n  + state: \"Active\"\n")
        .contains("  row\n  + id: 1\n    state: \"Active\"\n")
        .contains("  - dropped\n  + kept: {\"id\":1,\"state\":\"Active\"}")
        .contains(
            "FilterRows (line 3): edge, invalid\n",
            "MapColumns (line 5), value-mapping to 'state': null, edge\n")
        .endsWith("10 cases: 3 passed, 7 failed\n");
    Element root =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("reports/junit.xml").toFile())
            .getDocumentElement();
    assertThat(List.of(root.getAttribute("tests"), root.getAttribute("failures")))
        .containsExactly("10", "7");
    Element fourth = (Element) root.getElementsByTagName("testcase").item(3);
    assertThat(fourth.getAttribute("name")).isEqualTo("wrong <value> & more");
    assertThat(fourth.getTextContent()).contains("- state: \"Lapsed\"");
  }

  @Test
  void reportsAMalformedFileByLineAndRunsTheOthers() {
    Run run =
        new Rowsmith(folder)
            .file("p.yaml", RULES)
            .file(
                "a.test.yaml",
                "config: p.yaml\ncases:\n  - name: x\n    input: {id: 1}\n    expcet: drop\n")
            .file(
                "b.test.json",
                "{\"config\": \"p.yaml\", \"cases\": [{\"name\": \"x\", \"record\": {\"topic\": \"orders\", \"value\": {\"status\": \"X\"}}, \"expect\": \"drop\"}]}")
            .run("test", ".")
            .exits(2);

    assertThat(run.err()).contains("a.test.yaml: line 5", "Did you mean 'expect'?");
    assertThat(run.out()).endsWith("1 case: 1 passed, 0 failed; 1 file could not be run\n");
  }

  @Test
  void tellsApartRulesThatShareALineAndLeavesOtherToolsFilesAlone() {
    Run run =
        new Rowsmith(folder)
            .file("p.yaml", "tables: {a: {filters: id > 0}, b: {filters: id > 0}}")
            .file(".github/workflows/test.yaml", "on: push")
            .file(
                "a.test.yaml",
                "config: p.yaml\ntopic: a\ncases: [{name: x, input: {id: 0}, expect: drop}]")
            .run("test", ".")
            .exits(0);

    assertThat(run.out())
        .containsPattern("FilterRows \\(line 1, tables.a.*invalid\n")
        .containsPattern("FilterRows \\(line 1, tables.b.*no case at all");
  }

  @Test
  void aCaseSetsFieldsOfTheSourceOverThoseOfItsFile() {
    new Rowsmith(folder)
        .file("p.yaml", "tables: {a: {computed: {db: source('db'), at: source('lsn'), op: op()}}}")
        .file(
            "a.test.yaml",
            """
            config: p.yaml
            topic: a
            source: {db: shop, lsn: 1}
            cases:
              - {name: the file's, input: {id: 1}, expect: {op: create, columns: {db: shop}}}
              - {name: its own, source: {db: crm}, before: {id: 2}, input: {id: 1}, expect: {op: update, columns: {db: crm}}}
              - {name: typed, schema: {id: int32}, source: {db: null, lsn: 77}, input: {id: 1}, expect: {columns: {db: null, at: '77'}}}
            """)
        .run("test", "a.test.yaml")
        .exits(0);
  }

  @Test
  void sumsUpManyGapsInCoverage() {
    String tables =
        IntStream.range(0, 20)
            .mapToObj(i -> "t" + i + ": {filters: id > 0}")
            .collect(Collectors.joining(", "));
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file("p.yaml", "tables: {" + tables + "}")
            .file(
                "a.test.yaml",
                "config: p.yaml\ntopic: t0\ncases: [{name: x, input: {id: 0}, expect: drop}]");

    assertThat(rowsmith.run("test", "a.test.yaml").exits(0).out())
        .contains("20 rules of p.yaml lack a category of case (19 with no case at all)")
        .hasLineCount(5);
    assertThat(rowsmith.run("test", "a.test.yaml", "--verbose").out()).contains("tables.t19");
  }
}
