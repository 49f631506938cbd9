package io.rowsmith.dev.manual;

import static java.util.stream.Collectors.joining;

import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.function.builtin.Functions;
import io.rowsmith.function.builtin.Sample;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the function reference from the declarations, whose examples other tests run. */
final class FunctionReference {
  /** A code span, which stays as it is, or a character that Markdown would act on. */
  private static final Pattern MARKUP = Pattern.compile("`[^`]+`|[\\\\*<$\\[]|\\b_|_\\b");

  private FunctionReference() {}

  static String functions() {
    StringBuilder index = new StringBuilder("| Category | Functions |\n|---|---|\n");
    StringBuilder entries = new StringBuilder();
    for (Functions.FunctionGroup category : Functions.CATEGORIES) {
      index.append(
          category.functions().stream()
              .map(function -> "[" + function.name() + "](#" + function.name() + ")")
              .collect(joining(", ", "| " + category.name() + " | ", " |\n")));
      entries.append("\n## ").append(category.name()).append(" functions\n");
      category.functions().forEach(function -> entries.append(entry(function)));
    }
    return index.toString() + entries;
  }

  /** The facts of the event that the examples run on. */
  static String sample() {
    return "```sql\n"
        + Stream.of(
                "op()",
                "topic()",
                "id",
                "status",
                "previous(status)",
                "amount",
                "previous(amount)",
                "header('region')",
                "source('table')",
                "record_timestamp()")
            .map(expression -> example(expression, Sample.text(expression)))
            .collect(joining())
        + "```\n\nThe `secret` option is `"
        + Sample.ENVIRONMENT.secret()
        + "`.\n";
  }

  private static String entry(Definition function) {
    return "\n### "
        + function.name()
        + "\n\n`"
        + signature(function)
        + "` → "
        + plain(function.returnsText())
        + "\n\n"
        + plain(function.description())
        + (function.is(Definition.Trait.VOLATILE) || function.is(Definition.Trait.READS_EVENT)
            ? " [Not repeatable](#functions-that-are-not-repeatable)."
            : "")
        + "\n\n```sql\n"
        + function.examples().stream()
            .map(example -> example(example.expression(), example.result()))
            .collect(joining())
        + "```\n";
  }

  private static String signature(Definition function) {
    return function.parameters().stream()
        .map(FunctionReference::parameter)
        .collect(joining(", ", function.name() + "(", ")"));
  }

  private static String parameter(Parameter parameter) {
    String type =
        parameter
            .accepts()
            .description()
            .replaceAll("^an? | value$", "")
            .replaceAll(", | or ", "|");
    String typed = parameter.name() + ": " + (parameter.constant() ? "literal " : "") + type;
    return switch (parameter.occurs()) {
      case ONCE -> typed;
      case OPTIONAL -> "[" + typed + "]";
      case REPEATED -> "[" + typed + ", ...]";
    };
  }

  private static String example(String expression, String result) {
    return expression + "  -- " + Grid.show(result) + "\n";
  }

  private static String plain(String text) {
    return MARKUP
        .matcher(text)
        .replaceAll(
            found -> (found.group().length() == 1 ? Matcher.quoteReplacement("\\") : "") + "$0");
  }
}
