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
import java.util.List;
import java.util.function.IntPredicate;

/** Text functions that change case, spacing or characters. */
final class TextCleaningFunctions {
  private static final Parameter INPUT = of("text", TEXT);
  private static final Parameter CHARACTERS = compiled("characters", CodePoints::setOf);

  static final List<Definition> ALL =
      List.of(
          function("upper", INPUT)
              .returns(Type.STRING)
              .describe(
                  "The text in upper case. Each character stays one character, whatever the locale.")
              .example("upper('fi')", "FI")
              .example("upper('Straße')", "STRAßE")
              .map(LetterCase::upper),
          function("lower", INPUT)
              .returns(Type.STRING)
              .describe(
                  "The text in lower case. Each character stays one character, whatever the locale.")
              .example("lower('ÉCOLE')", "école")
              .map(LetterCase::lower),
          function("snake_case", INPUT)
              .returns(Type.STRING)
              .describe(
                  "The words of a name in lower case, joined by underscores. A word starts after a separator or at a capital.")
              .example("snake_case('InvoiceLine')", "invoice_line")
              .example("snake_case('HTTPStatus 2')", "http_status_2")
              .map(NameCase.SNAKE::apply),
          function("title_case", INPUT)
              .returns(Type.STRING)
              .describe(
                  "Capitalises each word and lower-cases the rest. Only white space separates words.")
              .example("title_case('NEW business')", "New Business")
              .example("title_case('NORTH-WEST')", "North-west")
              .map(LetterCase::title),
          function("trim", INPUT, CHARACTERS.optional())
              .returns(Type.STRING)
              .describe(
                  "Removes all Unicode white space, or any of the given characters, from both ends.")
              .example("trim('  a b ')", "a b")
              .example("trim('--a-b-', '-')", "a-b")
              .code(TextCleaningFunctions::trim),
          function("ltrim", INPUT, CHARACTERS.orElse(" "))
              .returns(Type.STRING)
              .describe("Removes plain spaces, or any of the given characters, from the start.")
              .example("ltrim('  a')", "a")
              .example("ltrim('000420', '0')", "420")
              .map(CodePoints::trimStart),
          function("rtrim", INPUT, CHARACTERS.orElse(" "))
              .returns(Type.STRING)
              .describe("Removes plain spaces, or any of the given characters, from the end.")
              .example("rtrim('a  ')", "a")
              .example("rtrim('Ltd.,', ',.')", "Ltd")
              .map(CodePoints::trimEnd),
          function("normalize_space", INPUT)
              .returns(Type.STRING)
              .describe("Trims the text, and turns each run of white space into one space.")
              .example("normalize_space(' 12   Main  St ')", "12 Main St")
              .map(Normalization::space),
          function("normalize", INPUT, compiled("form", Normalization::form).orElse("NFC"))
              .returns(Type.STRING)
              .describe(
                  "The text in a Unicode normal form: 'NFC' (the default), 'NFD', 'NFKC' or 'NFKD'.")
              .example("normalize('ﬁ²', 'NFKC')", "fi2")
              .example("length(normalize(normalize('é', 'NFD')))", "1")
              .map(Normalization::unicode),
          function("strip_accents", INPUT)
              .returns(Type.STRING)
              .describe(
                  "Removes accents, and spells letters such as ß, æ and ø in plain Latin ones.")
              .example("strip_accents('Crème brûlée')", "Creme brulee")
              .example("strip_accents('Łódź Straße')", "Lodz Strasse")
              .map(Normalization::stripAccents),
          function("slugify", INPUT)
              .returns(Type.STRING)
              .describe(
                  "The words in lower case, without accents or apostrophes, joined by hyphens. Letters of every script are kept.")
              .example("slugify(' Café & Bar: Today''s Menu! ')", "cafe-bar-todays-menu")
              .map(Normalization::slug),
          function("translate", INPUT, of("from", TEXT), of("to", TEXT))
              .returns(Type.STRING)
              .describe(
                  "Replaces each character of from with the one at the same position in to, or removes it if to is shorter.")
              .example("translate('(555) 010', ' ()', '-')", "555-010")
              .code(TextCleaningFunctions::translate),
          function("mask", INPUT, of("visible", INTEGER).orElse(0L), of("fill", TEXT).orElse("*"))
              .returns(Type.STRING)
              .describe(
                  "Replaces every character with fill ('*'), except the last visible ones (0). Text that is no longer than visible is hidden whole.")
              .example("mask('4111111111111111', 4)", "************1111")
              .example("mask('1234', 4, '#')", "####")
              .example("mask('abc')", "***")
              .map(CodePoints::mask));

  private TextCleaningFunctions() {}

  private static BoundExpression trim(Call call) {
    return call.size() == 1
        ? call.map(Type.STRING, WhiteSpace::trim)
        : call.map(
            Type.STRING,
            (String text, IntPredicate set) ->
                CodePoints.trimEnd(CodePoints.trimStart(text, set), set));
  }

  private static BoundExpression translate(Call call) {
    return call.prepared(table -> CodePoints.translation((String) table[0], (String) table[1]))
        .map(Type.STRING, CodePoints::map);
  }
}
