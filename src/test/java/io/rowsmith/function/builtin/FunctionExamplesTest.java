package io.rowsmith.function.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.expression.Syntax;
import io.rowsmith.expression.Syntax.Application;
import io.rowsmith.expression.Syntax.Literal;
import io.rowsmith.expression.Syntax.Reference;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs each example in the manual with literals, with typed columns and with schemaless ones. */
class FunctionExamplesTest {
  private static Stream<Definition> functions() {
    return Functions.CATEGORIES.stream().flatMap(category -> category.functions().stream());
  }

  @TestFactory
  Stream<DynamicTest> everyExampleHolds() {
    return functions()
        .flatMap(function -> function.examples().stream())
        .map(
            example ->
                DynamicTest.dynamicTest(
                    example.expression(),
                    () -> {
                      Expression expression = Expression.parse(example.expression());
                      assertThat(Sample.text(expression, Map.of()))
                          .as("%s with literals", expression.text())
                          .isEqualTo(example.result());
                      assertThat(withColumns(expression, false))
                          .as("%s with columns", expression.text())
                          .isEqualTo(example.result());
                      assertThat(withColumns(expression, true))
                          .as("%s without a schema", expression.text())
                          .isEqualTo(example.result());
                    }));
  }

  @Test
  void everyFunctionIsDescribedAndShown() {
    assertThat(functions())
        .allSatisfy(
            function -> {
              assertThat(function.description()).as(function.name()).endsWith(".");
              assertThat(function.returnsText()).as(function.name()).isNotEmpty();
              assertThat(function.examples())
                  .as(function.name())
                  .anyMatch(example -> example.expression().contains(function.name() + "("));
            });
  }

  private static String withColumns(Expression expression, boolean schemaless) {
    Map<String, BoundExpression> columns = new HashMap<>();
    Syntax root = replaceLiterals(expression.root(), null, columns, schemaless);
    return Sample.text(new Expression(expression.source(), expression.text(), root), columns);
  }

  private static Syntax replaceLiterals(
      Syntax syntax,
      Parameter parameter,
      Map<String, BoundExpression> columns,
      boolean schemaless) {
    if (syntax instanceof Application call) {
      List<Syntax> arguments = new ArrayList<>();
      for (Syntax argument : call.arguments()) {
        arguments.add(
            replaceLiterals(
                argument, call.function().parameter(arguments.size()), columns, schemaless));
      }
      return new Application(call.function(), arguments, call.position());
    }
    if (!(syntax instanceof Literal literal) || parameter.constant()) {
      return syntax;
    }
    BoundExpression value =
        schemaless ? literal.value() : parameter.accepts().adapt(literal.value());
    String name = "c" + columns.size();
    columns.put(name, Sample.column(schemaless ? Type.ANY : value.type(), value.constantValue()));
    return new Reference(ColumnPath.exactly(name), literal.position());
  }
}
