package io.rowsmith.step;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Problems;
import io.rowsmith.expression.Assignment;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.expression.Syntax;
import io.rowsmith.function.Definition;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Adds or replaces columns with the values of expressions. Reports ask about it once for each
 * assignment, so what it says of itself is worked out when it is made.
 *
 * @param laterKey the columns that a later rule builds the key from
 */
public record ComputeColumnsStep(
    List<Assignment> assignments,
    List<ColumnPath> laterKey,
    Map<String, List<Assignment>> byTarget,
    Set<RuleTrait> traits,
    ColumnList reads,
    ColumnList writes)
    implements Step {
  public static final Option<List<Assignment>> EXPRESSIONS =
      Option.of(
              "expressions",
              Option.Form.ASSIGNMENTS,
              "Assignments such as `total = price * qty; source = 'legacy'`. Later ones read earlier ones, and an existing column is replaced.")
          .mandatory()
          .holding("expression")
          .readWith(
              (value, others) ->
                  read(value, expression -> expression.check(Type.ANY, others.environment())));

  public static final StepType TYPE =
      new StepType(
          "ComputeColumns",
          "Adds or replaces columns with SQL-like expressions.",
          List.of(EXPRESSIONS, Common.SECRET),
          options -> of(options.get(EXPRESSIONS), List.of()));

  private static ComputeColumnsStep of(List<Assignment> assignments, List<ColumnPath> laterKey) {
    Expressions expressions = new Expressions(assignments.stream().map(Assignment::value).toList());
    Set<RuleTrait> traits = expressions.traitsWith(RuleTrait.MAKES_TYPED_VALUES);
    if (!overwritesAnInput(assignments)) {
      traits.add(RuleTrait.MAY_ONLY_ADD);
    }
    return new ComputeColumnsStep(
        assignments,
        laterKey,
        assignments.stream().collect(groupingBy(one -> one.target().toString())),
        traits,
        expressions.columns(),
        ColumnList.of(assignments.stream().map(Assignment::target).toList()));
  }

  /** This step ahead of a rule that builds the key from these columns. */
  public ComputeColumnsStep aheadOfKey(List<ColumnPath> key) {
    return of(assignments, key);
  }

  /** Reads {@code a = b; c = d} or an object, and has each expression checked. */
  static List<Assignment> read(OptionValue value, Consumer<Expression> check) {
    List<Assignment> assignments = new ArrayList<>();
    value.forEachItem(
        Option.Form.ASSIGNMENTS,
        item -> {
          List<Assignment> parsed =
              item.right() == null
                  ? Assignment.parseAll(item.left())
                  : List.of(assignment(ColumnPath.parse(item.left()), item.right()));
          Problems.forEach(parsed, assignment -> check.accept(assignment.value()));
          assignments.addAll(parsed);
        });
    if (assignments.isEmpty()) {
      throw new ConfigFault("give at least one name = expression");
    }
    return assignments;
  }

  private static Assignment assignment(ColumnPath target, String expression) {
    if (expression.isBlank()) {
      throw new ConfigFault(
          "'"
              + target
              + "' has no expression. Give it one: \"null\", in quotes, for NULL, or \"''\" for empty text");
    }
    return new Assignment(target, Expression.parse(expression.replaceFirst(";\\s*+$", "")));
  }

  @Override
  public String kind() {
    return "Compute";
  }

  /** A column that is read before it is first assigned must come from the table. */
  private static boolean overwritesAnInput(List<Assignment> assignments) {
    Set<ColumnPath> read = new HashSet<>();
    Set<ColumnPath> assigned = new HashSet<>();
    for (Assignment assignment : assignments) {
      read.addAll(assignment.value().columns());
      if (assigned.add(assignment.target()) && read.contains(assignment.target())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public List<ColumnPath> givenNames() {
    return writes().named();
  }

  @Override
  public ColumnList hides() {
    return writes();
  }

  @Override
  public String subject() {
    return assignments.stream().map(one -> one.target().toString()).collect(joining(", "));
  }

  @Override
  public String how(Effect effect) {
    boolean named = effect.action() == Effect.Action.MAP && assignments.size() > 1;
    return behind(effect)
        .map(one -> (named ? one.target() + " = " : "") + one.value().text())
        .collect(joining("; "));
  }

  @Override
  public boolean hashes(Effect effect) {
    return behind(effect).anyMatch(one -> one.value().calls(Definition.Trait.HASHES));
  }

  @Override
  public boolean conceals(Effect effect) {
    Set<String> concealed = new HashSet<>();
    boolean last = false;
    for (Assignment one : behind(effect).toList()) {
      last = showsNoColumn(one.value().root(), concealed);
      if (last) {
        concealed.add(one.target().toString());
      } else {
        concealed.remove(one.target().toString());
      }
    }
    // A mapping's result is the column that it has moved, or else its target.
    String result = effect.moved().isEmpty() ? effect.target() : effect.moved();
    return hashes(effect) && (effect.expression() != null ? last : concealed.contains(result));
  }

  /** Whether every column in an expression is hashed there, or is concealed already. */
  private static boolean showsNoColumn(Syntax syntax, Set<String> concealed) {
    return syntax instanceof Syntax.Application call
        ? call.function().is(Definition.Trait.HASHES)
            || call.arguments().stream().allMatch(argument -> showsNoColumn(argument, concealed))
        : !(syntax instanceof Syntax.Reference column)
            || concealed.contains(column.path().toString());
  }

  /** All the assignments of a mapping's entry lead to its one target. */
  private Stream<Assignment> behind(Effect effect) {
    Stream<Assignment> all =
        effect.action() == Effect.Action.MAP
            ? assignments.stream()
            : byTarget.getOrDefault(effect.target(), List.of()).stream();
    return effect.expression() == null
        ? all
        : all.filter(one -> one.value().equals(effect.expression())).limit(1);
  }

  @Override
  public Phrase onNull() {
    return Phrase.of("Gives NULL, unless the expression handles it");
  }

  @Override
  public void bind(TableEditor editor) {
    for (Assignment assignment : assignments) {
      if (laterKey.contains(assignment.target())) {
        editor.defineForKey(assignment.target(), assignment.value());
      } else {
        editor.define(assignment.target(), assignment.value());
      }
    }
  }
}
