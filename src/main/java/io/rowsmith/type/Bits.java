package io.rowsmith.type;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Reads a value of {@link Type#BITS} as the unsigned number that it holds, low byte first. */
public final class Bits {
  private Bits() {}

  public static BigDecimal number(Object bits) {
    byte[] lowFirst = (byte[]) bits;
    byte[] highFirst = new byte[lowFirst.length];
    for (int i = 0; i < lowFirst.length; i++) {
      highFirst[lowFirst.length - 1 - i] = lowFirst[i];
    }
    return Limits.checkDigits(new BigDecimal(new BigInteger(1, highFirst)));
  }

  /** Whether a cast between these types takes the number rather than the bytes. */
  static boolean countsAsNumber(Type from, Type to) {
    return from.equals(Type.BITS) && (to.isNumber() || to.kind() == Kind.BOOLEAN);
  }
}
