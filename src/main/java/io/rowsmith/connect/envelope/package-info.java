/** Where a record holds its rows and their copies, and how they are read and written. */
@NullMarked
package io.rowsmith.connect.envelope;

import org.jspecify.annotations.NullMarked;
