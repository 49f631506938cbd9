package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.NUMBER;
import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.compiled;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.text.Amounts;
import io.rowsmith.text.NumberStyle;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Text functions that read and write numbers as people do. */
final class NumberTextFunctions {
  private static final int MAX_PLACES = 100;
  private static final Type MONEY = Type.decimal(2);
  private static final Parameter LOCALE = compiled("locale", NumberStyle::of);

  static final List<Definition> ALL =
      List.of(
          function("parse_currency", of("text", VALUE), LOCALE.orElse("en"))
              .returns(MONEY)
              .describe(
                  "The amount in text such as $1,250.00, rounded half up to two places. Parentheses or a minus make it negative, and blank text is null. Separators must fit the locale ('en'), so 1.250,00 is a data error without one.")
              .example("parse_currency('$1,250.00')", "1250.00")
              .example("parse_currency('(50.005)')", "-50.01")
              .example("parse_currency('1.250,5 €', 'de')", "1250.50")
              .code(NumberTextFunctions::parseCurrency),
          function(
                  "format_number",
                  of("number", NUMBER),
                  of("places", INTEGER).optional(),
                  LOCALE.optional())
              .returns(Type.STRING)
              .describe(
                  "The number with its thousands grouped as in the locale ('en'), rounded half up to 0 to 100 places if they are given.")
              .example("format_number(1234567.895, 2)", "1,234,567.90")
              .example("format_number(1250, 2, 'de')", "1.250,00")
              .example("format_number(-1250.5)", "-1,250.5")
              .mapAll((values, context) -> format(values)));

  private NumberTextFunctions() {}

  private static BoundExpression parseCurrency(Call call) {
    Type type = call.type(0);
    if (!type.isText() && !type.isNumber() && type.kind() != Kind.ANY) {
      throw new BindFault(refusal(type));
    }
    return call.mapOrNull(
        MONEY,
        (values, context) -> {
          BigDecimal amount = amount(values[0], (NumberStyle) values[1]);
          return amount == null ? null : amount.setScale(MONEY.scale(), RoundingMode.HALF_UP);
        });
  }

  /** Without a schema, one column may hold both "$5" and 5. */
  private static @Nullable BigDecimal amount(Object value, NumberStyle style) {
    if (value instanceof String text) {
      return Amounts.parse(text, style);
    }
    if (value instanceof Number number) {
      return Numbers.decimal(number);
    }
    throw new DataFault(refusal(Types.of(value)));
  }

  private static String refusal(Type type) {
    return "parse_currency needs text or a number, not " + type + ". Name another column";
  }

  private static String format(Object[] values) {
    BigDecimal number = Numbers.decimal((Number) values[0]);
    if (values.length > 1) {
      long places = (Long) values[1];
      if (places < 0 || places > MAX_PLACES) {
        throw new DataFault(
            "format_number takes 0 to " + MAX_PLACES + " places. Give a number in that range");
      }
      number = number.setScale((int) places, RoundingMode.HALF_UP);
    }
    return (values.length > 2 ? (NumberStyle) values[2] : NumberStyle.POINT).format(number);
  }
}
