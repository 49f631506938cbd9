package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Environment;
import io.rowsmith.function.builtin.Operators;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.Option.Form;
import io.rowsmith.option.Options;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows that match.
 *
 * @param rows what a row must satisfy to exist downstream
 * @param changes what a change must satisfy to be passed on
 */
public record FilterRowsStep(
    @Nullable Expression rows, @Nullable Expression changes, boolean fullBeforeImages)
    implements Step {
  public static final Option<Expression> CONDITIONS =
      Option.of(
              "conditions",
              Form.JSON,
              "A JSON list of `{\"column\", \"op\", \"value\", \"or\"}`, with the operators `"
                  + String.join("`, `", Conditions.OPERATORS)
                  + "`. All conditions must be true, except that `\"or\": true` makes a condition an alternative to the one before it.")
          .holding("conditions")
          .readWith((list, others) -> Conditions.parse(list.tree(), others.environment()));
  public static final Option<Expression> WHERE =
      Option.condition(
              "where",
              "Instead of `conditions`: an expression over the row, such as `status = 'active' and amount > 100`.")
          .readWith((value, others) -> where(value.text(), others.environment()));
  private static final Option<Expression> EVENT_WHERE =
      Option.condition(
          "event.where",
          "An expression that may also read the event, such as `op() != 'u' or changed(status)`. Changes that fail it are simply dropped; tombstones and truncates never are.");
  private static final Option<Boolean> BEFORE_IMAGES =
      Common.fullBeforeImages(
          "Set `full` if the database logs whole rows for every table, as with `REPLICA IDENTITY FULL`. A NULL, a zero or a default in `before` is then taken as the real value, and a delete whose `before` does not match is then dropped rather than passed on with its key alone.");

  public static final StepType TYPE =
      new StepType(
          "FilterRows",
          "Keeps the rows that match, and turns updates into creates and deletes as rows enter and leave.",
          List.of(CONDITIONS, WHERE, EVENT_WHERE, BEFORE_IMAGES, Common.SECRET),
          FilterRowsStep::create);

  private static Step create(Options options) {
    Expression changes = options.find(EVENT_WHERE);
    boolean judgesRows = changes == null || options.has(CONDITIONS) || options.has(WHERE);
    Expression rows = judgesRows ? options.get(options.oneOf(CONDITIONS, WHERE)) : null;
    return new FilterRowsStep(rows, changes, options.get(BEFORE_IMAGES));
  }

  @Override
  public String kind() {
    return "Filter";
  }

  @Override
  public Set<RuleTrait> traits() {
    Set<RuleTrait> traits = Expressions.of(rows, changes).traitsWith(RuleTrait.FILTERS);
    if (rows != null) {
      traits.add(RuleTrait.FOLLOWS_ROWS);
    }
    return traits;
  }

  @Override
  public ColumnList reads() {
    return Expressions.of(rows, changes).columns();
  }

  @Override
  public String subject() {
    return "";
  }

  @Override
  public String condition() {
    return Expressions.of(rows, changes).joinedBy(Operators.AND);
  }

  @Override
  public List<Phrase> rowFacts() {
    return List.of(new Phrase("Only rows where ", condition(), " are kept"));
  }

  @Override
  public Phrase onNull() {
    return Phrase.of("A comparison with it is not true");
  }

  @Override
  public void bind(TableEditor editor) {
    if (changes != null) {
      editor.keepChanges(changes);
    }
    if (rows != null) {
      editor.keepRows(rows, fullBeforeImages);
    }
  }

  /** Parses a condition on rows, which must judge the same row the same way every time. */
  public static Expression where(String text, Environment environment) {
    Expression expression = Expression.parse(text);
    Definition function = expression.unrepeatableFunction();
    if (function != null) {
      String why =
          function.is(Definition.Trait.READS_EVENT) ? "reads the event" : "differs between calls";
      throw new ConfigFault(
          function.name()
              + "() "
              + why
              + ", so a row could not be judged the same way twice and a copy would drift. Use it in event.where, which simply drops changes");
    }
    return expression.check(Type.BOOLEAN, environment);
  }
}
