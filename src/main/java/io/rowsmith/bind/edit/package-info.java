/** The edits of columns and rows that a step can ask for, and what it describes them with. */
@NullMarked
package io.rowsmith.bind.edit;

import org.jspecify.annotations.NullMarked;
