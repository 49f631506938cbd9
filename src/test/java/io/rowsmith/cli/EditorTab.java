package io.rowsmith.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.MENUITEM;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;

/**
 * The editor's page, worked as a user would. Closing it fails if a script failed or was blocked.
 */
final class EditorTab implements AutoCloseable {
  static final String NO_RULES = "tables:\n  public.customers: {}\n";

  final EditorBrowser shared;
  final Page page;
  final Path file;
  private final List<String> faults = new ArrayList<>();

  EditorTab(EditorBrowser shared) {
    this.shared = shared;
    file = shared.folder.resolve("pipeline.yaml");
    page =
        shared
            .browser
            .newContext(
                new Browser.NewContextOptions()
                    .setViewportSize(1280, 720)
                    .setTimezoneId("Pacific/Kiritimati")
                    .setLocale("de-DE")
                    .setPermissions(List.of("clipboard-read", "clipboard-write")))
            .newPage();
    page.setDefaultTimeout(EditorBrowser.PATIENCE_MS);
    page.onPageError(faults::add);
    page.onConsoleMessage(
        message -> {
          if (message.text().contains("Content Security Policy")) {
            faults.add(message.text());
          }
        });
  }

  /** Opens a file of this text at its first table, which is customers. */
  void open(String text) throws IOException {
    Files.writeString(file, text);
    page.navigate(shared.address);
    settle();
  }

  void table(String name) {
    labelled("Find a table").fill(name);
    page.locator(".table-item[title$='" + name + "']").click();
    assertThat(page.locator(".heading h2")).containsText(name);
    settle();
  }

  void settle() {
    page.locator("main[aria-busy=false]").waitFor();
  }

  Locator labelled(String label) {
    return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
  }

  Locator button(String name) {
    return page.getByRole(BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  void menu(String menu, String item) {
    button(menu).click();
    page.getByRole(MENUITEM, new Page.GetByRoleOptions().setName(item)).click();
  }

  /** Adds a rule to a column, or with a null column to the table. */
  void add(String column, String rule) {
    settle();
    button(column == null ? "Add rule" : "Add a rule to " + column).click();
    page.locator(".offer-item[aria-label='" + rule + "']").click();
  }

  /** Enters text into a code editor, once it is there. */
  void code(String label, String text) {
    labelled(label).focus();
    page.keyboard().insertText(text);
  }

  /** A column's line in the grid. */
  Locator line(String column) {
    return page.locator(".grid [data-column='" + column + "']");
  }

  /** Asserts the result of a column in the grid, which it scrolls to. */
  void shows(String column, String result) {
    labelled("Find a column").fill(column);
    assertThat(line(column).locator(".result")).hasText(result);
    labelled("Find a column").fill("");
  }

  /** A row of the results, counted from 1. */
  Locator row(int number) {
    return page.locator(".records [data-index='" + (number - 1) + "']");
  }

  Locator panel() {
    return page.locator(".panel");
  }

  Locator dialog() {
    return page.locator("dialog");
  }

  /** Saves, and gives the file's text. */
  String save() throws IOException {
    button("Save…").click();
    button("Save").click();
    assertThat(dialog()).hasCount(0);
    assertThat(page.locator(".save-state")).hasText("Saved");
    return Files.readString(file);
  }

  /** Loads the page anew, so that all it shows comes from the file. */
  void reopen() {
    page.reload();
    settle();
  }

  @Override
  public void close() {
    page.context().close();
    Assertions.assertThat(faults).as("errors in the page").isEmpty();
  }
}
