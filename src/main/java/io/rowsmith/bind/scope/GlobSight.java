package io.rowsmith.bind.scope;

import java.util.Set;

/**
 * What a rule's globs see. A pipeline runs its drop and its hash before its flattening and, with
 * their globs, again after.
 *
 * @param onlyFlattened whether they see only the columns that flattening has made
 * @param leftForLater columns of JSON text whose keys the second run will meet under their paths
 */
public record GlobSight(boolean onlyFlattened, Set<String> leftForLater) {
  public static final GlobSight ALL = new GlobSight(false, Set.of());
}
