package io.rowsmith.step;

import static java.util.stream.Collectors.joining;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.DeclaredType;
import io.rowsmith.type.TypeNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives rows and keys a declared schema. */
public record SetSchemaStep(Map<String, DeclaredType> columns, boolean dropsUnlisted)
    implements Step {
  private static final Option<Map<String, DeclaredType>> SCHEMA =
      Option.of(
              "schema",
              Option.Form.PAIRS,
              "The columns in order, as pairs of `column:type`, such as `id:int64,tags:array<string>`.")
          .mandatory()
          .readBy(SetSchemaStep::read);
  private static final Option<String> UNLISTED =
      Option.choice(
          "unlisted.columns",
          List.of("fail", "drop"),
          "What happens to a column that `schema` does not list.");
  static final StepType TYPE =
      new StepType(
          "SetSchema",
          "Gives rows, envelopes and keys a declared schema, for sinks that need one.",
          List.of(SCHEMA, UNLISTED),
          options -> new SetSchemaStep(options.get(SCHEMA), options.is(UNLISTED, "drop")));

  private static Map<String, DeclaredType> read(OptionValue value) {
    Map<String, DeclaredType> columns = new LinkedHashMap<>();
    value.pairs(
        "column:type",
        (column, type) -> {
          ColumnPath path = ColumnList.name(column);
          if (path.parts().size() > 1) {
            throw new ConfigFault(
                "'"
                    + column
                    + "' is a path. Declare a nested column as in address:struct<city:string>, and put a name that has dots in backticks");
          }
          if (columns.put(path.parts().get(0), DeclaredType.parse(type)) != null) {
            throw new ConfigFault("'" + column + "' is given twice");
          }
        });
    return columns;
  }

  @Override
  public String kind() {
    return "Schema";
  }

  @Override
  public Set<RuleTrait> traits() {
    return dropsUnlisted
        ? Set.of(RuleTrait.DECLARES_SCHEMA, RuleTrait.DROPS_OTHERS)
        : Set.of(RuleTrait.DECLARES_SCHEMA);
  }

  @Override
  public ColumnList reads() {
    return ColumnList.of(columns.keySet().stream().map(ColumnPath::exactly).toList());
  }

  @Override
  public ColumnList writes() {
    return reads();
  }

  @Override
  public ColumnList hides() {
    return dropsUnlisted ? reads().others() : ColumnList.NONE;
  }

  @Override
  public String subject() {
    return columns.entrySet().stream()
        .map(column -> column.getKey() + ":" + TypeNames.spell(column.getValue().type()))
        .collect(joining(","));
  }

  @Override
  public String how(Effect effect) {
    DeclaredType declared = columns.get(effect.target());
    return declared == null ? "" : "as " + TypeNames.spell(declared.type());
  }

  @Override
  public void bind(TableEditor editor) {
    boolean guardsKey = editor.isKey() && !editor.commonOptions().allowKeyChanges();
    Map<String, Conversion> conversions = new LinkedHashMap<>();
    columns.forEach(
        (name, declared) -> {
          UnaryOperator<Object> reader =
              guardsKey && (declared.type().isInteger() || declared.type().isFloat())
                  ? value -> CastColumnsStep.castKey(value, declared.type(), declared.type())
                  : declared.reader();
          conversions.put(
              name, Conversion.to(declared.type(), (value, context) -> reader.apply(value)));
        });
    editor.declare(conversions, dropsUnlisted);
  }
}
