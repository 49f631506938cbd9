/** Reads a connector's configuration or a pipeline file into the chain that it describes. */
@NullMarked
package io.rowsmith.workbench.config;

import org.jspecify.annotations.NullMarked;
