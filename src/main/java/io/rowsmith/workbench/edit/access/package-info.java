/** What the editor reaches outside itself: the files that it reads and writes, and the secrets. */
@NullMarked
package io.rowsmith.workbench.edit.access;

import org.jspecify.annotations.NullMarked;
