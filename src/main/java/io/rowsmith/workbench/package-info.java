/** What the commands do, with results as data and no terminal. Start at {@link Workbench}. */
@NullMarked
package io.rowsmith.workbench;

import org.jspecify.annotations.NullMarked;
