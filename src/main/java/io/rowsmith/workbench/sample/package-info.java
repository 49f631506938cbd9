/** Reads records from JSON Lines, CSV or a topic, one at a time, and writes them back. */
@NullMarked
package io.rowsmith.workbench.sample;

import org.jspecify.annotations.NullMarked;
