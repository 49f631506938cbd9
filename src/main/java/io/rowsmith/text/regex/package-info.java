/** Regular expressions whose size and running time are bounded. */
@NullMarked
package io.rowsmith.text.regex;

import org.jspecify.annotations.NullMarked;
