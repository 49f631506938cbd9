/** Runs a chain of the real transform classes, and keeps account of what each rule does. */
@NullMarked
package io.rowsmith.workbench.run;

import org.jspecify.annotations.NullMarked;
