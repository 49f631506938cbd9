package io.rowsmith.function;

import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A function or operator: its signature, null rule, code, description and examples.
 *
 * @param returns the result's type if it is always the same, and otherwise {@link Type#ANY}
 * @param returnsText the result's type in words, for the manual
 */
public record Definition(
    String name,
    List<Parameter> parameters,
    Type returns,
    String returnsText,
    Set<Trait> traits,
    String description,
    List<Example> examples,
    Code code) {
  /** How a function departs from "null in, null out, and the same result for the same values". */
  public enum Trait {
    /** Its code sees null arguments, and arguments of {@link Type#NULL}. */
    HANDLES_NULLS,
    /** Its date parameters take infinite values, which are otherwise a data error. */
    HANDLES_INFINITY,
    /** It may differ between calls, as the clock does. */
    VOLATILE,
    /** It reads the change event rather than the row. */
    READS_EVENT,
    /** Its result is a cryptographic hash of its argument. */
    HASHES,
    /** Its key is the transform's secret. */
    USES_SECRET
  }

  /** An expression and its result as canonical text, or null. The tests run every one. */
  public record Example(String expression, @Nullable String result) {}

  /** Checks what the parameters cannot say, picks the result's type and returns the evaluator. */
  public interface Code {
    BoundExpression bind(Call call);
  }

  public static Builder function(String name, Parameter... parameters) {
    return new Builder(name, List.of(parameters));
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** An operator is written as a symbol or keyword, and has no description of its own. */
  public boolean isOperator() {
    return description.isEmpty();
  }

  /** The parameter that takes the argument at this index. */
  public Parameter parameter(int index) {
    return parameters.get(Math.min(index, parameters.size() - 1));
  }

  /** Whether the function can be called with this many arguments. */
  public boolean takes(int count) {
    long required = parameters.stream().filter(p -> p.occurs() == Parameter.Occurs.ONCE).count();
    return count >= required
        && (count <= parameters.size()
            || parameters.stream().anyMatch(p -> p.occurs() == Parameter.Occurs.REPEATED));
  }

  /** Such as {@code lpad(text, length, [fill])}. */
  public String signature() {
    StringJoiner list = new StringJoiner(", ", name + "(", ")");
    for (Parameter parameter : parameters) {
      list.add(
          switch (parameter.occurs()) {
            case ONCE -> parameter.name();
            case OPTIONAL -> "[" + parameter.name() + "]";
            case REPEATED -> "[" + parameter.name() + ", ...]";
          });
    }
    return list.toString();
  }

  /** The call's type and evaluator, or a {@link BindFault} or {@link ConfigFault}. */
  public BoundExpression bind(List<BoundExpression> arguments, Environment environment) {
    return CallBinder.bind(this, arguments, environment);
  }

  /**
   * Collects a declaration, which {@link #code} completes. Where the result has one type, the
   * methods that are named after those of {@link Call} are short for it.
   */
  public static final class Builder {
    private final String name;
    private final List<Parameter> parameters;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final List<Example> examples = new ArrayList<>();
    private Type returns = Type.ANY;
    private String returnsText = "";
    private String description = "";

    private Builder(String name, List<Parameter> parameters) {
      this.name = name;
      this.parameters = parameters;
    }

    public Builder returns(Type type) {
      returns = type;
      return returns(type.toString());
    }

    /** For a result whose type depends on the arguments. */
    public Builder returns(String inWords) {
      returnsText = inWords;
      return this;
    }

    public Builder traits(Trait... more) {
      traits.addAll(List.of(more));
      return this;
    }

    public Builder describe(String sentence) {
      description = sentence;
      return this;
    }

    public Builder example(String expression, @Nullable String result) {
      examples.add(new Example(expression, result));
      return this;
    }

    public <A> Definition map(Call.Unary<A> code) {
      return code(call -> call.map(returns, code));
    }

    public <A, B> Definition map(Call.Binary<A, B> code) {
      return code(call -> call.map(returns, code));
    }

    public <A, B, C> Definition map(Call.Ternary<A, B, C> code) {
      return code(call -> call.map(returns, code));
    }

    public Definition mapAll(Call.General code) {
      return code(call -> call.mapAll(returns, code));
    }

    public Definition mapOrNull(Call.General code) {
      return code(call -> call.mapOrNull(returns, code));
    }

    public Definition code(Code code) {
      return new Definition(
          name, parameters, returns, returnsText, traits, description, List.copyOf(examples), code);
    }
  }
}
