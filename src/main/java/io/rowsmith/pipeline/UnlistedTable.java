package io.rowsmith.pipeline;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.error.BindFault;
import io.rowsmith.rule.RuleTrait;
import java.util.List;
import java.util.Set;

/** Drops or fails the records of a table that no entry of the pipeline lists. */
record UnlistedTable(String table, boolean drops) implements Step {
  /** What may become of a table or a column that is not listed. The first is the default. */
  static final List<String> CHOICES = List.of("pass", "drop", "fail");

  @Override
  public String kind() {
    return "Pipeline";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(drops ? RuleTrait.DROPS_UNLISTED_TABLE : RuleTrait.REFUSES_UNLISTED_TABLE);
  }

  @Override
  public void bind(TableEditor editor) {
    if (!drops) {
      throw new BindFault(
          "no entry of 'tables' lists this table, and unlisted.tables is fail. Add the entry '"
              + table
              + "', which may be empty");
    }
    editor.dropTable();
  }
}
