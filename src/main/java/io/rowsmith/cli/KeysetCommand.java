package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.step.encryption.Keyset;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "keyset",
    description = "Print a new keyset for encryption, or a keyset with a new primary key.",
    footer = {
      "  rowsmith keyset create > keyset.json",
      "  rowsmith keyset rotate --keyset-file keyset.json > keyset-2.json"
    })
final class KeysetCommand implements Subcommand {
  private enum KeysetAction {
    CREATE,
    ROTATE
  }

  @Parameters(paramLabel = "ACTION", description = "create or rotate.")
  private KeysetAction action = KeysetAction.CREATE;

  @Option(
      names = {"--randomised", "--randomized"},
      description =
          "Create an AES-GCM keyset, which hides which values are equal but cannot be joined on or used in keys. The default is AES-SIV.")
  private boolean randomised;

  @Mixin private KeysetOptions given = new KeysetOptions();

  @Override
  public int run(Terminal terminal) {
    if (action == KeysetAction.CREATE) {
      if (given.namesFile()) {
        throw new ConfigFault("'create' reads no keyset. To keep the keys of one, use 'rotate'");
      }
      terminal.data(Keyset.create(!randomised).reveal());
      terminal.note("keep a copy of this keyset. Without it, nothing can be decrypted");
      return Main.SUCCESS;
    }
    if (randomised) {
      throw new ConfigFault("a rotation keeps the kind of the keyset. Leave --randomised out");
    }
    Keyset rotated = given.read(terminal).rotate();
    terminal.data(rotated.reveal());
    terminal.note("give this keyset to everything that decrypts, and only then to what encrypts");
    if (rotated.isDeterministic()) {
      terminal.warning(
          "every value now gets another ciphertext, so encrypted keys change, and new rows do not join to older ones. 'rowsmith diff' says what each table needs");
    }
    return Main.SUCCESS;
  }
}
