/** The {@code rowsmith} command, which reads arguments, calls the workbench and prints. */
@NullMarked
package io.rowsmith.cli;

import org.jspecify.annotations.NullMarked;
