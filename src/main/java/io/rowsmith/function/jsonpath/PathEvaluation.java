package io.rowsmith.function.jsonpath;

import io.rowsmith.error.DataFault;

/**
 * One run of a path over one document. It counts the work done, since a short path such as {@code
 * $..*..*..*} or {@code $[*,*][*,*]} can select each value a vast number of times.
 */
final class PathEvaluation {
  private static final long MAX_STEPS = 20_000_000;

  /** A match is held in memory, so it costs more than a visit. */
  private static final int MATCH_STEPS = 8;

  final Object root;
  private long steps;

  PathEvaluation(Object root) {
    this.root = root;
  }

  void spend(long count) {
    steps += count;
    if (steps > MAX_STEPS) {
      throw new DataFault(
          "the path takes more than 20 million steps on this document, which is the limit. Use fewer wildcards, descendant segments and filters");
    }
  }

  PathMatch match(Object parent, Object key, Object value) {
    spend(MATCH_STEPS);
    return new PathMatch(parent, key, value);
  }
}
