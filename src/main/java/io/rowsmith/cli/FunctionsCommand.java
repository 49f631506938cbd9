package io.rowsmith.cli;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.function.builtin.Functions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "functions",
    description = "List the functions that expressions can call, or describe one.",
    footer = {
      "  rowsmith functions",
      "  rowsmith functions date_add",
      "  rowsmith functions regex"
    })
final class FunctionsCommand implements Subcommand {

  @Parameters(
      arity = "0..1",
      paramLabel = "NAME",
      description = "A function, or the first word of a category.")
  private @Nullable String name;

  @Override
  public int run(Terminal terminal) {
    String wanted = name;
    if (wanted == null) {
      Functions.CATEGORIES.forEach(category -> list(category, terminal));
      return Main.SUCCESS;
    }
    try {
      describe(Functions.named(wanted), terminal);
    } catch (ConfigFault unknown) {
      list(
          Functions.CATEGORIES.stream()
              .filter(
                  category ->
                      category.name().equalsIgnoreCase(wanted)
                          || category.name().split(" ", 2)[0].equalsIgnoreCase(wanted))
              .findFirst()
              .orElseThrow(() -> unknown),
          terminal);
    }
    return Main.SUCCESS;
  }

  private static void list(Functions.FunctionGroup category, Terminal terminal) {
    terminal.report(Style.BOLD, category.name());
    int width =
        category.functions().stream()
            .mapToInt(function -> function.signature().length())
            .max()
            .orElse(0);
    for (Definition function : category.functions()) {
      String signature = function.signature();
      terminal.report(
          "  "
              + signature
              + " ".repeat(width - signature.length() + 2)
              + function.description().split("(?<=\\.) (?=[A-Z`])", 2)[0]);
    }
    terminal.report("");
  }

  private static void describe(Definition function, Terminal terminal) {
    terminal.report(Style.BOLD, function.signature() + " -> " + function.returnsText());
    terminal.report("\n" + function.description() + "\n");
    for (Parameter parameter : function.parameters()) {
      terminal.report("  " + parameter.name() + ": " + parameter.accepts().description());
    }
    terminal.report(Style.BOLD, (function.parameters().isEmpty() ? "" : "\n") + "Examples");
    for (Definition.Example example : function.examples()) {
      terminal.report(
          "  " + example.expression() + "  ->  " + requireNonNullElse(example.result(), "null"));
    }
  }
}
