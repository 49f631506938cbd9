package io.rowsmith.step;

import static java.util.Objects.requireNonNull;

import io.rowsmith.document.Document;
import io.rowsmith.error.Problems;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.expression.Syntax;
import io.rowsmith.expression.Syntax.Application;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Environment;
import io.rowsmith.function.builtin.Comparisons;
import io.rowsmith.function.builtin.Operators;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Turns a JSON list of conditions into the same tree as a {@code where} expression. */
public final class Conditions {
  public static final List<String> KEYS = List.of("column", "op", "value", "or");
  public static final List<String> OPERATORS =
      List.of(
          "=",
          "!=",
          ">",
          ">=",
          "<",
          "<=",
          "in",
          "not in",
          "like",
          "not like",
          "is null",
          "is not null");

  /** There is no source text for a caret to point into. */
  private static final int NOWHERE = -1;

  private Conditions() {}

  public static Expression parse(Document list, Environment environment) {
    List<List<Expression>> groups = new ArrayList<>();
    Problems.forEach(
        list.items(),
        item -> {
          Document or = item.entries(KEYS).get("or");
          boolean joins = or != null && or.flag();
          if (joins && item.equals(list.items().get(0))) {
            throw item.fault("'or' joins a condition to the one before it, and this is the first");
          }
          if (!joins || groups.isEmpty()) {
            groups.add(new ArrayList<>());
          }
          Expression condition = condition(item);
          groups
              .get(groups.size() - 1)
              .add(item.locate(() -> condition.check(Type.BOOLEAN, environment)));
        });
    if (groups.isEmpty()) {
      throw list.fault("give at least one condition");
    }
    return join(groups.stream().map(group -> join(group, Operators.OR)).toList(), Operators.AND);
  }

  private static Expression join(List<Expression> parts, Definition operator) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    String text =
        parts.stream()
            .map(Expression::text)
            .collect(Collectors.joining(" " + operator.name() + " "));
    return new Expression(
        new Expressions(parts).joinedBy(operator),
        operator.equals(Operators.OR) ? "(" + text + ")" : text,
        new Application(operator, parts.stream().map(Expression::root).toList(), NOWHERE));
  }

  private static Expression condition(Document item) {
    Document column = item.required("column");
    String name = column.text();
    ColumnPath path = column.locate(() -> ColumnList.name(name));
    String op = item.required("op").text().strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    if (!OPERATORS.contains(op)) {
      throw item.required("op")
          .fault("'" + op + "' is not an operator. Use one of: " + String.join(", ", OPERATORS));
    }
    List<Syntax> operands = new ArrayList<>(List.of(new Syntax.Reference(path, NOWHERE)));
    Document value = item.entries().get("value");
    String shown = "";
    if (op.startsWith("is ")) {
      if (value != null && !value.isNull()) {
        throw value.fault("'" + op + "' takes no value");
      }
    } else if (value == null || value.isNull()) {
      throw item.fault(
          "'" + op + "' needs a value. Nothing equals null: to find nulls use 'is null'");
    } else {
      operands.addAll(literals(op, value));
      shown =
          " "
              + (value.isList() && value.items().size() > 5
                  ? "[" + value.items().size() + " values]"
                  : value.toJson());
    }
    Definition operator =
        op.endsWith("null")
            ? Operators.IS_NULL
            : op.endsWith("in")
                ? Comparisons.IN
                : op.endsWith("like") ? Operators.LIKE : requireNonNull(Comparisons.BINARY.get(op));
    Syntax test = new Application(operator, operands, NOWHERE);
    return new Expression(
        name + " " + op + (value == null || value.isNull() ? "" : " " + value.toJson()),
        path + " " + op + shown,
        op.contains("not ") ? new Application(Operators.NOT, List.of(test), NOWHERE) : test);
  }

  private static List<Syntax> literals(String op, Document value) {
    if (op.endsWith("in") != value.isList() || (value.isList() && value.items().isEmpty())) {
      throw value.fault(
          "'"
              + op
              + "' takes "
              + (op.endsWith("in")
                  ? "a list of at least one value, such as [\"a\", \"b\"]"
                  : "one value. For several, use 'in'"));
    }
    List<Syntax> literals = new ArrayList<>();
    for (Document item : value.isList() ? value.items() : List.of(value)) {
      literals.add(
          new Syntax.Literal(
              BoundExpression.untyped(
                  item.isNull() ? null : op.endsWith("like") ? item.text() : item.value()),
              NOWHERE));
    }
    return literals;
  }
}
