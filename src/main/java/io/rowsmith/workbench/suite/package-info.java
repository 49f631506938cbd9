/** Reads and runs users' test files. */
@NullMarked
package io.rowsmith.workbench.suite;

import org.jspecify.annotations.NullMarked;
