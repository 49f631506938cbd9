package io.rowsmith.plan.nested;

import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import java.util.List;

/** Runs an operation on those items of an array that some subscripts select, or on all for none. */
public final class EachItem extends Operation.PerImage {
  private final ItemLoop loop;
  private final List<Integer> indexes;
  private final PerImage operation;

  public EachItem(ItemLoop loop, List<Integer> indexes, PerImage operation) {
    super(operation.isOnKey());
    this.loop = loop;
    this.indexes = indexes;
    this.operation = operation;
  }

  /** What an operation does to each row or item. */
  public static Operation unwrapped(Operation operation) {
    return operation instanceof EachItem each ? each.operation : operation;
  }

  @Override
  public void run(Frame frame) {
    loop.forEach(frame, indexes, operation::run);
  }
}
