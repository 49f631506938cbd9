package io.rowsmith.expression;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.error.Location;
import io.rowsmith.expression.Syntax.Application;
import io.rowsmith.expression.Syntax.Literal;
import io.rowsmith.expression.Syntax.Reference;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Definition.Trait;
import io.rowsmith.function.Environment;
import io.rowsmith.function.builtin.Operators;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A parsed expression, not yet bound to any columns.
 *
 * @param source the text that the tree's positions refer to
 * @param text the part of the source that is this expression
 */
public record Expression(String source, String text, Syntax root) {
  /** Gives the columns that an expression names, or throws a {@link BindFault}. */
  public interface Scope {
    BoundExpression column(ColumnPath path);
  }

  /** Throws a {@link ConfigFault} for bad syntax, an unknown function or a wrong argument count. */
  public static Expression parse(String source) {
    Lexer tokens = new Lexer(source);
    Syntax root = new Parser(tokens).expression();
    if (tokens.peek().sort() != Lexer.Sort.END) {
      throw tokens.expected("an operator or the end");
    }
    return new Expression(source, source.strip(), root);
  }

  /**
   * Throws a {@link ConfigFault} for what is wrong whatever the columns are, such as a bad pattern.
   */
  public Expression check(Type expected, Environment environment) {
    bindWhole(expected, path -> new BoundExpression(Type.ANY, true, context -> null), environment);
    return this;
  }

  /**
   * Checks types and builds the evaluator, or throws a {@link BindFault} with a caret.
   *
   * @param expected {@link Type#BOOLEAN} for a condition, and otherwise {@link Type#ANY}
   */
  public BoundExpression bind(Type expected, Scope scope, Environment environment) {
    try {
      return bindWhole(expected, scope, environment);
    } catch (ConfigFault fault) {
      throw new BindFault(fault.problems().get(0).message());
    }
  }

  private BoundExpression bindWhole(Type expected, Scope scope, Environment environment) {
    Syntax whole =
        expected.kind() == Kind.BOOLEAN
            ? new Application(Operators.CONDITION_OF, List.of(root), root.position())
            : root;
    return bind(whole, scope, environment);
  }

  private BoundExpression bind(Syntax syntax, Scope scope, Environment environment) {
    if (syntax instanceof Literal literal) {
      return literal.value();
    }
    List<BoundExpression> arguments = new ArrayList<>();
    if (syntax instanceof Application application) {
      for (Syntax argument : application.arguments()) {
        arguments.add(bind(argument, scope, environment));
      }
    }
    try {
      return syntax instanceof Application application
          ? application.function().bind(arguments, environment)
          : scope.column(((Reference) syntax).path());
    } catch (Fault fault) {
      throw new ConfigFault(
          Location.UNKNOWN.atOffset(syntax.position()),
          syntax.position() < 0
              ? fault.getMessage() + " (in " + text + ")"
              : Caret.point(fault.getMessage(), source, syntax.position()));
    }
  }

  /** The columns that it names, in order of first use. */
  public List<ColumnPath> columns() {
    return nodes().stream()
        .filter(Reference.class::isInstance)
        .map(node -> ((Reference) node).path())
        .distinct()
        .toList();
  }

  /** The texts in double quotes, wherever a column could stand instead. */
  public Set<String> doubleQuotedTexts() {
    List<Syntax> operands = new ArrayList<>(List.of(root));
    for (Syntax node : nodes()) {
      if (node instanceof Application call) {
        IntStream.range(0, call.arguments().size())
            .filter(i -> !call.function().parameter(i).constant())
            .forEach(i -> operands.add(call.arguments().get(i)));
      }
    }
    Set<String> texts = new LinkedHashSet<>();
    for (Syntax operand : operands) {
      if (operand instanceof Literal literal
          && literal.doubleQuoted()
          && literal.value().constantValue() instanceof String text) {
        texts.add(text);
      }
    }
    return texts;
  }

  /** The first function that reads the event or may differ between calls, or null. */
  public @Nullable Definition unrepeatableFunction() {
    for (Syntax node : nodes()) {
      if (node instanceof Application call
          && (call.function().is(Trait.VOLATILE) || call.function().is(Trait.READS_EVENT))) {
        return call.function();
      }
    }
    return null;
  }

  /** Whether it calls a function that has this trait. */
  public boolean calls(Trait trait) {
    return nodes().stream()
        .anyMatch(node -> node instanceof Application call && call.function().is(trait));
  }

  /** The conditions that are joined by {@code and} at the top, or just this one. */
  public List<Expression> conjuncts() {
    if (root instanceof Application call && call.function().equals(Operators.AND)) {
      return call.arguments().stream()
          .flatMap(part -> new Expression(source, text, part).conjuncts().stream())
          .toList();
    }
    return List.of(this);
  }

  private List<Syntax> nodes() {
    List<Syntax> nodes = new ArrayList<>();
    collect(root, nodes);
    return nodes;
  }

  private static void collect(Syntax syntax, List<Syntax> nodes) {
    nodes.add(syntax);
    if (syntax instanceof Application application) {
      application.arguments().forEach(argument -> collect(argument, nodes));
    }
  }
}
