/** A table's columns and its plan while one rule is bound, and how names are found among them. */
@NullMarked
package io.rowsmith.bind.scope;

import org.jspecify.annotations.NullMarked;
