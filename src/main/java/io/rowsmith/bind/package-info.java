/** What a step may do to a table, and the planner that turns a table's steps into a plan. */
@NullMarked
package io.rowsmith.bind;

import org.jspecify.annotations.NullMarked;
