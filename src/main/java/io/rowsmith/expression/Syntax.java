package io.rowsmith.expression;

import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Definition;
import java.util.List;

/** The syntax tree. Operators, {@code case} and casts are calls like any other. */
public sealed interface Syntax {
  /** The offset in the source text that an error's caret points to. */
  int position();

  /** The levels of the tree from here down. */
  default int height() {
    return 1;
  }

  /** A constant. Text in double quotes is marked, since SQL would read it as a column's name. */
  record Literal(BoundExpression value, int position, boolean doubleQuoted) implements Syntax {
    public Literal(BoundExpression value, int position) {
      this(value, position, false);
    }
  }

  /** A reference to a column. */
  record Reference(ColumnPath path, int position) implements Syntax {}

  /** A function or operator with its arguments. */
  record Application(Definition function, List<Syntax> arguments, int position, int height)
      implements Syntax {
    public Application(Definition function, List<Syntax> arguments, int position) {
      this(
          function,
          List.copyOf(arguments),
          position,
          1 + arguments.stream().mapToInt(Syntax::height).max().orElse(0));
    }
  }
}
