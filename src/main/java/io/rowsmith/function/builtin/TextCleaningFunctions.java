package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.compiled;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.text.CodePoints;
import io.rowsmith.text.LetterCase;
import io.rowsmith.text.NameCase;
import io.rowsmith.text.Normalization;
import io.rowsmith.type.Type;
import io.rowsmith.type.WhiteSpace;
import java.text.Normalizer.Form;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/** Text functions that change case, spacing or characters. */
final class TextCleaningFunctions {
  private static final Parameter INPUT = of("text", TEXT);
  private static final Parameter CHARACTERS = compiled("characters", CodePoints::setOf).optional();

  static final List<Definition> ALL =
      List.of(
          function("upper", INPUT)
              .returns(Type.STRING)
              .describe(
                  "The text in upper case. Each character stays one character, whatever the locale.")
              .example("upper('fi')", "FI")
              .example("upper('Straße')", "STRAßE")
              .code(unary(LetterCase::upper)),
          function("lower", INPUT)
              .returns(Type.STRING)
              .describe(
                  "The text in lower case. Each character stays one character, whatever the locale.")
              .example("lower('ÉCOLE')", "école")
              .code(unary(LetterCase::lower)),
          function("snake_case", INPUT)
              .returns(Type.STRING)
              .describe(
                  "The words of a name in lower case, joined by underscores. A word starts after a separator or at a capital.")
              .example("snake_case('InvoiceLine')", "invoice_line")
              .example("snake_case('HTTPStatus 2')", "http_status_2")
              .code(unary(NameCase.SNAKE::apply)),
          function("title_case", INPUT)
              .returns(Type.STRING)
              .describe(
                  "Capitalises each word and lower-cases the rest. Only white space separates words.")
              .example("title_case('NEW business')", "New Business")
              .example("title_case('NORTH-WEST')", "North-west")
              .code(unary(LetterCase::title)),
          function("trim", INPUT, CHARACTERS)
              .returns(Type.STRING)
              .describe(
                  "Removes all Unicode white space, or any of the given characters, from both ends.")
              .example("trim('  a b ')", "a b")
              .example("trim('--a-b-', '-')", "a-b")
              .code(
                  call ->
                      call.size() == 1
                          ? unary(WhiteSpace::trim).bind(call)
                          : trim(
                              call,
                              (text, set) ->
                                  CodePoints.trimEnd(CodePoints.trimStart(text, set), set))),
          function("ltrim", INPUT, CHARACTERS)
              .returns(Type.STRING)
              .describe("Removes plain spaces, or any of the given characters, from the start.")
              .example("ltrim('  a')", "a")
              .example("ltrim('000420', '0')", "420")
              .code(call -> trim(call, CodePoints::trimStart)),
          function("rtrim", INPUT, CHARACTERS)
              .returns(Type.STRING)
              .describe("Removes plain spaces, or any of the given characters, from the end.")
              .example("rtrim('a  ')", "a")
              .example("rtrim('Ltd.,', ',.')", "Ltd")
              .code(call -> trim(call, CodePoints::trimEnd)),
          function("normalize_space", INPUT)
              .returns(Type.STRING)
              .describe("Trims the text, and turns each run of white space into one space.")
              .example("normalize_space(' 12   Main  St ')", "12 Main St")
              .code(unary(Normalization::space)),
          function("normalize", INPUT, compiled("form", Normalization::form).optional())
              .returns(Type.STRING)
              .describe(
                  "The text in a Unicode normal form: 'NFC' (the default), 'NFD', 'NFKC' or 'NFKD'.")
              .example("normalize('ﬁ²', 'NFKC')", "fi2")
              .example("length(normalize(normalize('é', 'NFD')))", "1")
              .code(
                  call ->
                      call.withDefault(1, Form.NFC)
                          .map(
                              Type.STRING,
                              (String text, Form form) -> Normalization.unicode(text, form))),
          function("strip_accents", INPUT)
              .returns(Type.STRING)
              .describe(
                  "Removes accents, and spells letters such as ß, æ and ø in plain Latin ones.")
              .example("strip_accents('Crème brûlée')", "Creme brulee")
              .example("strip_accents('Łódź Straße')", "Lodz Strasse")
              .code(unary(Normalization::stripAccents)),
          function("slugify", INPUT)
              .returns(Type.STRING)
              .describe(
                  "The words in lower case, without accents or apostrophes, joined by hyphens. Letters of every script are kept.")
              .example("slugify(' Café & Bar: Today''s Menu! ')", "cafe-bar-todays-menu")
              .code(unary(Normalization::slug)),
          function("translate", INPUT, of("from", TEXT), of("to", TEXT))
              .returns(Type.STRING)
              .describe(
                  "Replaces each character of from with the one at the same position in to, or removes it if to is shorter.")
              .example("translate('(555) 010', ' ()', '-')", "555-010")
              .code(TextCleaningFunctions::translate),
          function("mask", INPUT, of("visible", INTEGER).optional(), of("fill", TEXT).optional())
              .returns(Type.STRING)
              .describe(
                  "Replaces every character with fill ('*'), except the last visible ones (0). Text that is no longer than visible is hidden whole.")
              .example("mask('4111111111111111', 4)", "************1111")
              .example("mask('1234', 4, '#')", "####")
              .example("mask('abc')", "***")
              .code(
                  call ->
                      call.withDefault(1, 0L)
                          .withDefault(2, "*")
                          .map(
                              Type.STRING,
                              (String text, Long visible, String fill) ->
                                  CodePoints.mask(text, visible, fill))));

  private TextCleaningFunctions() {}

  private static Definition.Code unary(UnaryOperator<String> change) {
    return call -> call.map(Type.STRING, (String text) -> change.apply(text));
  }

  private static BoundExpression trim(Call call, Call.Binary<String, IntPredicate> code) {
    return call.withDefault(1, CodePoints.setOf(" ")).map(Type.STRING, code);
  }

  private static BoundExpression translate(Call call) {
    if (call.argument(1).constantValue() instanceof String from
        && call.argument(2).constantValue() instanceof String to) {
      IntUnaryOperator table = CodePoints.translation(from, to);
      return call.map(Type.STRING, (String text) -> CodePoints.map(text, table));
    }
    return call.map(
        Type.STRING,
        (String text, String from, String to) ->
            CodePoints.map(text, CodePoints.translation(from, to)));
  }
}
