package io.rowsmith.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.rowsmith.cli.EditorTab.NO_RULES;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What the editor shows around the rules: results, trials, the text, samples and exports. */
@ExtendWith(EditorBrowser.Tabs.class)
class EditorViewsIT {
  private static final String RULES =
      """
      tables:
        public.customers:
          filters: status != 'X'
          columns:
            - {source: id, dest: customer_id}
          computed:
            premium: premium * 2
          steps:
            - {type: ComputeColumns, expressions: premium = premium + 1}
      """;

  @Test
  void showsEachRuleThatMadeAValue(EditorTab tab) throws IOException {
    tab.open(RULES);
    tab.row(2).getByTitle("161.00").click();

    assertThat(tab.panel().locator("output"))
        .hasText(new String[] {"80.00", "160.00", "161.00", "161.00"});
  }

  @Test
  void triesARowAsAChangeAndSavesItAsATest(EditorTab tab) throws IOException {
    tab.open(RULES);
    tab.button("Try row 1").click();
    tab.labelled("New status").fill("L");
    assertThat(tab.labelled("The sink").locator(".changed")).hasText("L");
    tab.labelled("Delete").check();
    assertThat(tab.labelled("The tombstone")).containsText("customer_id = 1");
    tab.labelled("Update").check();
    tab.labelled("New status").fill("X");
    assertThat(tab.labelled("The update").locator(".op.changed")).hasText("delete");
    assertThat(tab.labelled("The sink").locator("tbody tr").first()).containsText("No row");

    tab.labelled("Name of the test case").fill("a closed account is deleted");
    tab.button("Save as a test").click();
    assertThat(tab.dialog()).containsText("Added \"a closed account is deleted\"");
    assertThat(new Rowsmith(tab.shared.folder).run("test", "pipeline.test.yaml").exits(0).out())
        .contains("1 passed");
  }

  @Test
  void theTextEditsTheGridAndKeepsTheLastGoodResult(EditorTab tab) throws IOException {
    tab.open(RULES);
    tab.labelled("Text").check();
    tab.code("The file's text", "tables: [\n");
    assertThat(tab.page.locator(".staleness")).containsText("Last good result");
    assertThat(tab.page.locator(".mark-error")).hasCount(1);
    assertThat(tab.row(2)).containsText("161.00");

    tab.page.keyboard().press("ControlOrMeta+z");
    assertThat(tab.page.locator(".staleness")).hasCount(0);
    tab.page.keyboard().press("ControlOrMeta+End");
    tab.page
        .keyboard()
        .insertText("      - {type: DropColumns, columns: smoker, error.values: true}\n");
    tab.labelled("Grid").check();
    assertThat(tab.line("smoker")).containsText("Dropped");
    tab.line("smoker").locator(".chip.warning").click();
    assertThat(tab.panel().locator(".message.warning")).containsText("error.values");

    tab.button("Undo").click();
    assertThat(tab.panel()).containsText("no longer in the file");
    assertThat(tab.page.locator(".save-state")).hasText("Saved");
    tab.button("Redo").click();
    assertThat(tab.line("smoker")).containsText("Dropped");
    tab.button("Save…").click();
    assertThat(tab.dialog().locator(".report")).containsText("smoker");
    assertThat(tab.dialog().locator(".added")).containsText("DropColumns");
  }

  @Test
  void takesPastedAndUploadedSamples(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.button("Add samples").click();
    tab.labelled("Text to import").fill("sku\tprice\nA-1\t007.10\n");
    tab.labelled("Table").fill("shop.public.prices");
    tab.button("Add").click();
    tab.shows("price", "007.10");

    tab.button("Add samples").click();
    tab.labelled("Choose a file")
        .setInputFiles(
            new FilePayload(
                "more.csv", "text/csv", "sku,price\né,1".getBytes(StandardCharsets.ISO_8859_1)));
    tab.button("Add").click();
    assertThat(tab.dialog()).containsText("cannot be read as UTF-8");
    tab.labelled("Choose a file")
        .setInputFiles(
            new FilePayload(
                "more.csv",
                "text/csv",
                "\uFEFFsku;price\né;2,50".getBytes(StandardCharsets.UTF_8)));
    tab.button("Add").click();
    assertThat(tab.row(2)).containsText("é2,50");
  }

  @Test
  void goesToAConnectorAndBack(EditorTab tab) throws IOException {
    tab.open(RULES);
    Download specification = tab.page.waitForDownload(() -> tab.menu("Export", "specification"));
    assertThat(specification.path()).content(StandardCharsets.UTF_8).contains("customer_id");
    tab.menu("Export", "connector");
    tab.button("Copy").click();
    assertThat(tab.dialog()).containsText("Copied");
    String connector = (String) tab.page.evaluate("navigator.clipboard.readText()");

    tab.page.navigate("about:blank");
    tab.open(NO_RULES);
    tab.menu("Import", "connector");
    tab.labelled("Text to import").fill(connector);
    tab.dialog().locator("button.primary").click();
    assertThat(tab.row(2)).containsText("161.00");
  }

  @Test
  void worksFromTheKeyboardAlone(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    assertThat(tab.page.locator(".table-item").first()).isVisible();
    Keyboard keys = tab.page.keyboard();
    Stream.of("F6", "F6", "ArrowDown", "ArrowDown", "Enter").forEach(keys::press);
    assertThat(tab.labelled("Find a rule")).isFocused();
    keys.type("rename");
    keys.press("Enter");
    assertThat(tab.labelled("dest")).isFocused();
    keys.type("state");
    assertThat(tab.line("status").locator(".target .name")).hasText("state");
    keys.press("Escape");
    assertThat(tab.button("Add a rule to status")).isFocused();
    keys.press("ControlOrMeta+s");
    assertThat(tab.button("Save")).isFocused();
    keys.press("Enter");
    assertThat(tab.page.locator(".save-state")).hasText("Saved");
    assertThat(tab.file).content().contains("dest: state");

    Stream.of("ArrowLeft", "Delete").forEach(keys::press);
    assertThat(tab.line("status").locator(".target .name")).hasText("status");
  }

  @Test
  void foldsNestedColumns(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.shows("depot.zone", "north");
    tab.button("Fold extras").click();
    assertThat(tab.line("extras.plan")).hasCount(0);
    tab.button("Unfold extras").click();
    assertThat(tab.line("extras.plan")).hasAttribute("aria-level", "2");
  }

  @Test
  void drawsOnlyWhatIsInSightOfLargeSamples(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.table("events");
    tab.button("Try row 1").press("End");
    assertThat(tab.row(1000)).containsText("e1000");
    assertThat(tab.button("Try row 1000")).isFocused();
    tab.table("wide");
    tab.button("Add a rule to c0").press("End");
    tab.add("c499", "Rename");
    tab.labelled("dest").fill("last");
    assertThat(tab.row(1)).containsText("v499");
    tab.labelled("Find a table").fill("");

    assertThat(tab.page.locator("[data-index]").count()).isLessThan(100);
  }
}
