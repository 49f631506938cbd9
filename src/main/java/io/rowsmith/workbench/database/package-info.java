/** Reads the first rows of a database's tables, as the events of a Debezium snapshot. */
@NullMarked
package io.rowsmith.workbench.database;

import org.jspecify.annotations.NullMarked;
