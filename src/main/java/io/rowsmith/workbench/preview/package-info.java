/** Runs a sample of records, or one expression, and adds up what happened. */
@NullMarked
package io.rowsmith.workbench.preview;

import org.jspecify.annotations.NullMarked;
