package io.rowsmith.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.rowsmith.cli.EditorTab.NO_RULES;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Makes, saves and reopens rules of every kind in a browser. */
@ExtendWith(EditorBrowser.Tabs.class)
class EditorRulesIT {
  @Test
  void makesTheRulesOfColumns(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.button("Hash email, which looks personal").click();
    assertThat(tab.line("email").locator(".result")).hasText(Pattern.compile("^[0-9a-f]{64}$"));
    tab.line("email").locator(".chip").click();
    tab.labelled("algorithm").selectOption("SHA-512");
    tab.add("smoker", "Drop");
    tab.line("id").locator(".target .type").click();
    tab.labelled("cast").fill("int16");
    tab.labelled("narrowing").selectOption("exact");
    tab.line("id").locator(".target .name").click();
    tab.labelled("dest").pressSequentially("customer_id");
    tab.add("extras", "Flatten");
    tab.labelled("seats").check();
    tab.labelled("Type of seats").fill("int32");
    tab.labelled("delimiter").fill("_");
    tab.labelled("depth").fill("3");
    tab.add(null, "Compute");
    tab.labelled("name").fill("annual");
    tab.code("expression", "premium * 12");

    assertThat(tab.save())
        .contains("dest: customer_id", "drop: true", "annual: premium * 12", "depth: 3");
    tab.reopen();
    assertThat(tab.line("id").locator(".target")).hasText("customer_idint16");
    assertThat(tab.line("email").locator(".result")).hasText(Pattern.compile("^[0-9a-f]{128}$"));
    assertThat(tab.line("smoker")).containsText("Dropped");
    assertThat(tab.line("extras.seats").locator(".target")).hasText("extras_seatsint32");
    tab.line("extras").locator(".chip").first().click();
    assertThat(tab.labelled("seats")).isChecked();
    assertThat(tab.labelled("plan")).not().isChecked();
    assertThat(tab.row(1)).containsText("18.00");
  }

  @Test
  void offersWhatTheSampleHoldsForDatesBooleansAndCodes(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.add("joined", "ConvertDate");
    Locator best = tab.panel().locator(".ticks label").first();
    assertThat(best).containsText("3 of 3");
    best.click();
    tab.labelled("to").fill("date");
    tab.add("smoker", "ToBoolean");
    tab.button("Add y to truthy").click();
    tab.button("Add n to falsy").click();
    tab.add("status", "MapValues");
    tab.button("Map A").click();
    tab.labelled("To 1").fill("Active");
    assertThat(tab.row(2)).containsText("not in the mapping");
    tab.page.evaluate(
        "navigator.clipboard.writeText('L\\tLapsed\\r\\nX\\tClosed, for good\\r\\n')");
    tab.labelled("From 2").press("ControlOrMeta+v");
    assertThat(tab.row(3)).containsText("Closed, for good");

    tab.save();
    tab.reopen();
    tab.shows("joined", "2025-12-31");
    tab.shows("smoker", "true");
    tab.line("status").locator(".chip").click();
    assertThat(tab.labelled("To 2")).hasValue("Lapsed");
  }

  @Test
  void sharesAMappingAsALookup(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.button("Settings").click();
    tab.labelled("Name of a new lookup").fill("states");
    tab.button("Add").click();
    tab.labelled("From 1").fill("A");
    tab.labelled("To 1").fill("Active");
    tab.labelled("unmatched").selectOption("keep");
    tab.add("status", "MapValues");
    tab.labelled("lookup").selectOption("states");

    assertThat(tab.save()).contains("lookups:", "lookup: states");
    tab.reopen();
    tab.shows("status", "Active");
  }

  @Test
  void buildsAFilterAndSaysWhyARowIsDropped(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.add(null, "Filter");
    assertThat(tab.labelled("Operator 1").locator("option")).hasCount(12);
    tab.labelled("Column 1").fill("premium");
    tab.labelled("Operator 1").selectOption(">");
    tab.labelled("Value 1").fill("1.50");
    tab.button("Add a condition").click();
    tab.labelled("Column 2").fill("status");
    tab.labelled("Operator 2").selectOption("in");
    tab.labelled("Value 2").fill("L");
    tab.labelled("Value 2").press("Enter");
    assertThat(tab.row(3)).containsText("dropped");
    tab.button("Add a condition").click();
    tab.labelled("Join 3").selectOption("or");
    tab.labelled("Operator 3").selectOption("is null");
    tab.labelled("Column 3").fill("smoker");

    assertThat(tab.save()).contains("1.50");
    tab.reopen();
    assertThat(tab.row(1).locator(".reason")).containsText("keeps only");
    assertThat(tab.row(3)).not().containsText("dropped");
    tab.row(1).locator(".reason button").click();
    assertThat(tab.labelled("Join 3")).hasValue("or");
  }

