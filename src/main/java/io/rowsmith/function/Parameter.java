package io.rowsmith.function;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Type;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a function.
 *
 * @param constant whether the argument must be a literal, because the result's type depends on it
 * @param fallback stands in for an optional argument that is left out
 * @param compiler turns the argument's text into what the code receives, such as a pattern
 */
public record Parameter(
    String name,
    ArgumentKind accepts,
    Occurs occurs,
    boolean constant,
    @Nullable Object fallback,
    @Nullable Function<String, Object> compiler) {
  /** How often an argument may be given. */
  public enum Occurs {
    ONCE,
    OPTIONAL,
    /** Any number of times, or not at all. */
    REPEATED
  }

  private record Compiled(String text, Object result) {}

  public static Parameter of(String name, ArgumentKind accepts) {
    return new Parameter(name, accepts, Occurs.ONCE, false, null, null);
  }

  /**
   * Text that is compiled before use: once if it is constant, and otherwise when it changes. The
   * compiler throws {@link ConfigFault}, whose message is withheld if the text came from a row.
   */
  public static Parameter compiled(String name, Function<String, Object> compiler) {
    return new Parameter(name, ArgumentKind.TEXT, Occurs.ONCE, false, null, compiler);
  }

  public Parameter optional() {
    return new Parameter(name, accepts, Occurs.OPTIONAL, constant, fallback, compiler);
  }

  /** Optional, and this value if it is left out. */
  public Parameter orElse(Object value) {
    return new Parameter(name, accepts, Occurs.OPTIONAL, constant, value, compiler);
  }

  public Parameter repeated() {
    return new Parameter(name, accepts, Occurs.REPEATED, constant, fallback, compiler);
  }

  public Parameter literal() {
    return new Parameter(name, accepts, occurs, true, fallback, compiler);
  }

  /** The argument as the function's code receives it, or a {@link BindFault}. */
  public BoundExpression adapt(BoundExpression argument, String function) {
    if (constant && argument.constantValue() == null) {
      throw new BindFault(function + " needs a literal for '" + name + "'");
    }
    BoundExpression adapted = accepts.adapt(argument);
    if (adapted == null) {
      String fix =
          accepts == ArgumentKind.DATED || accepts == ArgumentKind.TEMPORAL
              ? "Parse it first"
              : "Cast it";
      throw new BindFault(
          function
              + " needs "
              + accepts.description()
              + " for '"
              + name
              + "', not "
              + argument.type()
              + ". "
              + fix
              + ", or declare its type in column.types");
    }
    return adapted;
  }

  BoundExpression compile(BoundExpression text) {
    Function<String, Object> compile = compiler;
    if (compile == null) {
      return text;
    }
    if (text.isConstant()) {
      return text.convert(Type.ANY, value -> compile.apply((String) value));
    }
    AtomicReference<@Nullable Compiled> last = new AtomicReference<>();
    return text.map(
        Type.ANY,
        value -> {
          Compiled compiled = last.get();
          if (compiled == null || !compiled.text().equals(value)) {
            try {
              compiled = new Compiled((String) value, compile.apply((String) value));
            } catch (ConfigFault fault) {
              throw new DataFault(
                  "the value given for '" + name + "' is not valid. Correct it at the source",
                  fault.getMessage());
            }
            last.set(compiled);
          }
          return compiled.result();
        });
  }
}
