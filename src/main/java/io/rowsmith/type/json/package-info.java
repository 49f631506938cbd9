/** JSON text as maps and lists that are read lazily and edited in place. */
@NullMarked
package io.rowsmith.type.json;

import org.jspecify.annotations.NullMarked;
