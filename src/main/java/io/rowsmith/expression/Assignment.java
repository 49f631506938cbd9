package io.rowsmith.expression;

import io.rowsmith.expression.Lexer.Sort;
import java.util.ArrayList;
import java.util.List;

/** One {@code name = expression}. */
public record Assignment(ColumnPath target, Expression value) {
  /** Reads assignments separated by semicolons. */
  public static List<Assignment> parseAll(String source) {
    Lexer tokens = new Lexer(source);
    Parser parser = new Parser(tokens);
    List<Assignment> assignments = new ArrayList<>();
    do {
      if (!tokens.peek().isName()) {
        throw tokens.expected("a column's name, as in name = expression,");
      }
      ColumnPath target = parser.path(tokens.next());
      tokens.expect("=");
      int start = tokens.peek().position();
      Syntax root = parser.expression();
      assignments.add(
          new Assignment(
              target,
              new Expression(
                  source, source.substring(start, tokens.peek().position()).strip(), root)));
      if (!tokens.accept(";") && tokens.peek().sort() != Sort.END) {
        throw tokens.expected("an operator, or ';' before the next column,");
      }
    } while (tokens.peek().sort() != Sort.END);
    return assignments;
  }
}
