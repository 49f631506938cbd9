/** Turns a chain into a pipeline file, and a pipeline file into connector options. */
@NullMarked
package io.rowsmith.workbench.convert;

import org.jspecify.annotations.NullMarked;
