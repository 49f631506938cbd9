package io.rowsmith.function.jsonpath;

import io.rowsmith.type.Json.Spelled;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Parses the condition of a filter, and checks the types of its functions as the RFC requires. */
final class FilterParser {
  private static final int MAX_NESTING = 32;

  private final PathCursor cursor;
  private final Supplier<List<Query.Segment>> segments;
  private int depth;

  FilterParser(PathCursor cursor, Supplier<List<Query.Segment>> segments) {
    this.cursor = cursor;
    this.segments = segments;
  }

  FilterCondition condition() {
    return nested(() -> joined("||", () -> joined("&&", this::basic)));
  }

  private <T> T nested(Supplier<T> inner) {
    if (++depth > MAX_NESTING) {
      throw cursor.expected(
          "filters nested at most " + MAX_NESTING + " levels deep, which is the limit");
    }
    T result = inner.get();
    depth--;
    return result;
  }

  private FilterCondition joined(String operator, Supplier<FilterCondition> operand) {
    List<FilterCondition> parts = new ArrayList<>();
    do {
      parts.add(operand.get());
    } while (cursor.acceptAfterBlanks(operator));
    if (parts.size() == 1) {
      return parts.get(0);
    }
    boolean decisive = operator.equals("||");
    return (current, run) -> {
      for (FilterCondition part : parts) {
        run.spend(1);
        if (part.holds(current, run) == decisive) {
          return decisive;
        }
      }
      return !decisive;
    };
  }

  private FilterCondition basic() {
    if (cursor.acceptAfterBlanks("!")) {
      FilterCondition negated = test(term());
      return (current, run) -> !negated.holds(current, run);
    }
    Object left = term();
    for (String operator : FilterComparison.OPERATORS) {
      if (cursor.acceptAfterBlanks(operator)) {
        return new FilterComparison(operand(left), operator, operand(term()));
      }
    }
    return test(left);
  }

  /** A {@link Query}, a {@link FilterCondition} or an {@link Operand}: the RFC's three types. */
  private Object term() {
    if (cursor.acceptAfterBlanks("(")) {
      return closed(condition());
    }
    cursor.skipBlanks();
    boolean relative = cursor.accept("@");
    if (relative || cursor.accept("$")) {
      return new Query(relative, segments.get());
    }
    Object literal = cursor.string();
    literal = literal == null ? cursor.number() : literal;
    if (literal != null) {
      return new Operand.FixedOperand(literal);
    }
    String word = Objects.toString(cursor.name(), "");
    if (cursor.accept("(")) {
      return closed(nested(() -> function(word)));
    }
    return switch (word) {
      case "true", "false" -> new Operand.FixedOperand(word.equals("true"));
      case "null" -> new Operand.FixedOperand(Spelled.NULL);
      default -> throw cursor.expected("'@', '$', a value or a function");
    };
  }

  private Object closed(Object inner) {
    cursor.expect(")");
    return inner;
  }

  private Object function(String name) {
    return switch (name) {
      case "length" -> Operand.length(operand(term()));
      case "count" -> Operand.count(query(term()));
      case "value" -> Operand.only(query(term()));
      case "match", "search" -> {
        Operand subject = operand(term());
        cursor.expect(",");
        yield new PatternTest(subject, operand(term()), name.equals("match"));
      }
      default ->
          throw cursor.expected("one of the functions length, count, value, match and search");
    };
  }

  private FilterCondition test(Object term) {
    if (term instanceof Query query) {
      return (current, run) -> !query.select(current, run).isEmpty();
    }
    if (term instanceof FilterCondition condition) {
      return condition;
    }
    throw cursor.expected("a comparison such as == after the value");
  }

  private Operand operand(Object term) {
    if (term instanceof Query query && query.isSingular()) {
      return Operand.only(query);
    }
    if (term instanceof Operand operand) {
      return operand;
    }
    throw cursor.expected(
        "a single value, not a condition or a path that can have several matches");
  }

  private Query query(Object term) {
    if (term instanceof Query query) {
      return query;
    }
    throw cursor.expected("a path as the function's argument");
  }
}
