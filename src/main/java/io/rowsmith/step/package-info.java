/** The steps, one file for each, with its options. */
@NullMarked
package io.rowsmith.step;

import org.jspecify.annotations.NullMarked;
