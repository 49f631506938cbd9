/** A configured rule as plain data: where it was written, its columns and its common options. */
@NullMarked
package io.rowsmith.rule;

import org.jspecify.annotations.NullMarked;
