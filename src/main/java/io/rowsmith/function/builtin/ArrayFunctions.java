package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.ARRAY;
import static io.rowsmith.function.ArgumentKind.BOOLEAN;
import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.ArgumentKind.TYPED;
import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.Trait.HANDLES_NULLS;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.DataFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Evaluator;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Order;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Functions that build, search and reorder arrays. */
final class ArrayFunctions {
  private static final Parameter ITEMS = of("array", ARRAY);

  static final List<Definition> ALL =
      List.of(
          function("array", of("values", VALUE).repeated())
              .returns("an array of the values' common type")
              .traits(HANDLES_NULLS)
              .describe(
                  "An array of the arguments, nulls included. It can also be written `array[1, 2]`.")
              .example("array(1, null, 3)", "[1,null,3]")
              .code(call -> array(call.unified())),
          function("array_length", ITEMS, of("dimension", INTEGER).optional())
              .returns(Type.INT32)
              .describe(
                  "The number of elements, nulls included. With a dimension it is PostgreSQL's function, which gives null for an empty array.")
              .example("array_length(array('a', null))", "2")
              .example("array_length(array())", "0")
              .example("array_length(array(), 1)", null)
              .code(ArrayFunctions::length),
          function("array_contains", ITEMS, of("value", TYPED))
              .returns(Type.BOOLEAN)
              .describe("Whether an element equals the value.")
              .example("array_contains(array('red', 'green'), 'red')", "true")
              .example("array_contains(array(1, null), 2)", "false")
              .code(ArrayFunctions::contains),
          function("array_join", ITEMS, of("separator", TEXT), of("null_text", TEXT).optional())
              .returns(Type.STRING)
              .describe(
                  "The elements as text, with the separator between them. Nulls are left out unless `null_text` is given.")
              .example("array_join(array(1, null, 3), ', ')", "1, 3")
              .example("array_join(array('a', null), '/', '?')", "a/?")
              .mapAll((values, context) -> join(values)),
          function("array_distinct", ITEMS)
              .returns("the type of array")
              .describe("The array with only the first of each set of equal elements.")
              .example("array_distinct(array(3, 1, 3, null, null))", "[3,1,null]")
              .code(call -> call.map(call.type(0), ArrayFunctions::distinct)),
          function("array_sort", ITEMS, of("descending", BOOLEAN).orElse(false))
              .returns("the type of array")
              .describe("The array in order, with nulls last. Text sorts by code point.")
              .example("array_sort(array(3, null, 1))", "[1,3,null]")
              .example("array_sort(array('a', 'b'), true)", "[\"b\",\"a\"]")
              .code(call -> call.map(call.type(0), ArrayFunctions::sorted)),
          function("element_at", of("array", TYPED), of("position", TYPED))
              .returns("the type of the elements")
              .describe(
                  "The element at a position from 1, or from the end if it is negative; for a map, the value of a key. Null if there is none.")
              .example("element_at(array('a', 'b', 'c'), 1)", "a")
              .example("element_at(array('a', 'b', 'c'), -1)", "c")
              .example("element_at(array('a'), 5)", null)
              .code(ArrayFunctions::elementAt));

  private ArrayFunctions() {}

  /** An array that is refused as soon as it grows past the limit of a result's size. */
  static final class ArrayResult {
    final List<@Nullable Object> items;
    private long size;

    ArrayResult(int count) {
      size = (long) count * Limits.ELEMENT_SIZE;
      Limits.checkSize(size);
      items = new ArrayList<>(count);
    }

    void add(@Nullable Object item) {
      size += Limits.sizeOf(item);
      Limits.checkSize(size);
      items.add(item);
    }
  }

  private static BoundExpression array(Call call) {
    Evaluator[] evaluators = call.evaluators();
    return new BoundExpression(
        Type.array(evaluators.length == 0 ? Type.NULL : call.type(0)),
        false,
        context -> {
          ArrayResult result = new ArrayResult(evaluators.length);
          for (Evaluator evaluator : evaluators) {
            result.add(evaluator.evaluate(context));
          }
          return result.items;
        });
  }

