/**
 * Finds the columns that look personal, from their names and values. Start at {@link TableScan}.
 */
@NullMarked
package io.rowsmith.workbench.scan;

import org.jspecify.annotations.NullMarked;
