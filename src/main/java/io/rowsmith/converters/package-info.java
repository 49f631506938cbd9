/** The converter that users name in a worker's or connector's configuration. */
@NullMarked
package io.rowsmith.converters;

import org.jspecify.annotations.NullMarked;
