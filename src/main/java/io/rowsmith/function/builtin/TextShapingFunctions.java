package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.Trait.HANDLES_NULLS;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Context;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Evaluator;
import io.rowsmith.function.Notice;
import io.rowsmith.function.Parameter;
import io.rowsmith.text.CodePoints;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Text functions that measure, join, cut and pad. */
final class TextShapingFunctions {
  private static final Parameter INPUT = of("text", TEXT);
  private static final Parameter LENGTH = of("length", INTEGER);
  private static final Parameter FILL = of("fill", TEXT).orElse(" ");

  static final List<Definition> ALL =
      List.of(
          function("length", TextOrBytes.PARAMETER)
              .returns(Type.INT32)
              .describe(
                  "The number of code points in text, or of bytes in bytes. It also answers to char_length and character_length.")
              .example("length('naïve')", "5")
              .code(
                  TextOrBytes.map(
                      Type.INT32,
                      text -> (long) CodePoints.length(text),
                      bytes -> (long) bytes.length)),
          function("octet_length", TextOrBytes.PARAMETER)
              .returns(Type.INT32)
              .describe("The number of bytes, in UTF-8 for text.")
              .example("octet_length('naïve')", "6")
              .code(
                  TextOrBytes.map(
                      Type.INT32, CodePoints::utf8Length, bytes -> (long) bytes.length)),
          function("concat", of("value", VALUE), of("more", VALUE).repeated())
              .returns(Type.STRING)
              .traits(HANDLES_NULLS)
              .describe(
                  "Joins the values, skipping nulls. They are written as PostgreSQL writes them, so true is `t`, but arrays as JSON. The operator || joins canonical text, and gives null for a null.")
              .example("concat('order-', 42, null)", "order-42")
              .code(call -> join(BoundExpression.constant(Type.STRING, ""), call.evaluators())),
          function(
                  "concat_ws",
                  of("separator", TEXT),
                  of("value", VALUE),
                  of("more", VALUE).repeated())
              .returns(Type.STRING)
              .traits(HANDLES_NULLS)
              .describe("As `concat`, with a separator between the values.")
              .example("concat_ws(', ', 'Oslo', null, 'NO')", "Oslo, NO")
              .example("concat_ws(null, 'a', 'b')", null)
              .code(
                  call ->
                      join(
                          call.argument(0), Arrays.copyOfRange(call.evaluators(), 1, call.size()))),
          function("substring", INPUT, of("start", INTEGER), LENGTH.optional())
              .returns(Type.STRING)
              .describe(
                  "The characters from a position, counted from 1, to the end or for a length. Positions before 1 use up length. It also answers to substr.")
              .example("substring('NB-2041', 4)", "2041")
              .example("substr('NB-2041', 1, 2)", "NB")
              .example("substring('NB-2041', 0, 2)", "N")
              .code(TextShapingFunctions::substring),
          function("left", INPUT, LENGTH)
              .returns(Type.STRING)
              .describe(
                  "The first characters. A negative length gives all but that many of the last.")
              .example("left('abcde', 2)", "ab")
              .example("left('abcde', -2)", "abc")
              .map(CodePoints::left),
          function("right", INPUT, LENGTH)
              .returns(Type.STRING)
              .describe(
                  "The last characters. A negative length gives all but that many of the first.")
              .example("right('abcde', 2)", "de")
              .example("right('abcde', -2)", "cde")
              .map(CodePoints::right),
          function("truncate", INPUT, LENGTH)
              .returns(Type.STRING)
              .describe(
                  "At most this many characters. Unlike left, it counts and logs how many values it cuts.")
              .example("truncate('Comprehensive', 4)", "Comp")
              .mapAll(TextShapingFunctions::truncate),
          function("lpad", INPUT, LENGTH, FILL)
              .returns(Type.STRING)
              .describe(
                  "Fills the start, with spaces by default, up to a length. Longer text is cut to that length.")
              .example("lpad('42', 5, '0')", "00042")
              .example("lpad('12345', 3)", "123")
              .map(pad(true)),
          function("rpad", INPUT, LENGTH, FILL)
              .returns(Type.STRING)
              .describe(
                  "Fills the end, with spaces by default, up to a length. Longer text is cut to that length.")
              .example("rpad('ab', 5, 'xy')", "abxyx")
              .map(pad(false)),
          function("reverse", INPUT)
              .returns(Type.STRING)
              .describe("The code points in reverse order.")
              .example("reverse('abc')", "cba")
              .map((String text) -> new StringBuilder(text).reverse().toString()),
          function("repeat", INPUT, of("times", INTEGER))
              .returns(Type.STRING)
              .describe("The text that many times, or empty text for 0 or less.")
              .example("repeat('ab', 3)", "ababab")
              .map(CodePoints::repeat));

  private TextShapingFunctions() {}

  private static BoundExpression substring(Call call) {
    return call.size() == 2
        ? call.map(Type.STRING, (String text, Long start) -> CodePoints.substring(text, start))
        : call.map(
            Type.STRING,
            (String text, Long start, Long length) -> CodePoints.substring(text, start, length));
  }

  private static Call.Ternary<String, Long, String> pad(boolean atStart) {
    return (text, length, fill) -> CodePoints.pad(text, length, fill, atStart);
  }

  private static String truncate(Object[] values, Context context) {
    return CodePoints.truncate(
        (String) values[0], (Long) values[1], () -> context.notice(Notice.TRUNCATED));
  }

  private static BoundExpression join(BoundExpression separator, Evaluator[] parts) {
    Evaluator between = separator.evaluator();
    return new BoundExpression(
        Type.STRING,
        separator.nullable(),
        context -> {
          if (!(between.evaluate(context) instanceof String glue)) {
            return null;
          }
          StringJoiner joined = new StringJoiner(glue);
          for (Evaluator part : parts) {
            Object value = part.evaluate(context);
            if (value != null) {
              Limits.checkSize(joined.add(PostgresText.of(value)).length());
            }
          }
          return joined.toString();
        });
  }
}
