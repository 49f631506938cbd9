/** A pipeline file as a tool edits it: what may stand in it, and where its rules are written. */
@NullMarked
package io.rowsmith.pipeline.editing;

import org.jspecify.annotations.NullMarked;
