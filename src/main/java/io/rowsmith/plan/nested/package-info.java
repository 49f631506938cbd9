/** What runs on each record for the paths that lead into arrays, maps and JSON text. */
@NullMarked
package io.rowsmith.plan.nested;

import org.jspecify.annotations.NullMarked;
