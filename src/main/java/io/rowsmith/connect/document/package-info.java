/** Records whose rows are JSON text or MongoDB's documents, opened for a plan and closed again. */
@NullMarked
package io.rowsmith.connect.document;

import org.jspecify.annotations.NullMarked;
