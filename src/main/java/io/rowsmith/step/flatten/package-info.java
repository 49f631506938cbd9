/** How a JSON object, Struct or Map is taken apart into columns. */
@NullMarked
package io.rowsmith.step.flatten;

import org.jspecify.annotations.NullMarked;
