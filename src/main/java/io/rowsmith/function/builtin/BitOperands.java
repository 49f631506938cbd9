package io.rowsmith.function.builtin;

import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.type.Bits;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Type;
import java.util.List;

/** Makes numbers of the bits in a comparison, unless they are compared with plain bytes. */
final class BitOperands {
  private BitOperands() {}

  static Call asNumbers(Call call) {
    List<Type> types = call.arguments().stream().map(BoundExpression::type).toList();
    return types.contains(Type.BITS) && !types.contains(Type.BYTES)
        ? call.with(call.arguments().stream().map(BitOperands::asNumber).toList())
        : call;
  }

  /** A literal that is not digits is the canonical text of bits, which is Base64. */
  private static BoundExpression asNumber(BoundExpression expression) {
    boolean bits =
        expression.type().equals(Type.BITS)
            || (expression.constantValue() instanceof String text && !text.matches("-?\\d+"));
    return bits
        ? expression.convert(Type.NUMERIC, value -> Bits.number(Casts.exact(value, Type.BITS)))
        : expression;
  }
}
