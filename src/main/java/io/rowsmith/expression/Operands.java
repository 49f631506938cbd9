package io.rowsmith.expression;

import io.rowsmith.error.Fault;
import io.rowsmith.expression.Lexer.Sort;
import io.rowsmith.expression.Lexer.Token;
import io.rowsmith.expression.Syntax.Literal;
import io.rowsmith.expression.Syntax.Reference;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Literals;
import io.rowsmith.function.builtin.Comparisons;
import io.rowsmith.function.builtin.Functions;
import io.rowsmith.function.builtin.Operators;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Infinity;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Limits;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import io.rowsmith.type.TypeNames;
import io.rowsmith.type.date.Clocks;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** Reads what stands between operators: literals, columns, calls, casts and {@code case}. */
final class Operands {
  private static final Set<String> RESERVED =
      Set.of(
          "and", "or", "not", "in", "is", "between", "like", "ilike", "when", "then", "else", "end",
          "as");

  private final Lexer tokens;
  private final Parser parser;

  Operands(Lexer tokens, Parser parser) {
    this.tokens = tokens;
    this.parser = parser;
  }

  Syntax read() {
    if (tokens.accept("(")) {
      Syntax inner = parser.expression();
      tokens.expect(")");
      return inner;
    }
    Token token = tokens.peek();
    if (token.sort() == Sort.SYMBOL
        || token.sort() == Sort.END
        || (token.sort() == Sort.WORD
            && RESERVED.contains(token.text().toLowerCase(Locale.ROOT)))) {
      throw tokens.expected(
          token.sort() == Sort.WORD
              ? "a value (a column of this name goes in backticks)"
              : "a value");
    }
    tokens.next();
    return switch (token.sort()) {
      case NUMBER -> number(token.text(), token.position());
      case TEXT ->
          new Literal(
              BoundExpression.constant(Type.STRING, token.text()),
              token.position(),
              tokens.isDoubleQuoted(token));
      case WORD -> word(token);
      default -> new Reference(path(token, false), token.position());
    };
  }

  private Syntax word(Token word) {
    int position = word.position();
    if (word.is("null")) {
      return new Literal(BoundExpression.constant(Type.NULL, null), position);
    }
    if (word.is("true") || word.is("false")) {
      return new Literal(BoundExpression.constant(Type.BOOLEAN, word.is("true")), position);
    }
    if (word.is("case")) {
      return caseExpression(position);
    }
    if (tokens.peek().sort() == Sort.TEXT
        && (word.is("date") || word.is("time") || word.is("timestamp") || word.is("timestamptz"))) {
      return typedLiteral(word, tokens.next());
    }
    if (word.is("array") && tokens.accept("[")) {
      return parser.apply(
          Functions.named("array"), position, tokens.accept("]") ? List.of() : parser.list("]"));
    }
    if (!tokens.accept("(")) {
      // As in SQL, these two need no parentheses.
      return word.is("current_date") || word.is("current_timestamp")
          ? parser.apply(
              Functions.named(word.is("current_date") ? "current_date" : "now"),
              position,
              List.of())
          : new Reference(path(word, false), position);
    }
    if (word.is("cast") || word.is("try_cast")) {
      Syntax value = parser.expression();
      tokens.expect("as");
      Type type = type();
      return parser.apply(
          word.is("cast") ? Operators.cast(type) : Operators.tryCast(type),
          position,
          List.of(value));
    }
    KeywordCalls.Plain call =
        new KeywordCalls(tokens, parser).read(at(position, () -> Functions.named(word.text())));
    Definition function = call.function();
    List<Syntax> arguments = call.arguments();
    if (!function.takes(arguments.size())) {
      throw tokens.fault(
          function.name()
              + " does not take "
              + arguments.size()
              + (arguments.size() == 1 ? " argument" : " arguments")
              + ". Write "
              + function.signature(),
          position);
    }
    return parser.apply(function, position, arguments);
  }

  private Syntax caseExpression(int position) {
    List<Syntax> tests = new ArrayList<>();
    boolean searched = tokens.peek().is("when");
    if (!searched) {
      tests.add(parser.expression());
    }
    List<Syntax> branches = new ArrayList<>();
    tokens.expect("when");
    do {
      tests.add(parser.expression());
      tokens.expect("then");
      branches.add(parser.expression());
    } while (tokens.accept("when"));
    branches.add(
        tokens.accept("else")
            ? parser.expression()
            : new Literal(BoundExpression.constant(Type.NULL, null), position));
    tokens.expect("end");
    branches.add(
        0, parser.apply(searched ? Operators.FIRST_TRUE : Comparisons.POSITION, position, tests));
    return parser.apply(Operators.CHOOSE, position, branches);
  }

  /** A type's name, up to and including the parenthesis that closes the cast. */
  private Type type() {
    int position = tokens.peek().position();
    String name = tokens.upToClosingParenthesis();
    tokens.expect(")");
    return at(position, () -> TypeNames.parse(name));
  }

  /** A time or timestamp that the plain type cannot hold takes the type that can. */
  private Syntax typedLiteral(Token type, Token text) {
    Object value = at(text.position(), () -> Iso.parse(text.text()));
    long nanos =
        value instanceof TimeOfDay time
            ? time.nanos()
            : Infinity.sign(value) == 0 ? Clocks.nanoOfDay(value) : 0;
    boolean beyondMillis =
        nanos % 1_000_000 != 0 || (value instanceof TimeOfDay span && !span.isOnClock());
    boolean finer = (type.is("time") || type.is("timestamp")) && beyondMillis;
    Type wanted =
        TypeNames.parse(type.text() + (!finer ? "" : nanos % 1_000 == 0 ? "[us]" : "[ns]"));
    return at(
        text.position(),
        () ->
            new Literal(
                BoundExpression.constant(wanted, Casts.implicit(value, wanted)), type.position()));
  }

  Syntax number(String text, int position) {
    return at(
        position,
        () -> new Literal(Literals.number((BigDecimal) Casts.exact(text, Type.NUMERIC)), position));
  }

  /** A column's name, whose first token has been read. Only a target may have a {@code [*]}. */
  ColumnPath path(Token first, boolean isTarget) {
    ColumnPath path = ColumnPath.exactly(first.text());
    while (tokens.peek().is(".") || tokens.peek().is("[")) {
      if (path.size() == Limits.DEPTH) {
        throw tokens.expected("a field's name, at most " + Limits.DEPTH + " levels deep,");
      }
      path = path.child(tokens.next().is(".") ? member() : item(isTarget));
    }
    return path;
  }

  private ColumnPath.PathSegment member() {
    if (tokens.peek().sort() != Sort.WORD && tokens.peek().sort() != Sort.QUOTED_NAME) {
      throw tokens.expected("a field's name");
    }
    return ColumnPath.PathSegment.name(tokens.next().text());
  }

  private ColumnPath.PathSegment item(boolean mayBeAll) {
    Token index = tokens.peek();
    if (!(mayBeAll && index.is("*"))
        && !(index.sort() == Sort.NUMBER && index.text().matches("[0-9]{1,9}"))) {
      throw tokens.expected("the position of one item, counted from 0,");
    }
    tokens.next();
    tokens.expect("]");
    return ColumnPath.PathSegment.item(
        index.is("*") ? ColumnPath.EVERY_ITEM : Integer.parseInt(index.text()));
  }

  private <T> T at(int position, Supplier<T> lookup) {
    try {
      return lookup.get();
    } catch (Fault fault) {
      throw tokens.fault(fault.getMessage(), position);
    }
  }
}
