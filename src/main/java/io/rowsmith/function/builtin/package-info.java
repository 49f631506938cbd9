/** The built-in functions and operators, each with its description and examples. */
@NullMarked
package io.rowsmith.function.builtin;

import org.jspecify.annotations.NullMarked;
