package io.rowsmith.expression;

import static java.util.Objects.requireNonNull;

import io.rowsmith.expression.Lexer.Sort;
import io.rowsmith.expression.Lexer.Token;
import io.rowsmith.expression.Syntax.Application;
import io.rowsmith.function.Definition;
import io.rowsmith.function.builtin.Arithmetic;
import io.rowsmith.function.builtin.Comparisons;
import io.rowsmith.function.builtin.Operators;
import io.rowsmith.type.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Reads operators with PostgreSQL's precedence. Those that wait for an operand are kept in a list,
 * so that only nesting, which is limited, takes up the thread's stack.
 */
final class Parser {
  /** Bounds a run such as {@code a + b + c}, which deepens the tree without any nesting. */
  private static final int MAX_HEIGHT = 500;

  /** From the loosest binding to the tightest. */
  private enum Level {
    NONE,
    OR,
    AND,
    IS,
    COMPARISON,
    PREDICATE,
    CONCATENATION,
    SUM,
    PRODUCT,
    SIGN
  }

  /** An operator with the operands that came before its last. */
  private record Pending(
      Level level, Definition function, List<Syntax> operands, boolean negated, int position) {}

  private final Lexer tokens;
  private final OperandParser operands;
  private int depth = -1;

  Parser(Lexer tokens) {
    this.tokens = tokens;
    this.operands = new OperandParser(tokens, this);
  }

  Syntax expression() {
    return nested(Level.OR);
  }

  /** A column's name, whose first token has been read. */
  ColumnPath path(Token first) {
    return operands.path(first, true);
  }

  private Syntax nested(Level loosest) {
    if (++depth > Limits.DEPTH) {
      throw tokens.fault(
          "the expression is nested more than "
              + Limits.DEPTH
              + " levels deep, which is the limit. Compute parts of it as columns first",
          tokens.peek().position());
    }
    Syntax syntax = operation(loosest);
    depth--;
    return syntax;
  }

  /** An operand and the operators after it, as long as they bind at least this tightly. */
  private Syntax operation(Level loosest) {
    Deque<Pending> open = new ArrayDeque<>();
    Syntax value = prefixed();
    while (true) {
      Level level = nextLevel();
      Pending last = open.peek();
      if (last != null && continues(last)) {
        tokens.next();
        last.operands().add(value);
        value = prefixed();
      } else if (last != null && last.level().compareTo(level) >= 0) {
        value = close(open.pop(), value);
      } else if (level.compareTo(loosest) < 0) {
        return value;
      } else {
        Pending next = operator(level, value);
        if (next.function().equals(Comparisons.IN)) {
          tokens.expect("(");
          next.operands().addAll(list(")"));
          value = finish(next);
        } else if (level == Level.IS && !next.function().equals(Comparisons.IS_DISTINCT)) {
          value = finish(next);
        } else {
          open.push(next);
          value = prefixed();
        }
      }
    }
  }

  /** Whether the next token gives this operator one more operand, as in {@code a or b or c}. */
  private boolean continues(Pending operator) {
    Definition function = operator.function();
    return function.takes(operator.operands().size() + 2)
        && tokens.peek().is(function.equals(Comparisons.BETWEEN) ? "and" : function.name());
  }

  private Syntax close(Pending operator, Syntax lastOperand) {
    if (operator.level() == Level.COMPARISON && nextLevel() == Level.COMPARISON) {
      throw tokens.fault(
          "comparisons cannot be chained. Join them with and, or use between",
          tokens.peek().position());
    }
    operator.operands().add(lastOperand);
    if (!operator.function().takes(operator.operands().size())) {
      throw tokens.expected("'and'");
    }
    return finish(operator);
  }

  private Syntax finish(Pending operator) {
    Syntax call = apply(operator.function(), operator.position(), operator.operands());
    return operator.negated() ? apply(Operators.NOT, call.position(), List.of(call)) : call;
  }

  private Level nextLevel() {
    String keyword = tokens.peek().keyword();
    return switch (keyword) {
      case "or" -> Level.OR;
      case "and" -> Level.AND;
      case "is" -> Level.IS;
      case "not", "in", "between", "like", "ilike" -> Level.PREDICATE;
      case "||" -> Level.CONCATENATION;
      case "+", "-" -> Level.SUM;
      case "*", "/", "%" -> Level.PRODUCT;
      default -> Comparisons.BINARY.containsKey(keyword) ? Level.COMPARISON : Level.NONE;
    };
  }

  private Syntax prefixed() {
    int position = tokens.peek().position();
    if (tokens.accept("not")) {
      return apply(Operators.NOT, position, List.of(nested(Level.IS)));
    }
    if (tokens.accept("-")) {
      return tokens.peek().sort() == Sort.NUMBER
          ? operands.number("-" + tokens.next().text(), position)
          : apply(Arithmetic.NEGATE, position, List.of(nested(Level.SIGN)));
    }
    return tokens.accept("+") ? nested(Level.SIGN) : operands.read();
  }

  /** Reads the words or the symbol of an operator of that level. */
  private Pending operator(Level level, Syntax left) {
    Token first = tokens.peek();
    if (level != Level.PREDICATE) {
      tokens.next();
    }
    boolean negated = (level == Level.IS || level == Level.PREDICATE) && tokens.accept("not");
    Definition function =
        switch (level) {
          case OR -> Operators.OR;
          case AND -> Operators.AND;
          case IS -> test();
          case COMPARISON -> requireNonNull(Comparisons.BINARY.get(first.text()));
          case PREDICATE -> predicate();
          case CONCATENATION -> Operators.CONCAT;
          default -> requireNonNull(Arithmetic.BINARY.get(first.text()));
        };
    if (level == Level.IS || level == Level.PREDICATE) {
      tokens.next();
    }
    if (function.equals(Comparisons.IS_DISTINCT)) {
      tokens.expect("from");
    }
    return new Pending(level, function, new ArrayList<>(List.of(left)), negated, first.position());
  }

  private Definition test() {
    return switch (tokens.peek().keyword()) {
      case "null" -> Operators.IS_NULL;
      case "true" -> Operators.IS_TRUE;
      case "false" -> Operators.IS_FALSE;
      case "distinct" -> Comparisons.IS_DISTINCT;
      default -> throw tokens.expected("null, true, false or distinct from");
    };
  }

  private Definition predicate() {
    return switch (tokens.peek().keyword()) {
      case "in" -> Comparisons.IN;
      case "between" -> Comparisons.BETWEEN;
      case "like" -> Operators.LIKE;
      case "ilike" -> Operators.ILIKE;
      default -> throw tokens.expected("in, between, like or ilike after not");
    };
  }

  /** One or more expressions, and the closing bracket. */
  List<Syntax> list(String closing) {
    List<Syntax> items = new ArrayList<>();
    do {
      items.add(expression());
    } while (tokens.accept(","));
    if (!tokens.accept(closing)) {
      throw tokens.expected("',' or '" + closing + "'");
    }
    return items;
  }

  Syntax apply(Definition function, int position, List<Syntax> arguments) {
    Application application = new Application(function, arguments, position);
    if (application.height() > MAX_HEIGHT) {
      throw tokens.fault(
          "more than "
              + MAX_HEIGHT
              + " operations build on each other, which is the limit. Compute parts of the expression as columns first",
          position);
    }
    return application;
  }
}
