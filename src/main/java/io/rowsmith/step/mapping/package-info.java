/** Lookup tables, and the files that hold them. */
@NullMarked
package io.rowsmith.step.mapping;

import org.jspecify.annotations.NullMarked;
