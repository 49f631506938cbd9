package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Renames columns, all at once. */
public record RenameColumnsStep(List<Rename> renames) implements Step {
  static final Option RENAMES =
      Option.of(
              "renames",
              Option.Form.PAIRS,
              "Pairs of `old:new`. They apply all at once, so `a:b,b:a` is a swap. A nested column stays inside its parent.")
          .mandatory();

  static final StepType TYPE =
      new StepType(
          "RenameColumns",
          "Renames columns, in the key as well.",
          List.of(RENAMES),
          options -> new RenameColumnsStep(options.read(RENAMES, RenameColumnsStep::read)));

  public record Rename(ColumnPath from, ColumnPath to) {}

  private static List<Rename> read(OptionValue value) {
    Map<ColumnPath, ColumnPath> renames = new LinkedHashMap<>();
    Map<List<String>, ColumnPath> sources = new HashMap<>();
    value.pairs(
        "old:new",
        (oldName, newName) -> {
          ColumnPath from = ColumnList.name(oldName);
          ColumnPath to = ColumnList.name(newName);
          ColumnPath earlier = renames.put(from, to);
          if (earlier != null && !earlier.equals(to)) {
            throw new ConfigFault(
                "'"
                    + from
                    + "' is renamed to both '"
                    + earlier
                    + "' and '"
                    + to
                    + "'. Copy a column with ComputeColumns");
          }
          ColumnPath rival = sources.put(List.of(from.parent().toString(), to.toString()), from);
          if (rival != null && !rival.equals(from)) {
            throw new ConfigFault(
                "'"
                    + rival
                    + "' and '"
                    + from
                    + "' would both be named '"
                    + to
                    + "'. If they are in different tables, give each its own rule with 'tables'");
          }
        });
    return renames.entrySet().stream()
        .map(pair -> new Rename(pair.getKey(), pair.getValue()))
        .toList();
  }

  @Override
  public String kind() {
    return "Rename";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(RuleTrait.ONLY_RENAMES, RuleTrait.TAKES_ANY_VALUE);
  }

  @Override
  public ColumnList reads() {
    return ColumnList.of(renames.stream().map(Rename::from).toList());
  }

  @Override
  public ColumnList writes() {
    return ColumnList.of(renames.stream().map(Rename::to).toList());
  }

  @Override
  public @Nullable Phrase onNull() {
    return null;
  }

  @Override
  public void bind(TableEditor binder) {
    Map<ColumnPath, ColumnPath> byOldName = new LinkedHashMap<>();
    renames.forEach(rename -> byOldName.put(rename.from(), rename.to()));
    binder.rename(byOldName);
  }
}
