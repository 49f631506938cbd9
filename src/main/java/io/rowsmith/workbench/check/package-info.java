/** Finds the settings that a worker accepts but that lose, change or leak data. */
@NullMarked
package io.rowsmith.workbench.check;

import org.jspecify.annotations.NullMarked;
