package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;

/** What a command does once its arguments are read. */
interface Subcommand {
  /** Returns the exit status. Bad usage or configuration is a {@link ConfigFault}. */
  int run(Terminal terminal);
}
