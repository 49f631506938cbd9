/** Writes a configuration out as a migration specification. */
@NullMarked
package io.rowsmith.workbench.explain;

import org.jspecify.annotations.NullMarked;
