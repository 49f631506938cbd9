/** The options of transforms: how they are declared, read and validated. */
@NullMarked
package io.rowsmith.option;

import org.jspecify.annotations.NullMarked;
