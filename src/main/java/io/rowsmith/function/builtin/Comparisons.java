package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.TYPED;
import static io.rowsmith.function.Definition.function;

import io.rowsmith.error.BindFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Definition.Trait;
import io.rowsmith.function.Evaluator;
import io.rowsmith.function.Literals;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Order;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** The operators that compare values, in SQL's three-valued logic. */
public final class Comparisons {
  private static final Parameter LEFT = Parameter.of("left", TYPED);
  private static final Parameter RIGHT = Parameter.of("right", TYPED);

  /** By symbol. */
  public static final Map<String, Definition> BINARY =
      Map.of(
          "=", equality("=", true),
          "!=", equality("!=", false),
          "<>", equality("<>", false),
          "<", ordering("<", true, false, false),
          "<=", ordering("<=", true, true, false),
          ">", ordering(">", false, false, true),
          ">=", ordering(">=", false, true, true));

  public static final Definition IS_DISTINCT =
      function("is distinct from", LEFT, RIGHT)
          .returns(Type.BOOLEAN)
          .traits(Trait.HANDLES_NULLS)
          .code(Comparisons::distinct);

  public static final Definition IN =
      function("in", LEFT, RIGHT.repeated())
          .returns(Type.BOOLEAN)
          .traits(Trait.HANDLES_NULLS)
          .code(Comparisons::in);

  public static final Definition BETWEEN =
      function("between", LEFT, RIGHT, RIGHT)
          .returns(Type.BOOLEAN)
          .traits(Trait.HANDLES_NULLS)
          .code(Comparisons::between);

  /** The position, from 0, of the first later argument that equals the first; null if none does. */
  public static final Definition POSITION =
      function("case", LEFT, RIGHT.repeated())
          .returns(Type.INT32)
          .traits(Trait.HANDLES_NULLS)
          .code(Comparisons::position);

  private Comparisons() {}

  private static Definition equality(String symbol, boolean wanted) {
    return ordering(symbol, !wanted, wanted, !wanted);
  }

  private static Definition ordering(String symbol, boolean less, boolean equal, boolean greater) {
    return function(symbol, LEFT, RIGHT)
        .returns(Type.BOOLEAN)
        .code(call -> compare(align(call, less != greater), less, equal, greater));
  }

  /** The flags are the results for a left side below, equal to and above the right. */
  private static BoundExpression compare(Call call, boolean less, boolean equal, boolean greater) {
    Evaluator left = call.argument(0).evaluator();
    Evaluator right = call.argument(1).evaluator();
    Object constant = call.argument(1).constantValue();
    boolean byEquals = less == greater && constant instanceof String;
    Evaluator evaluator =
        context -> {
          Object a = left.evaluate(context);
          Object b = a == null || constant != null ? constant : right.evaluate(context);
          if (a == null || b == null) {
            return null;
          }
          int order = byEquals ? (((String) b).equals(a) ? 0 : 1) : Order.compare(a, b);
          return order < 0 ? less : order == 0 ? equal : greater;
        };
    return new BoundExpression(Type.BOOLEAN, call.anyNullable(), evaluator);
  }

  private static BoundExpression distinct(Call given) {
    Evaluator[] evaluators = align(given, false).evaluators();
    return new BoundExpression(
        Type.BOOLEAN,
        false,
        context ->
            Order.compareNullsLast(evaluators[0].evaluate(context), evaluators[1].evaluate(context))
                != 0);
  }

