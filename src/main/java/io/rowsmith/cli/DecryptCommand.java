package io.rowsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.error.DataFault;
import io.rowsmith.step.encryption.Cipher;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "decrypt",
    description = "Read back encrypted values.",
    footer = "  rowsmith decrypt --keyset-file keyset.json < ciphertexts.txt")
final class DecryptCommand implements Subcommand {
  @Parameters(
      paramLabel = "CIPHERTEXT",
      description = "In Base64. Without any, each line of standard input is one.")
  private List<String> ciphertexts = new ArrayList<>();

  @Option(
      names = "--associated-data",
      paramLabel = "TEXT",
      description = "The associated.data that the values were encrypted with.")
  private String associatedData = "";

  @Option(names = "--bytes", description = "The values are bytes. Print them in Base64.")
  private boolean bytes;

  @Mixin private KeysetOptions keyset = new KeysetOptions();

  @Override
  public int run(Terminal terminal) {
    Cipher cipher = new Cipher(keyset.read(terminal), associatedData.trim());
    Iterator<String> given =
        ciphertexts.isEmpty()
            ? new BufferedReader(new InputStreamReader(terminal.in(), UTF_8)).lines().iterator()
            : ciphertexts.iterator();
    int status = Main.SUCCESS;
    for (long number = 1; given.hasNext() && !terminal.hasLostReader(); number++) {
      String ciphertext = given.next().strip();
      // An empty line stands for a NULL or a failure, so that the others keep their places.
      String value = "";
      try {
        if (!ciphertext.isEmpty()) {
          value = Text.of(cipher.decrypt(ciphertext, bytes ? Type.BYTES : Type.STRING));
        }
      } catch (DataFault unreadable) {
        terminal.error("value " + number + ": " + unreadable.getMessage());
        status = Main.FAILED;
      }
      terminal.data(value);
    }
    return status;
  }
}
