package io.rowsmith.bind;

import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Exhibit;
import io.rowsmith.rule.RuleTrait;
import java.util.List;
import java.util.Set;

/**
 * A pipeline's drop, hash or encryption, which runs before its flattening and, with its globs,
 * again after.
 *
 * @param isAfter whether its globs see only the columns that flattening has made
 * @param leftForLater columns of JSON text whose keys the second run will meet under their paths
 */
public record AroundFlatten(Step step, boolean isAfter, Set<String> leftForLater) implements Step {
  @Override
  public void bind(TableEditor binder) {
    step.bind(binder);
  }

  @Override
  public String kind() {
    return step.kind();
  }

  @Override
  public Set<RuleTrait> traits() {
    return step.traits();
  }

  @Override
  public ColumnList reads() {
    return step.reads();
  }

  @Override
  public ColumnList writes() {
    return step.writes();
  }

  @Override
  public ColumnList hides() {
    return step.hides();
  }

  @Override
  public String how(Effect effect) {
    return step.how(effect);
  }

  @Override
  public boolean hashes(Effect effect) {
    return step.hashes(effect);
  }

  @Override
  public boolean conceals(Effect effect) {
    return step.conceals(effect);
  }

  @Override
  public List<Exhibit> exhibits() {
    return step.exhibits();
  }
}
