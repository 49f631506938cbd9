package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.compiled;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.text.regex.Regex;
import io.rowsmith.text.regex.Replacement;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.function.Supplier;

/** Functions of regular expressions. */
final class RegexFunctions {
  private static final Type TEXTS = Type.array(Type.STRING);
  private static final Parameter INPUT = of("text", TEXT);
  private static final Parameter PATTERN = compiled("pattern", Regex::compile);
  private static final Parameter GROUP = of("group", INTEGER).optional();

  static final List<Definition> ALL =
      List.of(
          function("regex_match", INPUT, PATTERN)
              .returns(Type.BOOLEAN)
              .describe(
                  "Whether the pattern is found anywhere in the text. Patterns have RE2's syntax, with flags such as (?i) inside them, and no backreferences or lookaround.")
              .example("regex_match('order 2041', '\\d{4}')", "true")
              .example("regex_match('NB-1x', '(?i)^nb-\\d+$')", "false")
              .code(
                  call ->
                      call.map(Type.BOOLEAN, (String text, Regex regex) -> regex.isFoundIn(text))),
          function("regex_extract", INPUT, PATTERN, GROUP)
              .returns(Type.STRING)
              .describe(
                  "A group of the first match, or null if there is none. The default is the first group if the pattern has one, and otherwise 0, the whole match.")
              .example("regex_extract('order 2041', '\\d+')", "2041")
              .example("regex_extract('user@example.com', '@(.+)')", "example.com")
              .example("regex_extract('2026-01', '(\\d+)-(\\d+)', 2)", "01")
              .code(
                  call ->
                      withCheckedGroup(call)
                          .mapOrNull(
                              Type.STRING,
                              (values, context) ->
                                  ((Regex) values[1]).extract((String) values[0], group(values)))),
          function("regex_extract_all", INPUT, PATTERN, GROUP)
              .returns(TEXTS)
              .describe("What regex_extract gives, for every match.")
              .example("regex_extract_all('a=1, b=22', '=(\\d+)')", "[\"1\",\"22\"]")
              .code(
                  call ->
                      withCheckedGroup(call)
                          .mapAll(
                              TEXTS,
                              (values, context) ->
                                  ((Regex) values[1])
                                      .extractAll((String) values[0], group(values)))),
          function("regex_replace", INPUT, PATTERN, of("replacement", TEXT))
              .returns(Type.STRING)
              .describe(
                  "Replaces every match. In the replacement, \\1 or $1 is one of the groups 0 to 9, ${name} or ${12} is any group, and \\\\ and \\$ are a plain backslash and dollar sign.")
              .example("regex_replace('(555) 010-99', '\\D', '')", "55501099")
              .example("regex_replace('2026-01', '(\\d+)-(\\d+)', '\\2/$1')", "01/2026")
              .code(RegexFunctions::replace),
          function("regex_split", INPUT, PATTERN)
              .returns(TEXTS)
              .describe("The parts between the matches, empty ones included.")
              .example("regex_split('a, b;c', '[,;] *')", "[\"a\",\"b\",\"c\"]")
              .code(call -> call.map(TEXTS, (String text, Regex regex) -> regex.split(text))),
          function("regex_count", INPUT, PATTERN)
              .returns(Type.INT32)
              .describe("The number of matches that do not overlap.")
              .example("regex_count('banana', 'an')", "2")
              .code(call -> call.map(Type.INT32, (String text, Regex regex) -> regex.count(text))));

  private RegexFunctions() {}

  /** A constant group that a constant pattern lacks is reported before any row arrives. */
  private static Call withCheckedGroup(Call call) {
    if (call.size() > 2
        && call.argument(1).constantValue() instanceof Regex regex
        && call.argument(2).constantValue() instanceof Long group) {
      whenBinding(() -> regex.checkGroup(group));
    }
    return call;
  }

  private static int group(Object[] values) {
    Regex regex = (Regex) values[1];
    return values.length > 2 ? regex.checkGroup((Long) values[2]) : regex.defaultGroup();
  }

  private static BoundExpression replace(Call call) {
    if (call.argument(1).constantValue() instanceof Regex regex
        && call.argument(2).constantValue() instanceof String template) {
      Replacement replacement = whenBinding(() -> new Replacement(template, regex));
      return call.map(Type.STRING, (String text) -> regex.replace(text, replacement));
    }
    return call.map(
        Type.STRING,
        (String text, Regex regex, String template) ->
            regex.replace(text, new Replacement(template, regex)));
  }

  private static <T> T whenBinding(Supplier<T> preparation) {
    try {
      return preparation.get();
    } catch (DataFault fault) {
      throw new BindFault(fault.getMessage());
    }
  }
}
