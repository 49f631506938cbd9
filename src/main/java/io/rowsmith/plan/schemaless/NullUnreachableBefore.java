package io.rowsmith.plan.schemaless;

import io.rowsmith.bind.guard.HiddenPaths;
import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.rule.ColumnList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Without a schema, a path may lead into text or an array, where no rule can follow. That fails an
 * {@code after} image. A {@code before} image must neither fail nor show the raw value, so this
 * cell gives null for the top-level column.
 */
public record NullUnreachableBefore(
    Accessor whole, Accessor reached, List<Accessor> parents, boolean anyText) implements Accessor {
  public static boolean isBoundFor(RuleScope binding) {
    return !binding.isKey()
        && !binding.shape().format().hasSchema()
        && !binding.policy().ignoreMissing();
  }

  /**
   * Call it ahead of a rule that changes or drops these columns.
   *
   * @param anyText false if the rule may write beside text that is no JSON
   */
  public static void bind(RuleScope binding, ColumnList columns, boolean anyText) {
    if (!isBoundFor(binding)) {
      return;
    }
    for (ColumnList.Selector selector : columns.selectors()) {
      if (selector instanceof ColumnList.Named named && named.path().parts().size() > 1) {
        bind(binding, named.path(), anyText);
      }
    }
  }

  private static void bind(RuleScope binding, ColumnPath path, boolean anyText) {
    List<SelectedColumn> places = new ColumnResolver(binding).find(path);
    for (int end = 1; end < path.parts().size(); end++) {
      String top = path.join(0, end);
      Column column = binding.shape().get(top);
      List<Accessor> parents =
          SelectedColumn.parents(
              places.stream().filter(place -> place.shape.prefix().startsWith(top + ".")).toList());
      if (column != null && !parents.isEmpty()) {
        Column whole = column.closed();
        Accessor concealed =
            new NullUnreachableBefore(whole.cell(), binding.oneOf(places).cell(), parents, anyText);
        binding.shape().put(top, binding.inSlot(whole.from(concealed)));
      }
    }
  }

  @Override
  public @Nullable Object get(Frame frame) {
    if (frame.image == Frame.Image.BEFORE && Frame.isAbsent(reached.get(frame))) {
      for (Accessor parent : parents) {
        Object value = parent.get(frame);
        if ((anyText && value instanceof String) || HiddenPaths.isOpaque(value)) {
          return null;
        }
      }
    }
    return whole.get(frame);
  }
}