  private static BoundExpression length(Call call) {
    if (call.size() == 1) {
      return call.map(Type.INT32, (List<?> items) -> (long) items.size());
    }
    return call.mapOrNull(
        Type.INT32,
        (values, context) -> {
          Object level = values[0];
          for (long dimension = 1;
              level instanceof List<?> items && !items.isEmpty();
              dimension++) {
            if (dimension == (Long) values[1]) {
              return (long) items.size();
            }
            level = items.get(0);
          }
          return null;
        });
  }

  /** The second argument, read as it would be in a comparison with a column of that type. */
  private static Call beside(Type type, Call call) {
    // The elements stay as they are, so bits among them are compared as bytes.
    Type stored = type.equals(Type.BITS) ? Type.BYTES : type;
    List<BoundExpression> compared =
        List.of(new BoundExpression(stored, true, context -> null), call.argument(1));
    Call aligned =
        Comparisons.align(new Call(call.name(), compared, call.environment(), false), false);
    return call.with(List.of(call.argument(0), aligned.argument(1)));
  }

  private static BoundExpression contains(Call call) {
    return beside(call.type(0).element(), call)
        .map(
            Type.BOOLEAN,
            (List<?> items, Object value) -> {
              for (Object item : items) {
                if (value instanceof String
                    ? value.equals(item)
                    : Order.compareAny(item, value) == 0) {
                  return true;
                }
              }
              return false;
            });
  }

  private static String join(Object[] arguments) {
    String separator = (String) arguments[1];
    StringJoiner joined = new StringJoiner(separator);
    for (Object item : (List<?>) arguments[0]) {
      if (item != null || arguments.length > 2) {
        joined.add(Text.of(item == null ? arguments[2] : item));
        Limits.checkSize(joined.length());
      }
    }
    return joined.toString();
  }

  static List<?> distinct(List<?> items) {
    Set<@Nullable Object> seen =
        areAll(items, String.class) || areAll(items, Long.class)
            ? new HashSet<>()
            : new TreeSet<>(Order::compareAny);
    List<@Nullable Object> first = new ArrayList<>();
    for (Object item : items) {
      if (seen.add(item)) {
        first.add(item);
      }
    }
    return first;
  }

  private static boolean areAll(List<?> items, Class<?> kind) {
    for (Object item : items) {
      if (item != null && item.getClass() != kind) {
        return false;
      }
    }
    return true;
  }

  /** The order of values in either direction, with nulls last in both. */
  static Comparator<@Nullable Object> order(boolean descending) {
    return descending
        ? (a, b) -> a == null || b == null ? Order.compareNullsLast(a, b) : Order.compare(b, a)
        : Order::compareNullsLast;
  }

  private static List<?> sorted(List<?> items, Boolean descending) {
    List<@Nullable Object> sorted = new ArrayList<>(items);
    sorted.sort(order(descending));
    return sorted;
  }

  private static BoundExpression elementAt(Call call) {
    Type type = call.type(0);
    if (type.kind() == Kind.MAP) {
      return beside(type.members().get(0).type(), call)
          .mapOrNull(
              type.element(), (values, context) -> valueOf((Map<?, ?>) values[0], values[1]));
    }
    BoundExpression array = ITEMS.adapt(call.argument(0), call.name());
    BoundExpression position = of("position", INTEGER).adapt(call.argument(1), call.name());
    return call.with(List.of(array, position))
        .mapOrNull(
            type.element(), (values, context) -> element((List<?>) values[0], (Long) values[1]));
  }

  private static @Nullable Object valueOf(Map<?, ?> map, Object key) {
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (Order.compareAny(entry.getKey(), key) == 0) {
        return entry.getValue();
      }
    }
    return null;
  }

  private static @Nullable Object element(List<?> items, long position) {
    if (position == 0) {
      throw new DataFault(
          "positions in an array start at 1, and -1 is the last. There is no position 0");
    }
    long index = position > 0 ? position - 1 : items.size() + position;
    return index >= 0 && index < items.size() ? items.get((int) index) : null;
  }
}
