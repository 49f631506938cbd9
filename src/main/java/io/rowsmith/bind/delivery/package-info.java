/** The edits of whole records: their topic, their key, and the form of their deletes. */
@NullMarked
package io.rowsmith.bind.delivery;

import org.jspecify.annotations.NullMarked;
