package io.rowsmith.function;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A call with arguments of type {@code ANY}. It is bound again for each combination of types that
 * their values turn out to have, so a row without a schema is judged by its own values alone.
 */
final class Dispatch implements Evaluator {
  private static final int CACHED_COMBINATIONS = 64;

  private final Definition function;
  private final Call call;
  private final int[] positions;
  private final Evaluator[] arguments;
  private final List<Bound> bound = new CopyOnWriteArrayList<>();

  private record Bound(List<Type> types, Evaluator evaluator) {
    boolean isFor(Type[] others) {
      for (int i = 0; i < others.length; i++) {
        if (!Objects.equals(others[i], types.get(i))) {
          return false;
        }
      }
      return true;
    }
  }

  /** A row's context, with the arguments that were evaluated to learn their types. */
  @SuppressWarnings("ArrayRecordComponent") // It lives for one call, and is never compared.
  private record Evaluated(Context row, @Nullable Object[] values) implements Context {
    @Override
    public @Nullable Object json(String text) {
      return row.json(text);
    }

    @Override
    public EventFacts event() {
      return row.event();
    }

    @Override
    public @Nullable Context previous() {
      return row.previous();
    }

    @Override
    public void notice(Notice notice) {
      row.notice(notice);
    }

    @Override
    public void spend(long size) {
      row.spend(size);
    }
  }

  private Dispatch(Definition function, Call call) {
    this.function = function;
    this.call = call;
    this.positions = positions(function, call).toArray();
    this.arguments =
        Arrays.stream(positions)
            .mapToObj(i -> call.argument(i).evaluator())
            .toArray(Evaluator[]::new);
  }

  static boolean isNeeded(Definition function, Call call) {
    return positions(function, call).findAny().isPresent();
  }

  static BoundExpression bind(Definition function, Call call) {
    return new BoundExpression(function.returns(), true, new Dispatch(function, call));
  }

  private static IntStream positions(Definition function, Call call) {
    return IntStream.range(0, call.size())
        .filter(i -> function.parameter(i).accepts().dispatches() && isUnknown(call.type(i)));
  }

  private static boolean isUnknown(Type type) {
    return type.kind() == Kind.ANY || (type.kind() == Kind.ARRAY && isUnknown(type.element()));
  }

  @Override
  public @Nullable Object evaluate(Context context) {
    try {
      return dispatch(context);
    } catch (DataFault fault) {
      throw fault.leaving(CallBinder.label(function));
    }
  }

  private @Nullable Object dispatch(Context context) {
    @Nullable Object[] values = new Object[positions.length];
    Type[] types = new Type[positions.length];
    for (int i = 0; i < positions.length; i++) {
      Object value = arguments[i].evaluate(context);
      ArgumentKind accepts = function.parameter(positions[i]).accepts();
      if (value instanceof String text
          && (accepts == ArgumentKind.DATED || accepts == ArgumentKind.TEMPORAL)) {
        value = Iso.parse(text);
      }
      types[i] = Types.of(value);
      values[i] = value;
    }
    return evaluatorFor(types).evaluate(new Evaluated(context, values));
  }

  /** A call sees few combinations, so a scan is quicker than hashing the types. */
  private Evaluator evaluatorFor(Type[] types) {
    for (int i = 0; i < bound.size(); i++) {
      Bound known = bound.get(i);
      if (known.isFor(types)) {
        return known.evaluator();
      }
    }
    Evaluator evaluator = bindFor(types);
    if (bound.size() < CACHED_COMBINATIONS) {
      bound.add(new Bound(List.of(types), evaluator));
    }
    return evaluator;
  }

  private Evaluator bindFor(Type[] types) {
    List<BoundExpression> expressions = new ArrayList<>();
    for (BoundExpression expression : call.arguments()) {
      Evaluator evaluator = expression.evaluator();
      expressions.add(
          expression.isConstant()
              ? expression
              : new BoundExpression(
                  expression.type(),
                  expression.nullable(),
                  context -> evaluator.evaluate(((Evaluated) context).row())));
    }
    try {
      for (int i = 0; i < positions.length; i++) {
        int index = i;
        BoundExpression value =
            new BoundExpression(types[i], true, context -> ((Evaluated) context).values()[index]);
        expressions.set(
            positions[i], function.parameter(positions[i]).adapt(value, function.name()));
      }
      return CallBinder.typed(
              function, new Call(call.name(), expressions, call.environment(), true))
          .evaluator();
    } catch (BindFault | ConfigFault wrongType) {
      throw new DataFault(wrongType.getMessage());
    }
  }
}
