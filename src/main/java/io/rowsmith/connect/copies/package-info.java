/** The places besides its row and key where a column's value travels, and the rules for them. */
@NullMarked
package io.rowsmith.connect.copies;

import org.jspecify.annotations.NullMarked;
