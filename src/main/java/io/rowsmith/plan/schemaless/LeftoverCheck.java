package io.rowsmith.plan.schemaless;

import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Fails a row without a schema in which a hiding rule found nothing to hide, if the row is about to
 * go out with a column that the rule may have meant.
 */
public final class LeftoverCheck extends Operation.PerImage {
  private final ErrorSite site;
  private final Accessor[] reached;
  private final Function<Frame, @Nullable String> search;
  private final Function<String, BindFault> fault;

  /**
   * The search gives the path of such a column, and runs if all the reached accessors are absent.
   */
  public LeftoverCheck(
      ErrorSite site,
      List<Accessor> reached,
      Function<Frame, @Nullable String> search,
      Function<String, BindFault> fault) {
    super(false);
    this.site = site;
    this.reached = reached.toArray(Accessor[]::new);
    this.search = search;
    this.fault = fault;
  }

  @Override
  public void run(Frame frame) {
    // An update's images have the same columns, so one of them is enough.
    if (frame.image == Frame.Image.BEFORE && frame.event.after != null) {
      return;
    }
    for (Accessor accessor : reached) {
      if (!Frame.isAbsent(accessor.get(frame))) {
        return;
      }
    }
    String found = search.apply(frame);
    if (found != null) {
      throw site.failure(fault.apply(found), frame);
    }
  }
}
