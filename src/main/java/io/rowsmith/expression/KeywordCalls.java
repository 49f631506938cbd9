package io.rowsmith.expression;

import io.rowsmith.expression.Syntax.Literal;
import io.rowsmith.expression.Syntax.Reference;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Definition;
import io.rowsmith.function.builtin.Functions;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads a call's arguments, which SQL lets a few functions write with words instead of commas. */
record KeywordCalls(Lexer tokens, Parser parser) {
  private static final Map<String, String> TRIMS =
      Map.of("both", "trim", "leading", "ltrim", "trailing", "rtrim");
  private static final Set<String> NORMAL_FORMS = Set.of("nfc", "nfd", "nfkc", "nfkd");

  /** The same call as it would be written with commas. */
  record Plain(Definition function, List<Syntax> arguments) {}

  /** Reads from after the opening parenthesis through the closing one. */
  Plain read(Definition function) {
    if (tokens.accept(")")) {
      return new Plain(function, List.of());
    }
    Syntax first = parser.expression();
    if (function.name().equals("trim")
        && (tokens.peek().is("from")
            || (TRIMS.containsKey(word(first))
                && !tokens.peek().is(",")
                && !tokens.peek().is(")")))) {
      return trim(first);
    }
    List<Syntax> arguments = new ArrayList<>(List.of(first));
    if (function.name().equals("substring")
        && (tokens.peek().is("from") || tokens.peek().is("for"))) {
      arguments.add(tokens.accept("from") ? parser.expression() : literal(Type.INT32, 1L, first));
      if (tokens.accept("for")) {
        arguments.add(parser.expression());
      }
      tokens.expect(")");
    } else if (tokens.accept(",")) {
      arguments.addAll(parser.list(")"));
    } else if (!tokens.accept(")")) {
      throw tokens.expected("',' or ')'");
    }
    return arguments.size() == 2
        ? pair(function, first, arguments.get(1))
        : new Plain(function, arguments);
  }

  private Plain trim(Syntax first) {
    String side = TRIMS.get(word(first));
    List<Syntax> arguments = new ArrayList<>();
    if (side == null || !tokens.peek().is("from")) {
      arguments.add(side == null ? first : parser.expression());
    }
    tokens.expect("from");
    arguments.add(0, parser.expression());
    tokens.expect(")");
    return new Plain(Functions.named(side == null ? "trim" : side), arguments);
  }

  private static Plain pair(Definition function, Syntax first, Syntax second) {
    if (function.name().equals("normalize") && NORMAL_FORMS.contains(word(second))) {
      return new Plain(function, List.of(first, literal(Type.STRING, word(second), second)));
    }
    boolean byPattern =
        function.name().equals("substring")
            && second instanceof Literal literal
            && literal.value().type().isText();
    return new Plain(
        byPattern ? Functions.named("regex_extract") : function, List.of(first, second));
  }

  /** A bare word is read as a column first. Anything else gives the empty text. */
  private static String word(Syntax syntax) {
    return syntax instanceof Reference column
        ? column.path().toString().toLowerCase(Locale.ROOT)
        : "";
  }

  private static Syntax literal(Type type, Object value, Syntax beside) {
    return new Literal(BoundExpression.constant(type, value), beside.position());
  }
}
