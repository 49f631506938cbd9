/** What a transform reports through JMX and the log. */
@NullMarked
package io.rowsmith.connect.metrics;

import org.jspecify.annotations.NullMarked;