  @Test
  void completesAnExpressionAndMarksItsError(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.add("status", "Compute");
    tab.code("expression", "lowre(status)");
    assertThat(tab.panel()).containsText("Did you mean 'lower'");
    assertThat(tab.panel().locator(".mark-error")).hasCount(1);
    tab.page.keyboard().press("ControlOrMeta+a");
    tab.page.keyboard().type("title_ca");
    // The list is filtered a moment after each key, so wait until it has caught up.
    assertThat(tab.page.locator(".ace_autocomplete .ace_selected .ace_completion-highlight"))
        .hasText("title_ca");
    tab.page.keyboard().press("Enter");
    tab.page.keyboard().insertText("depot.zone");

    assertThat(tab.save()).contains("status: title_case(depot.zone)");
    assertThat(tab.row(1)).containsText("North");
  }

  @Test
  void runsAScript(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.add("status", "RunPython");
    tab.code("script", "code = record_value['status']\nretvalue = code * 3");
    tab.shows("status", "AAA");

    assertThat(tab.save()).contains("type: RunPython", "retvalue = code * 3");
  }

  @Test
  void reordersAndDeletesSteps(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.add("status", "CleanseText");
    tab.labelled("rules").fill("lower");
    tab.labelled("rules").press("Enter");
    tab.add(null, "ValidateRows");
    tab.code("check", "status = 'A'");
    assertThat(tab.row(1)).containsText("does not meet the check");
    tab.button("Run earlier").click();
    tab.shows("status", "a");
    assertThat(tab.save()).containsSubsequence("ValidateRows", "CleanseText");

    tab.button("Delete").click();
    assertThat(tab.row(2)).not().containsText("failed");
    assertThat(tab.save()).contains("CleanseText").doesNotContain("ValidateRows");
  }

  @Test
  void setsWhatATableHasOneOf(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.button("Settings").click();
    tab.labelled("case").selectOption("upper");
    tab.add(null, "Topic");
    tab.labelled("topic").fill("dw_{table()}");
    tab.add(null, "Keep");
    for (String column : List.of("id", "status")) {
      tab.labelled("keep").fill(column);
      tab.labelled("keep").press("Enter");
    }
    tab.add(null, "Deletes");
    tab.labelled("deletes").selectOption("soft");

    assertThat(tab.save()).contains("naming: upper", "keep: [id, status]", "deletes: soft");
    tab.reopen();
    assertThat(tab.page.locator(".destination")).hasText("dw_customers");
    assertThat(tab.line("status").locator(".target .name")).hasText("STATUS");
    assertThat(tab.line("email")).containsText("Dropped");
  }

  @Test
  void encryptsRekeysAndUnwraps(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.add("email", "Encrypt");
    tab.add(null, "Key");
    tab.labelled("columns").fill("id");
    tab.labelled("columns").press("Enter");
    tab.add(null, "Unwrap");
    tab.labelled("unwrap").selectOption("true");

    assertThat(tab.save()).contains("encrypt: true", "key: [id]", "unwrap: true");
    tab.reopen();
    assertThat(tab.line("email").locator(".result")).hasText(Pattern.compile("^[\\w+/]{20,}=*$"));
    assertThat(tab.page.locator(".chip")).containsText(new String[] {"Key", "Unwrap"});
  }

  @Test
  void hasAFormForEveryTransform(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    List<String> transforms =
        Files.readAllLines(
                Path.of(
                    "src/main/resources/META-INF/services/org.apache.kafka.connect.transforms.Transformation"))
            .stream()
            .map(name -> name.substring(name.lastIndexOf('.') + 1))
            .filter(name -> !name.equals("Pipeline"))
            .toList();
    for (String transform : transforms) {
      tab.add(null, transform);
      assertThat(tab.panel().locator("h2")).hasText(transform);
      assertThat(tab.panel().locator(".field").first()).isVisible();
    }
    assertThat(tab.page.locator(".save-state")).hasText("Saved");
  }

  @Test
  void importsChangesAndExportsMappings(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.menu("Import", "mappings");
    tab.labelled("Text to import")
        .fill(
            """
            [{"source": "id"}, {"source": "smoker", "target": "smokes", "type": "boolean", "args": {"truthy": ["n"]}}]""");
    tab.dialog().locator("button.primary").click();
    tab.shows("smoker", "false");
    tab.line("smoker").locator(".chip").last().click();
    tab.button("Add y to truthy").click();
    tab.shows("smoker", "true");

    tab.save();
    tab.reopen();
    tab.menu("Export", "mappings");
    assertThat(Rowsmith.json(tab.dialog().locator("pre").textContent()).at("/1/args/truthy"))
        .isEqualTo(Rowsmith.json("[\"n\", \"y\"]"));
  }
}
