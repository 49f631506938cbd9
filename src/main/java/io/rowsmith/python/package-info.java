/**
 * Python scripts, run on GraalPy in a JVM of their own. The worker's side starts at {@link
 * io.rowsmith.python.Interpreter} and loads no class of GraalPy. The other side starts at {@code
 * Child}, and uses no class that a worker provides. A {@code Channel} joins them.
 */
@NullMarked
package io.rowsmith.python;

import org.jspecify.annotations.NullMarked;
