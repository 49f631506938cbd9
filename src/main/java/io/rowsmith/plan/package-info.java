/** The operations that run on each record. Nothing here knows Connect. */
@NullMarked
package io.rowsmith.plan;

import org.jspecify.annotations.NullMarked;
