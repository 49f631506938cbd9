/** What a plan needs for rows whose columns only each record can tell. */
@NullMarked
package io.rowsmith.plan.schemaless;

import org.jspecify.annotations.NullMarked;
