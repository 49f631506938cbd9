package io.rowsmith.rule;

import io.rowsmith.expression.ColumnPath;
import org.jspecify.annotations.Nullable;

/**
 * One column of a row that is built anew. The rule changes the source or, if there is none, writes
 * the target.
 */
public record MappedColumn(@Nullable ColumnPath source, String target, Rule rule) {}
