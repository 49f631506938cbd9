package io.rowsmith.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.rowsmith.cli.EditorTab.NO_RULES;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The editor does not harm the file, bend a value, or give anything away. */
@ExtendWith(EditorBrowser.Tabs.class)
class EditorSafetyIT {
  private static final String UNTIDY =
      "\uFEFF# Agreed in March.\r\ntables:\r\n  \"public.customers\":   # the only one\n    columns:\r\n\r\n"
          + "      - { source: id,   dest: old_name }  # keep this note\r\n      - {source: smoker, drop: true}";

  @Test
  void anEditChangesOnlyItsOwnBytes(EditorTab tab) throws IOException {
    tab.open(UNTIDY);
    tab.line("id").locator(".chip").click();
    assertThat(tab.save()).isEqualTo(UNTIDY);

    tab.labelled("dest").fill("new_name");
    String renamed = UNTIDY.replace("old_name", "new_name");
    assertThat(tab.save()).isEqualTo(renamed);

    tab.labelled("Text").check();
    tab.code("The file's text", "# Draft\n");
    assertThat(tab.save()).isEqualTo(renamed.replace("# Agreed", "# Draft\r\n# Agreed"));
    try (Stream<Path> files = Files.list(tab.shared.folder)) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .isSubsetOf(
              "pipeline.yaml",
              "pipeline.test.yaml",
              "customers.jsonl",
              "large.jsonl",
              "server.log");
    }
  }

  @Test
  void aChangeOnDiskIsOverwrittenOnlyOnRequest(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.add("smoker", "Drop");
    tab.button("Save…").click();
    assertThat(tab.dialog().locator(".diff")).isVisible();
    String theirs = "# Written meanwhile\n" + NO_RULES;
    Files.writeString(tab.file, theirs);
    tab.button("Save").click();
    assertThat(tab.dialog()).containsText("has changed on disk");
    assertThat(tab.dialog().locator(".removed").first()).hasText("# Written meanwhile");
    tab.button("Cancel").click();
    assertThat(tab.file).hasContent(theirs);

    tab.button("Load from disk").click();
    assertThat(tab.line("smoker")).not().containsText("Dropped");
    tab.button("Undo").click();
    Files.writeString(tab.file, "# And again\n" + NO_RULES);
    tab.button("Compare…").click();
    tab.button("Overwrite").click();
    assertThat(tab.page.locator(".save-state")).hasText("Saved");
    assertThat(tab.file).content().contains("drop: true").doesNotContain("And again");
  }

  @Test
  void closingWithUnsavedWorkAsksFirst(EditorTab tab) throws IOException {
    List<String> questions = new ArrayList<>();
    tab.page.onDialog(
        dialog -> {
          questions.add(dialog.type());
          dialog.accept();
        });
    tab.open(NO_RULES);
    tab.reopen();
    assertThat(questions).isEmpty();

    tab.add("smoker", "Drop");
    tab.reopen();
    assertThat(questions).containsExactly("beforeunload");
  }

  @Test
  void valuesAreShownAndWrittenExactly(EditorTab tab) throws IOException {
    String filter =
        "tables:\n  public.customers:\n    filters:\n      - {column: serial, op: \"=\", value: 9223372036854775807}\n      - {column: premium, op: \">=\", value: 1.50}\n";
    tab.open(filter);
    tab.shows("serial", "9223372036854775807");
    tab.shows("premium", "1.50");
    tab.shows("seen", "2026-01-01T00:00:00.000001");

    tab.page.locator(".table-rules .chip").click();
    assertThat(tab.labelled("Value 1")).hasValue("9223372036854775807");
    tab.labelled("Operator 2").selectOption("<=");
    assertThat(tab.save()).isEqualTo(filter.replace(">=", "<="));
  }

  @Test
  void markupInSamplesAndRulesStaysText(EditorTab tab) throws IOException {
    tab.open("tables:\n  public.customers:\n    computed:\n      tag: \"'<img src=x>'\"\n");
    tab.shows("remark", EditorSamples.MARKUP);
    tab.shows("tag", "<img src=x>");
    tab.add("remark", "MapValues");
    assertThat(tab.panel().locator(".picks .chip")).hasText(EditorSamples.MARKUP);
    tab.button("Try row 1").click();
    assertThat(tab.labelled("The sink")).containsText(EditorSamples.MARKUP);

    assertThat(tab.page.locator("img:not(.brand img)")).hasCount(0);
  }

  @Test
  void withoutTheTokenThePageShowsNothing(EditorTab tab) {
    tab.page.navigate(tab.shared.address.substring(0, tab.shared.address.indexOf('#')));

    assertThat(tab.page.locator("body")).containsText("This page needs its token");
    assertThat(tab.page.locator("main")).hasCount(0);
  }

  @Test
  void noSecretReachesThePageAndNoValueAUrlOrTheLog(EditorTab tab) throws IOException {
    List<Response> responses = new ArrayList<>();
    tab.page.onResponse(responses::add);
    tab.open("tables:\n  public.customers:\n    columns:\n      - {source: email, hash: true}\n");
    tab.line("email").locator(".result button").click();
    assertThat(tab.panel()).containsText("person1@example.com");
    tab.menu("Export", "connector");
    assertThat(tab.dialog().locator("pre")).containsText("transforms");

    String origin = tab.shared.address.substring(0, tab.shared.address.indexOf('#'));
    assertThat(tab.page.url()).isEqualTo(origin);
    for (Response response : List.copyOf(responses)) {
      assertThat(response.url())
          .matches(Pattern.quote(origin) + "(api/[a-zA-Z]+|[\\w/.-]+\\.(js|css|svg|png))?");
      if (response.url().contains("/api/")) {
        assertThat(response.text()).doesNotContain(EditorBrowser.SECRET);
      }
    }
    assertThat(tab.shared.log()).doesNotContain(EditorBrowser.SECRET, "example.com");
  }

  @Test
  void anImportNamesNoFileAndHasALimit(EditorTab tab) throws IOException {
    tab.open(NO_RULES);
    tab.menu("Import", "connector");
    tab.labelled("Text to import")
        .fill(
            """
            {"transforms": "a", "transforms.a.type": "io.rowsmith.transforms.Pipeline", "transforms.a.pipeline.file": "%s"}"""
                .formatted(Rowsmith.EXAMPLES.resolve("postgres-to-warehouse/pipeline.yaml")));
    tab.dialog().locator("button.primary").click();
    assertThat(tab.dialog().locator(".message.error").first()).containsText("reads only");

    tab.labelled("Choose a file")
        .setInputFiles(
            new FilePayload(
                "huge.json",
                "application/json",
                " ".repeat(17 << 20).getBytes(StandardCharsets.UTF_8)));
    tab.dialog().locator("button.primary").click();
    assertThat(tab.dialog().locator(".message.error")).containsText("16 MB");
  }
}
