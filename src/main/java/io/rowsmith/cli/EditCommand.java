package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.editor.EditorServer;
import io.rowsmith.workbench.edit.EditSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "edit",
    description = "Make and try rules on sample rows, in a local page.",
    footer = {
      "  rowsmith edit",
      "  rowsmith edit pipeline.yaml customers.csv orders.csv --key id",
      "  rowsmith edit connector.json records.jsonl --no-open --port 8080"
    })
final class EditCommand implements Subcommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "CONFIG",
      description =
          "A pipeline file, which need not exist yet, or a connector's file to import. By default, an example.")
  private @Nullable Path config;

  @Parameters(
      index = "1..*",
      paramLabel = "INPUT",
      description = "JSON or CSV files, folders of them, or - for standard input.")
  private List<Path> paths = new ArrayList<>();

  @Option(names = "--no-open", description = "Print the address without opening a browser.")
  private boolean printOnly;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port. By default, any free one.")
  private int port;

  @Mixin private WorkbenchOptions workbench = new WorkbenchOptions();
  @Mixin private InputOptions inputs = new InputOptions();

  @Override
  public int run(Terminal terminal) {
    try (EditSession session =
            new EditSession(
                workbench.open(terminal), config, inputs.optionalSample(paths, terminal));
        EditorServer server = new EditorServer(session, port)) {
      terminal.data(server.address());
      terminal.message(
          Terminal.Style.PLAIN,
          "Editing " + session.file().path() + " at the address above. Ctrl-C stops the editor.");
      if (!printOnly) {
        openBrowser(server.launchAddress(), terminal);
      }
      new CountDownLatch(1).await();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    return Main.SUCCESS;
  }

  private static void openBrowser(String address, Terminal terminal) {
    String system = System.getProperty("os.name");
    List<String> command =
        system.startsWith("Windows")
            ? List.of("rundll32", "url.dll,FileProtocolHandler", address)
            : List.of(system.startsWith("Mac") ? "open" : "xdg-open", address);
    try {
      new ProcessBuilder(command)
          .redirectErrorStream(true)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException none) {
      terminal.note("no browser could be started. Open the address yourself");
    }
  }
}
