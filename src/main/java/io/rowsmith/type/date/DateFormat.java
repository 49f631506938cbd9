package io.rowsmith.type.date;

import static java.util.Objects.requireNonNull;

import io.rowsmith.type.Iso;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One format that dates are read in. It is immutable. */
public final class DateFormat {
  public static final DateFormat ISO = new DateFormat("iso", null, null, Type.TIMESTAMPTZ);

  private final String text;
  private final @Nullable EpochUnit unit;
  private final @Nullable LayoutScanner scanner;
  private final Type timestampType;

  private DateFormat(
      String text, @Nullable EpochUnit unit, @Nullable LayoutScanner scanner, Type timestampType) {
    this.text = text;
    this.unit = unit;
    this.scanner = scanner;
    this.timestampType = timestampType;
  }

  /**
   * Compiles Python's codes, a pattern, {@code iso} or an epoch unit, or throws a {@link
   * ConfigFault}.
   */
  public static DateFormat parse(String text) {
    if (isIso(text)) {
      return ISO;
    }
    EpochUnit unit = EpochUnit.ofFormat(text);
    if (unit != null) {
      return new DateFormat(
          text, unit, null, unit == EpochUnit.DAYS ? Type.LOCAL_MICROS : Type.TIMESTAMPTZ);
    }
    DateLayout layout = DateLayout.parse(text);
    return new DateFormat(
        text,
        null,
        new LayoutScanner(layout),
        layout.has(DateField.FieldGroup.ZONE) || layout.has(DateField.EPOCH_SECOND)
            ? Type.TIMESTAMPTZ
            : layout.hasNanoseconds() ? Type.LOCAL_NANOS : Type.LOCAL_MICROS);
  }

  static boolean isIso(String text) {
    return text.strip().equalsIgnoreCase(ISO.text);
  }

  /** The narrowest timestamp type that holds every value that these formats can read. */
  public static Type timestampType(List<DateFormat> formats) {
    return formats.stream()
        .map(format -> format.timestampType)
        .reduce(Type.LOCAL_MICROS, (a, b) -> requireNonNull(Types.common(a, b)));
  }

  /** Python's codes put a time of day on 1 January 1900. No other format invents a date. */
  boolean impliesDate() {
    return text.contains("%");
  }

  boolean readsNumbers() {
    return unit != null || scanner != null;
  }

  /** The date, time or timestamp that trimmed text spells, or null if it is not in this format. */
  @Nullable Object read(String trimmed) {
    if (scanner != null) {
      return scanner.scan(trimmed);
    }
    if (unit == null) {
      Object temporal = Iso.tryParse(trimmed);
      return temporal instanceof TimeOfDay time && !time.isOnClock() ? null : temporal;
    }
    BigDecimal count = Numbers.tryParse(trimmed);
    return count == null ? null : unit.read(count);
  }

  @Nullable Object read(Number number) {
    if (unit != null) {
      return unit.read(number);
    }
    if (scanner == null || !Numbers.isFinite(number)) {
      return null;
    }
    BigDecimal exact = Limits.checkDigits(Numbers.decimal(number));
    BigDecimal whole = exact.setScale(0, RoundingMode.DOWN);
    return scanner.scan(
        whole.compareTo(exact) == 0
            ? scanner.restoreZeros(whole.toPlainString())
            : exact.toPlainString());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DateFormat that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
