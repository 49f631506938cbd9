package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.type.Json;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.preview.ExpressionResult;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "eval",
    description = "Evaluate an expression, and print its result as canonical text.",
    footer = {
      "  rowsmith eval \"date_add(cast('2026-01-31' as date), 1, 'month')\"",
      "  rowsmith eval 'price * quantity' --row '{\"price\": 1.50, \"quantity\": 3}' --show-type",
      "  rowsmith eval 'delta(seats)' --row '{\"seats\": 12}' --before '{\"seats\": 10}'"
    })
final class EvalCommand implements Subcommand {

  @Parameters(
      paramLabel = "EXPRESSION",
      description =
          "As in ComputeColumns or a filter. hmac_sha256 takes its key from ROWSMITH_SECRET.")
  private String expression = "";

  @Option(names = "--row", paramLabel = "JSON", description = "The row, as a JSON object.")
  private String row = "{}";

  @Option(
      names = "--before",
      paramLabel = "JSON",
      description = "The row before the change, which makes it an update.")
  private @Nullable String before;

  @Option(
      names = "--type",
      paramLabel = "COLUMN=TYPE",
      description = "What a plain number or text means, as in column.types.")
  private Map<String, String> types = new LinkedHashMap<>();

  @Option(names = "--show-type", description = "Print the result's type after it.")
  private boolean showType;

  @Override
  public int run(Terminal terminal) {
    ExpressionResult result =
        ExpressionResult.of(
            expression,
            object("--row", row),
            before == null ? null : object("--before", before),
            types,
            terminal.environment().getOrDefault(Credential.SECRET.variable(), "").trim());
    terminal.data(result.text() + (showType ? "\t" + result.type() : ""));
    return Main.SUCCESS;
  }

  private static Map<?, ?> object(String option, String text) {
    try {
      if (Document.json(text).isObject() && Json.parse(text) instanceof Map<?, ?> map) {
        return map;
      }
    } catch (Fault malformed) {
      throw new ConfigFault(option + ": " + malformed.getMessage());
    }
    throw new ConfigFault(option + " must be a JSON object, such as {\"name\": \"test\"}");
  }
}
