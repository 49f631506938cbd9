package io.rowsmith.step;

import static java.util.stream.Collectors.joining;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import io.rowsmith.type.TypeNames;
import io.rowsmith.type.Types;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Changes the types of columns without changing any value. */
public record CastColumnsStep(Map<ColumnList, Type> casts, boolean narrowing) implements Step {
  static final Option<Map<ColumnList, Type>> CASTS =
      Option.of(
              "casts",
              Option.Form.PAIRS,
              "Pairs of `column:type`, such as `id:int64,premium:decimal(18,4)`. A column may be a glob or `type(...)`.")
          .mandatory()
          .readBy(CastColumnsStep::read);
  public static final Option<String> NARROWING =
      Option.choice(
          "narrowing",
          List.of("fail", "exact"),
          "By default only casts to a wider type are allowed. `exact` allows any pair, and a value that would change is a data error.");

  public static final StepType TYPE =
      new StepType(
          "CastColumns",
          "Changes the types of columns. A value that cannot be converted exactly is a data error.",
          List.of(CASTS, NARROWING),
          options -> new CastColumnsStep(options.get(CASTS), options.is(NARROWING, "exact")));

  private static Map<ColumnList, Type> read(OptionValue value) {
    Map<ColumnList, Type> casts = new LinkedHashMap<>();
    value.pairs(
        "column:type",
        (column, type) -> {
          ColumnList columns = ColumnList.parse(column);
          Type to = TypeNames.parse(type);
          Type earlier = casts.putIfAbsent(columns, to);
          if (earlier != null && !earlier.equals(to)) {
            throw new ConfigFault(twice(column, earlier, to));
          }
        });
    return casts;
  }

  private static String twice(String column, Type first, Type second) {
    return "'"
        + column
        + "' is cast to both "
        + first
        + " and "
        + second
        + ". Keep one, or use two steps";
  }

  @Override
  public String kind() {
    return "Cast";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(RuleTrait.MAKES_TYPED_VALUES);
  }

  @Override
  public ColumnList reads() {
    return new ColumnList(
        casts.keySet().stream().flatMap(columns -> columns.selectors().stream()).toList());
  }

  @Override
  public ColumnList writes() {
    return reads();
  }

  @Override
  public String subject() {
    return casts.entrySet().stream()
        .map(cast -> cast.getKey().text() + ":" + TypeNames.spell(cast.getValue()))
        .collect(joining(","));
  }

  @Override
  public String how(Effect effect) {
    Stream<Type> targets =
        casts.size() == 1
            ? casts.values().stream()
            : effect.sources().stream().flatMap(this::typesOf);
    Stream<String> types = targets.map(type -> "to " + TypeNames.spell(type)).distinct();
    return Stream.concat(types, Stream.ofNullable(narrowing ? "narrowing=exact" : null))
        .collect(joining("; "));
  }

  /** The types for a column's path, or for the text of a pattern. */
  private Stream<Type> typesOf(String column) {
    Type named = casts.get(ColumnList.of(List.of(ColumnPath.unquoted(column))));
    return named != null
        ? Stream.of(named)
        : casts.keySet().stream()
            .filter(columns -> columns.selectsWhole(column) || columns.text().equals(column))
            .map(casts::get);
  }

  @Override
  public void bind(TableEditor editor) {
    // Every selection is made first, so that type(...) means the types that came in.
    Map<SelectedColumn, Type> targets = new LinkedHashMap<>();
    Map<String, Type> byPath = new HashMap<>();
    for (Map.Entry<ColumnList, Type> cast : casts.entrySet()) {
      for (SelectedColumn selected : editor.select(cast.getKey())) {
        Type earlier =
            selected.dependsOnRow() ? null : byPath.put(selected.path(), cast.getValue());
        if (earlier == null) {
          targets.put(selected, cast.getValue());
        } else if (!earlier.equals(cast.getValue())) {
          throw new BindFault(twice(selected.path(), earlier, cast.getValue()));
        }
      }
    }
    targets.forEach(
        (selected, to) -> editor.convert(selected, from -> conversion(from, to, editor)));
  }

  private Conversion conversion(Type from, Type to, TableEditor editor) {
    if (!narrowing && editor.hasSchema() && from.kind() != Kind.ANY && !Types.widens(from, to)) {
      throw new BindFault(
          "a cast from "
              + from
              + " to "
              + to
              + " cannot hold every value. Choose a wider type, or set narrowing=exact to check each value");
    }
    boolean guardsKey = editor.isKey() && !editor.commonOptions().allowKeyChanges() && !to.isText();
    return Conversion.to(
            to,
            guardsKey
                ? (value, context) -> castKey(value, from, to)
                : (value, context) -> Casts.exact(value, from, to))
        .oneToOne(true);
  }

  /** "7" and "007" are two keys and one number, so a key's text must be the canonical one. */
  static Object castKey(Object value, Type from, Type to) {
    Object result = Casts.exact(value, from, to);
    if (value instanceof String && !Text.of(result).equals(value)) {
      throw new DataFault(
          "this key's text is not how "
              + to
              + " is written (as 007 is not 7), so another key could give the same value. Keep it text, or set key.changes=allow if that cannot happen");
    }
    return result;
  }
}
