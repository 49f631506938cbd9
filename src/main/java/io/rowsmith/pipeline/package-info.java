/** Pipeline files: their reader, and the stages that their rules run in. */
@NullMarked
package io.rowsmith.pipeline;

import org.jspecify.annotations.NullMarked;
