/** Algorithms on text that functions and steps share. */
@NullMarked
package io.rowsmith.text;

import org.jspecify.annotations.NullMarked;
