/** Where a record holds the images of its row, and how they are read and written. */
@NullMarked
package io.rowsmith.connect.envelope;

import org.jspecify.annotations.NullMarked;
