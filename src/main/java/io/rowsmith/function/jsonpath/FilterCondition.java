package io.rowsmith.function.jsonpath;

/** A filter's test of one value. */
interface FilterCondition {
  boolean holds(Object current, PathEvaluation run);
}
