/** The editor's server: who may ask, and which part of the workbench answers. */
@NullMarked
package io.rowsmith.editor;

import org.jspecify.annotations.NullMarked;
