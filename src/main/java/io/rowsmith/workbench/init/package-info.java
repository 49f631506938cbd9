/**
 * Drafts a pipeline file from a sample, starting at {@link
 * io.rowsmith.workbench.init.StartingFile}.
 */
@NullMarked
package io.rowsmith.workbench.init;

import org.jspecify.annotations.NullMarked;
