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
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Reads what stands between operators: literals, columns, calls, casts and {@code case}. */
final class OperandParser {
  private static final Set<String> RESERVED =
      Set.of(
          "and", "or", "not", "in", "is", "between", "like", "ilike", "when", "then", "else", "end",
          "as");
  private static final Set<String> LITERAL_TYPES =
      Set.of("date", "time", "timestamp", "timestamptz");

  /** The functions that SQL writes without parentheses. */
  private static final Map<String, String> CLOCKS =
      Map.of("current_date", "current_date", "current_timestamp", "now");

  private static final BoundExpression NULL = BoundExpression.constant(Type.NULL, null);

  private final Lexer tokens;
  private final Parser parser;

  OperandParser(Lexer tokens, Parser parser) {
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
        || RESERVED.contains(token.keyword())) {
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
      return new Literal(NULL, position);
    }
    if (word.is("true") || word.is("false")) {
      return new Literal(BoundExpression.constant(Type.BOOLEAN, word.is("true")), position);
    }
    if (word.is("case")) {
      return caseExpression(position);
    }
    if (tokens.peek().sort() == Sort.TEXT && LITERAL_TYPES.contains(word.keyword())) {
      return typedLiteral(word, tokens.next());
    }
    if (word.is("array") && tokens.accept("[")) {
      return parser.apply(
          Functions.named("array"), position, tokens.accept("]") ? List.of() : parser.list("]"));
    }
    if (tokens.accept("(")) {
      return word.is("cast") || word.is("try_cast") ? cast(word) : call(word);
    }
    String clock = CLOCKS.get(word.keyword());
    return clock != null
        ? parser.apply(Functions.named(clock), position, List.of())
        : new Reference(path(word, false), position);
  }

  private Syntax call(Token name) {
    int position = name.position();
    KeywordCalls.Plain call =
        new KeywordCalls(tokens, parser).read(at(position, () -> Functions.named(name.text())));
    Definition function = call.function();
    int count = call.arguments().size();
    if (!function.takes(count)) {
      String given = count + (count == 1 ? " argument" : " arguments");
      throw tokens.fault(
          function.name() + " does not take " + given + ". Write " + function.signature(),
          position);
    }
    return parser.apply(function, position, call.arguments());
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
    branches.add(tokens.accept("else") ? parser.expression() : new Literal(NULL, position));
    tokens.expect("end");
    branches.add(
        0, parser.apply(searched ? Operators.FIRST_TRUE : Comparisons.POSITION, position, tests));
    return parser.apply(Operators.CHOOSE, position, branches);
  }

  private Syntax cast(Token word) {
    Syntax value = parser.expression();
    tokens.expect("as");
    int position = tokens.peek().position();
    String name = tokens.upToClosingParenthesis();
    tokens.expect(")");
    Type type = at(position, () -> TypeNames.parse(name));
    Definition cast = word.is("cast") ? Operators.cast(type) : Operators.tryCast(type);
    return parser.apply(cast, word.position(), List.of(value));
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
    if (!tokens.peek().isName()) {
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
