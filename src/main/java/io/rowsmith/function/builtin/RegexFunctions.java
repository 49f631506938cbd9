package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.compiled;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Context;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.text.regex.Regex;
import io.rowsmith.text.regex.Replacement;
import io.rowsmith.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
              .map((String text, Regex regex) -> regex.isFoundIn(text)),
          function("regex_extract", INPUT, PATTERN, GROUP)
              .returns(Type.STRING)
              .describe(
                  "A group of the first match, or null if there is none. The default is the first group if the pattern has one, and otherwise 0, the whole match.")
              .example("regex_extract('order 2041', '\\d+')", "2041")
              .example("regex_extract('user@example.com', '@(.+)')", "example.com")
              .example("regex_extract('2026-01', '(\\d+)-(\\d+)', 2)", "01")
              .code(
                  call -> call.prepared(Group::of).mapOrNull(Type.STRING, RegexFunctions::extract)),
          function("regex_extract_all", INPUT, PATTERN, GROUP)
              .returns(TEXTS)
              .describe("What regex_extract gives, for every match.")
              .example("regex_extract_all('a=1, b=22', '=(\\d+)')", "[\"1\",\"22\"]")
              .code(call -> call.prepared(Group::of).map(TEXTS, RegexFunctions::extractAll)),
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
              .map((String text, Regex regex) -> regex.split(text)),
          function("regex_count", INPUT, PATTERN)
              .returns(Type.INT32)
              .describe("The number of matches that do not overlap.")
              .example("regex_count('banana', 'an')", "2")
              .map((String text, Regex regex) -> regex.count(text)));

  /** A pattern and one of its groups. */
  private record Group(Regex regex, int number) {
    static Group of(Object[] arguments) {
      Regex regex = (Regex) arguments[0];
      return new Group(
          regex,
          arguments.length > 1 ? regex.checkGroup((Long) arguments[1]) : regex.defaultGroup());
    }
  }

  private RegexFunctions() {}

  private static @Nullable String extract(Object[] values, Context context) {
    Group group = (Group) values[1];
    return group.regex().extract((String) values[0], group.number());
  }

  private static List<?> extractAll(String text, Group group) {
    return group.regex().extractAll(text, group.number());
  }

  private static BoundExpression replace(Call call) {
    return call.prepared(arguments -> new Replacement((Regex) arguments[0], (String) arguments[1]))
        .map(Type.STRING, (String text, Replacement replacement) -> replacement.applyTo(text));
  }
}
