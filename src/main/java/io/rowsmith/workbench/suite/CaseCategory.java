package io.rowsmith.workbench.suite;

import static java.util.stream.Collectors.joining;

import io.rowsmith.document.Document;
import java.util.Arrays;
import java.util.Locale;

/** The kinds of case that every rule should have. */
public enum CaseCategory {
  HAPPY_PATH,
  NULL,
  EDGE,
  INVALID;

  public String words() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** YAML reads a bare {@code null} as no value, so that is the category of that name. */
  static CaseCategory parse(Document given) {
    String text =
        given.isNull()
            ? "null"
            : given.text().strip().toLowerCase(Locale.ROOT).replaceAll("[-_\\s]+", " ");
    return Arrays.stream(values())
        .filter(
            category ->
                text.equals(category.words()) || (category == HAPPY_PATH && text.equals("happy")))
        .findFirst()
        .orElseThrow(
            () ->
                given.fault(
                    "expected one of "
                        + Arrays.stream(values()).map(CaseCategory::words).collect(joining(", "))));
  }
}
