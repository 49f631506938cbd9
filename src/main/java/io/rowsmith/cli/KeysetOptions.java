package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.document.TextFile;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.step.encryption.Keyset;
import io.rowsmith.workbench.config.Credential;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command finds a keyset. It is never an argument, which other users could see. */
final class KeysetOptions {
  @Option(
      names = "--keyset-file",
      paramLabel = "FILE",
      description = "The file that holds the keyset. By default it is read from ROWSMITH_KEYSET.")
  private @Nullable Path file;

  boolean namesFile() {
    return file != null;
  }

  Keyset read(Terminal terminal) {
    if (file != null) {
      // The name is left out of the message, in case it is the keyset itself.
      if (!Files.exists(file)) {
        throw new ConfigFault("--keyset-file: there is no such file");
      }
      return TextFile.parse(file, Keyset::parse);
    }
    String variable = Credential.KEYSET.variable();
    String json = terminal.environment().getOrDefault(variable, "");
    if (json.isBlank()) {
      throw new ConfigFault("give the keyset with --keyset-file, or in the variable " + variable);
    }
    try {
      return Keyset.parse(json);
    } catch (ConfigFault unusable) {
      throw new ConfigFault(variable + ": " + unusable.getMessage());
    }
  }
}