  private static BoundExpression in(Call given) {
    Call call = align(given, false);
    List<BoundExpression> candidates = call.arguments().subList(1, call.size());
    Evaluator subject = call.argument(0).evaluator();
    if (candidates.stream().allMatch(BoundExpression::isConstant)) {
      Set<Object> sorted = new TreeSet<>(Order::compare);
      candidates.stream()
          .map(BoundExpression::constantValue)
          .filter(Objects::nonNull)
          .forEach(sorted::add);
      Set<Object> values = call.type(0).isText() ? new HashSet<>(sorted) : sorted;
      Boolean otherwise =
          candidates.stream().anyMatch(BoundExpression::nullable) ? null : Boolean.FALSE;
      return new BoundExpression(
          Type.BOOLEAN,
          call.anyNullable(),
          context -> {
            Object value = subject.evaluate(context);
            return value == null ? null : values.contains(value) ? Boolean.TRUE : otherwise;
          });
    }
    return new BoundExpression(
        Type.BOOLEAN,
        call.anyNullable(),
        context -> {
          Object value = subject.evaluate(context);
          Boolean result = false;
          for (BoundExpression candidate : candidates) {
            Object other = candidate.evaluator().evaluate(context);
            if (value == null || other == null) {
              result = null;
            } else if (Order.compare(value, other) == 0) {
              return true;
            }
          }
          return result;
        });
  }

  private static BoundExpression between(Call given) {
    Evaluator[] evaluators = align(given, true).evaluators();
    return new BoundExpression(
        Type.BOOLEAN,
        given.anyNullable(),
        context -> {
          Object value = evaluators[0].evaluate(context);
          if (value == null) {
            return null;
          }
          Object low = evaluators[1].evaluate(context);
          Object high = evaluators[2].evaluate(context);
          if ((low != null && Order.compare(value, low) < 0)
              || (high != null && Order.compare(value, high) > 0)) {
            return false;
          }
          return (low == null || high == null) ? null : Boolean.TRUE;
        });
  }

  private static BoundExpression position(Call given) {
    Evaluator[] evaluators = align(given, false).evaluators();
    return new BoundExpression(
        Type.INT32,
        true,
        context -> {
          Object value = evaluators[0].evaluate(context);
          for (int i = 1; value != null && i < evaluators.length; i++) {
            if (Order.compareNullsLast(value, evaluators[i].evaluate(context)) == 0) {
              return i - 1L;
            }
          }
          return null;
        });
  }

  /**
   * The call with literals converted to what they are compared with; a {@link BindFault} if unlike.
   */
  static Call align(Call written, boolean ordering) {
    Call call = BitOperands.asNumbers(written);
    Type anchor = Literals.anchor(call.arguments(), call.schemaless());
    List<BoundExpression> aligned = new ArrayList<>();
    for (BoundExpression given : Literals.read(call.arguments(), call.schemaless())) {
      BoundExpression expression = given;
      Object constant = expression.constantValue();
      if (expression.isUntyped() && anchor.isText() && !ordering) {
        expression = expression.convert(anchor, Text::of);
      } else if (constant != null && anchor.kind() == Kind.BOOLEAN && expression.isUntyped()) {
        expression = expression.convert(anchor, value -> Casts.exact(value, anchor));
      } else if (constant instanceof Number number) {
        expression = nearest(number, anchor, expression);
      }
      if (!Order.comparable(anchor, expression.type())) {
        throw new BindFault(
            "cannot compare "
                + anchor
                + " with "
                + expression.type()
                + ". Put text in quotes, cast one side, or declare its type in column.types");
      }
      aligned.add(expression);
    }
    return call.with(aligned);
  }

  /** A number in the form of the column beside it, so that 1.1 finds the float32 written as 1.1. */
  private static BoundExpression nearest(Number number, Type anchor, BoundExpression expression) {
    if (anchor.isFloat()) {
      Number same = Numbers.exactFloat(number, anchor.kind() == Kind.FLOAT32);
      return same == null ? expression : BoundExpression.constant(anchor, same);
    }
    if (anchor.kind() == Kind.DECIMAL && !Numbers.isFloat(number)) {
      BigDecimal decimal = Numbers.decimal(number);
      return BoundExpression.constant(
          Type.NUMERIC, decimal.setScale(Math.max(decimal.scale(), anchor.scale())));
    }
    return expression;
  }
}
