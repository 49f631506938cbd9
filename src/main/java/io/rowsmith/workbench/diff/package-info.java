/**
 * Compares two configurations by what they send to a sink. Start at {@link
 * io.rowsmith.workbench.diff.ChangeReport}.
 */
@NullMarked
package io.rowsmith.workbench.diff;

import org.jspecify.annotations.NullMarked;
