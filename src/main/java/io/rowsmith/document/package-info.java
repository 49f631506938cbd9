/** JSON, YAML and CSV files, read with the position of each value. */
@NullMarked
package io.rowsmith.document;

import org.jspecify.annotations.NullMarked;
