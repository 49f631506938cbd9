package io.rowsmith.function;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives literals their types. */
public final class Literals {
  private Literals() {}

  /** A number as written: an integer if it has no point and fits one, and otherwise a decimal. */
  public static BoundExpression number(BigDecimal number) {
    int bits = number.scale() == 0 ? number.toBigInteger().bitLength() : Long.SIZE;
    return bits < Long.SIZE
        ? BoundExpression.constant(
            bits < Integer.SIZE ? Type.INT32 : Type.INT64, number.longValue())
        : BoundExpression.constant(Type.decimal(number.scale()), number);
  }

  /**
   * Reads text literals as the type of the other expressions, as SQL does. Without a schema a date
   * is text too, so there any text beside a date is read as one.
   */
  public static List<BoundExpression> read(List<BoundExpression> expressions, boolean schemaless) {
    Type anchor = anchor(expressions, schemaless);
    List<BoundExpression> read = new ArrayList<>();
    for (BoundExpression expression : expressions) {
      if (!expression.type().isText()
          || !(expression.isConstant() || (schemaless && anchor.isTemporal()))) {
        read.add(expression);
      } else if (anchor.isTemporal()) {
        BoundExpression parsed =
            expression.convert(
                anchor.hasDate() ? Type.TIMESTAMPTZ : Type.TIMETZ,
                text -> Iso.parse((String) text));
        read.add(parsed.isConstant() ? temporal(parsed.constantValue(), anchor) : parsed);
      } else if (anchor.isNumber() && expression.constantValue() instanceof String text) {
        read.add(numberBeside(text, anchor));
      } else if (anchor.kind() == Kind.BOOLEAN || anchor.kind() == Kind.BYTES) {
        read.add(expression.convert(anchor, text -> Casts.exact(text, anchor)));
      } else {
        read.add(expression);
      }
    }
    return read;
  }

  private static BoundExpression temporal(@Nullable Object value, Type anchor) {
    try {
      return BoundExpression.constant(anchor, value == null ? null : Casts.implicit(value, anchor));
    } catch (DataFault finerThanTheColumn) {
      return ArgumentKind.temporalConstant(value);
    }
  }

  private static BoundExpression numberBeside(String text, Type anchor) {
    BigDecimal number = Numbers.tryParse(text);
    if (number != null) {
      return number(number);
    }
    try {
      return BoundExpression.constant(Type.FLOAT64, Casts.exact(text, Type.FLOAT64));
    } catch (DataFault notANumber) {
      throw new BindFault(
          "'"
              + text
              + "' is not a number, but it stands beside "
              + anchor
              + ". If that is a date or a decimal that lost its type, declare it in column.types");
    }
  }

  /** The type that the others adapt to: that of the first column, or else of a typed literal. */
  public static Type anchor(List<BoundExpression> expressions, boolean schemaless) {
    Type best = Type.NULL;
    int bestRank = 0;
    for (BoundExpression expression : expressions) {
      Type type = expression.type();
      int rank =
          type.kind() == Kind.NULL
              ? 0
              : schemaless && type.isTemporal()
                  ? 4
                  : !expression.isConstant() ? 3 : type.isText() ? 1 : 2;
      if (rank > bestRank) {
        best = type;
        bestRank = rank;
      }
    }
    return best;
  }
}
