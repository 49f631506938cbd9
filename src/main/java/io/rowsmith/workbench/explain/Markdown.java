package io.rowsmith.workbench.explain;

import static java.util.stream.Collectors.joining;

import io.rowsmith.rule.Phrase;
import io.rowsmith.text.ControlCharacters;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds a Markdown document in which users' text can be nothing but text. */
final class Markdown {
  private static final Pattern MARKUP =
      Pattern.compile(
          "[\\\\`*\\[\\]|~#$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|:(?=//)|(?<=[Ww]{3})\\.|^[-+=]|(?<=^\\d{1,9})[.)](?= )");
  private static final Pattern FITS_CODE_SPAN =
      Pattern.compile("[^`|<\\\\\\p{Cc}\\s]([^`|<\\\\\\p{Cc}]*[^`|<\\\\\\p{Cc}\\s])?");

  private static final Pattern NOT_IN_LABEL = Pattern.compile("[^\\p{javaLetterOrDigit} .,()_-]");

  private final StringBuilder document = new StringBuilder();
  private final UnaryOperator<String> shown;

  /** The function takes secrets out of each piece of text, before escaping could disguise them. */
  Markdown(UnaryOperator<String> conceal) {
    this.shown = text -> ControlCharacters.visible(conceal.apply(text).replace("\r\n", "\n"));
  }

  /** Any text, as Markdown that shows it on one line of a paragraph, list or table. */
  String text(String text) {
    return escape(shown.apply(text));
  }

  private static String escape(String text) {
    return MARKUP
        .matcher(text)
        .replaceAll("\\\\$0")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        // GitHub links an email address even if its characters are escaped.
        .replace("@", "<span>@</span>")
        .replace("\n", "<br>")
        .replace("\t", "&#9;");
  }

  /** A name, value or expression. One that a code span might not hold is escaped instead. */
  String code(String given) {
    String text = shown.apply(given);
    return FITS_CODE_SPAN.matcher(text).matches()
        ? "`" + text + "`"
        : escape(text.equals(text.strip()) && !text.isEmpty() ? text : '"' + text + '"');
  }

  String phrase(Phrase phrase) {
    return phrase.before()
        + (phrase.quoted() == null ? "" : code(phrase.quoted()))
        + phrase.after();
  }

  String codes(Collection<String> names) {
    return names.stream().map(this::code).collect(joining(", "));
  }

  void heading(int level, String markdown) {
    paragraph("#".repeat(level) + " " + markdown);
  }

  void paragraph(String markdown) {
    document.append(markdown).append("\n\n");
  }

  void list(Collection<String> items) {
    if (!items.isEmpty()) {
      paragraph(items.stream().map(item -> "- " + item).collect(joining("\n")));
    }
  }

  /** A table whose cells are Markdown, or the word "None" if it has no rows. */
  void table(List<String> headings, List<List<String>> rows) {
    if (rows.isEmpty()) {
      paragraph("None.");
      return;
    }
    paragraph(
        Stream.concat(
                Stream.of(headings, Collections.nCopies(headings.size(), "---")), rows.stream())
            .map(cells -> "| " + String.join(" | ", cells) + " |")
            .collect(joining("\n")));
  }

  /** A block whose fence is longer than any run of backticks in it. */
  void block(String language, String given) {
    String text = shown.apply(given);
    int longest =
        Pattern.compile("`+")
            .matcher(text)
            .results()
            .mapToInt(run -> run.group().length())
            .max()
            .orElse(0);
    String fence = "`".repeat(Math.max(3, longest + 1));
    paragraph(fence + language + "\n" + text.stripTrailing() + "\n" + fence);
  }

  /** A Mermaid diagram of steps that follow each other. */
  void flowchart(List<String> labels) {
    StringBuilder chart = new StringBuilder("flowchart TD\n");
    for (int i = 0; i < labels.size(); i++) {
      String label =
          NOT_IN_LABEL
              .matcher(shown.apply(labels.get(i)))
              .replaceAll(sign -> "#" + sign.group().codePointAt(0) + ";");
      chart
          .append(i == 0 ? "  " : "  s" + (i - 1) + " --> ")
          .append("s" + i + "[\"" + label + "\"]\n");
    }
    block("mermaid", chart.toString());
  }

  @Override
  public String toString() {
    return document.toString().stripTrailing();
  }
}
