/** Prints the workbench's results to standard output and standard error. */
@NullMarked
package io.rowsmith.cli.terminal;

import org.jspecify.annotations.NullMarked;
