/** Connect's schemas, and how values are stored under them. */
@NullMarked
package io.rowsmith.connect.schema;

import org.jspecify.annotations.NullMarked;
