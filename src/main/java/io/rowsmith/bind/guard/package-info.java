/** Refuses the rules that would leak a value or miss it, though each of their columns exists. */
@NullMarked
package io.rowsmith.bind.guard;

import org.jspecify.annotations.NullMarked;
