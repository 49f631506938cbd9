/** What the editor shows of a pipeline's text on sample records, and how it changes that text. */
@NullMarked
package io.rowsmith.workbench.edit;

import org.jspecify.annotations.NullMarked;
