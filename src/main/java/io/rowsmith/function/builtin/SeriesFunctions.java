package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.ARRAY;
import static io.rowsmith.function.ArgumentKind.BOOLEAN;
import static io.rowsmith.function.ArgumentKind.INTEGER;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.DataFault;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.function.builtin.ArrayFunctions.ArrayResult;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SQL's window functions, with an array's elements in place of rows. */
final class SeriesFunctions {
  private static final Parameter ITEMS = of("array", ARRAY);

  static final List<Definition> ALL =
      List.of(
          function("running_sum", ITEMS)
              .returns("an array of sums")
              .describe("For each element, the sum of it and all before it, skipping nulls.")
              .example("running_sum(array(1, 2, null, 3))", "[1,3,3,6]")
              .code(
                  call ->
                      call.map(
                          Type.array(Total.sumType(call.name(), call.type(0).element())),
                          SeriesFunctions::runningSum)),
          function("moving_avg", ITEMS, of("size", INTEGER))
              .returns("an array of means")
              .describe(
                  "For each element, the mean of the last `size` elements up to it, skipping nulls. The first windows are shorter.")
              .example("moving_avg(array(2, 4, 9), 2)", "[2.000000,3.000000,6.500000]")
              .code(
                  call ->
                      call.map(
                          Type.array(Total.meanType(call.name(), call.type(0).element())),
                          SeriesFunctions::movingAverage)),
          function("rank", ITEMS, of("descending", BOOLEAN).orElse(false))
              .returns(Type.array(Type.INT64))
              .describe(
                  "For each element, its rank from 1 for the smallest, or for the largest if descending. Equal elements share a rank and leave a gap after it, and a null has none.")
              .example("rank(array(30, 10, 10, null))", "[3,1,1,null]")
              .example("rank(array(30, 10, 20), true)", "[1,3,2]")
              .map(SeriesFunctions::rank));

  private SeriesFunctions() {}

  private static List<?> runningSum(List<?> items) {
    ArrayResult sums = new ArrayResult(items.size());
    Total total = new Total();
    for (Object item : items) {
      total.add(item);
      sums.add(total.sum());
    }
    return sums.items;
  }

  /**
   * A window is the tail of one block of {@code size} elements plus the head of the next. That
   * takes linear time without subtracting, which would let one huge float or NaN spoil later
   * windows.
   */
  private static List<?> movingAverage(List<?> items, Long size) {
    if (size < 1) {
      throw new DataFault("moving_avg needs a size of at least 1");
    }
    int block = (int) Math.min(size, items.size());
    ArrayResult means = new ArrayResult(items.size());
    for (int start = 0; start < items.size(); start += block) {
      Total[] tails = tails(items.subList(Math.max(start - block + 1, 0), start));
      Total head = new Total();
      for (int i = 0; i < block && start + i < items.size(); i++) {
        head.add(items.get(start + i));
        means.add((i < tails.length ? tails[i].plus(head) : head).mean());
      }
    }
    return means.items;
  }

  /** For each element, the total from it to the end. */
  private static Total[] tails(List<?> items) {
    Total[] tails = new Total[items.size()];
    Total total = new Total();
    long size = 0;
    for (int i = tails.length - 1; i >= 0; i--) {
      total.add(items.get(i));
      size += Limits.ELEMENT_SIZE + Limits.sizeOf(total.amount());
      Limits.checkSize(size);
      tails[i] = new Total().plus(total);
    }
    return tails;
  }

  private static List<?> rank(List<?> items, Boolean descending) {
    Limits.checkSize((long) items.size() * Limits.ELEMENT_SIZE);
    Comparator<@Nullable Object> order = ArrayFunctions.order(descending);
    List<Integer> positions =
        IntStream.range(0, items.size())
            .boxed()
            .sorted((a, b) -> order.compare(items.get(a), items.get(b)))
            .toList();
    List<@Nullable Object> ranks = new ArrayList<>(Collections.nCopies(items.size(), 0L));
    long rank = 1;
    for (int i = 0; i < positions.size(); i++) {
      Object item = items.get(positions.get(i));
      if (i > 0 && order.compare(items.get(positions.get(i - 1)), item) != 0) {
        rank = i + 1L;
      }
      ranks.set(positions.get(i), item == null ? null : rank);
    }
    return ranks;
  }
}
