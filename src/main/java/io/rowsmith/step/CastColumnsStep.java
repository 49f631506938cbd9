package io.rowsmith.step;

import static java.util.stream.Collectors.joining;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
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
public record CastColumnsStep(List<Cast> casts, boolean narrowing) implements Step {
  static final Option<List<Cast>> CASTS =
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

  public record Cast(ColumnList columns, Type type) {}

  private static List<Cast> read(OptionValue value) {
    Map<ColumnList, Cast> casts = new LinkedHashMap<>();
    value.pairs(
        "column:type",
        (column, type) -> {
          Cast cast = new Cast(ColumnList.parse(column), TypeNames.parse(type));
          Cast earlier = casts.putIfAbsent(cast.columns(), cast);
          if (earlier != null && !earlier.equals(cast)) {
            throw new ConfigFault(twice(column, earlier.type(), cast.type()));
          }
        });
    return List.copyOf(casts.values());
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
        casts.stream().flatMap(cast -> cast.columns().selectors().stream()).toList());
  }

  @Override
  public ColumnList writes() {
    return reads();
  }

  @Override
  public String subject() {
    return casts.stream()
        .map(cast -> cast.columns().text() + ":" + TypeNames.spell(cast.type()))
        .collect(joining(","));
  }

  @Override
  public String how(Effect effect) {
    Stream<String> types =
        casts.stream()
            .filter(
                cast ->
                    casts.size() == 1
                        || effect.sources().contains(cast.columns().text())
                        || effect.sources().stream().anyMatch(cast.columns()::selectsWhole))
            .map(cast -> "to " + TypeNames.spell(cast.type()))
            .distinct();
    return Stream.concat(types, Stream.ofNullable(narrowing ? "narrowing=exact" : null))
        .collect(joining("; "));
  }

  @Override
  public void bind(TableEditor binder) {
    // Every selection is made first, so that type(...) means the types that came in.
    Map<SelectedColumn, Type> targets = new LinkedHashMap<>();
    Map<String, Type> byPath = new HashMap<>();
    for (Cast cast : casts) {
      for (SelectedColumn place : binder.select(cast.columns())) {
        Type earlier = place.dependsOnRow() ? null : byPath.put(place.path(), cast.type());
        if (earlier == null) {
          targets.put(place, cast.type());
        } else if (!earlier.equals(cast.type())) {
          throw new BindFault(twice(place.path(), earlier, cast.type()));
        }
      }
    }
    targets.forEach((place, to) -> binder.convert(place, from -> conversion(from, to, binder)));
  }

  private Conversion conversion(Type from, Type to, TableEditor binder) {
    if (!narrowing && binder.hasSchema() && from.kind() != Kind.ANY && !Types.widens(from, to)) {
      throw new BindFault(
          "a cast from "
              + from
              + " to "
              + to
              + " cannot hold every value. Choose a wider type, or set narrowing=exact to check each value");
    }
    boolean guardsKey = binder.isKey() && !binder.policy().allowKeyChanges() && !to.isText();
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
