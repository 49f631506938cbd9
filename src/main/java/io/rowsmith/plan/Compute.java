package io.rowsmith.plan;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.error.UnavailableFault;
import io.rowsmith.function.Notice;
import io.rowsmith.rule.CommonOptions;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import org.jspecify.annotations.Nullable;

/** Computes one column into a slot, and decides what a bad or unavailable value leaves there. */
public final class Compute extends Operation.PerImage {
  private final ErrorSite site;
  private final Accessor value;
  private final int slot;
  private final Product result;

  /**
   * The column that is computed.
   *
   * @param mayBeOmitted false within a struct or map, which a sink writes whole
   * @param standIn what a {@code before} image gets in place of an error
   */
  public record Product(
      Type type, boolean mayBeNulled, boolean mayBeOmitted, @Nullable Object standIn) {}

  public Compute(
      boolean onKey, ErrorSite site, Accessor value, Accessor.Slot slot, Product result) {
    super(onKey);
    this.site = site;
    this.value = value;
    this.slot = slot.index();
    this.result = result;
  }

  @Override
  public void run(Frame frame) {
    frame.site = site;
    try {
      frame.slots[slot] = value.get(frame);
    } catch (DataFault fault) {
      frame.slots[slot] = recover(fault, frame);
    } catch (BindFault fault) {
      throw site.failure(fault, frame);
    }
  }

  private @Nullable Object recover(DataFault fault, Frame frame) {
    if (fault instanceof UnavailableFault
        && !site.reads().isEmpty()
        && site.reads().stream().allMatch(read -> read.isUnavailable(frame))) {
      return unchanged(frame);
    }
    if (frame.image == Frame.Image.BEFORE || site.readsNoChange(frame)) {
      return result.standIn();
    }
    if (!result.mayBeNulled() || !site.nullsOut(fault)) {
      throw site.failure(fault, frame);
    }
    frame.notice(Notice.NULLED);
    return null;
  }

  /** What stands for a result that depends on nothing but values that did not change. */
  private @Nullable Object unchanged(Frame frame) {
    CommonOptions commonOptions = site.rule().commonOptions();
    boolean readsText = site.reads().stream().allMatch(read -> read.peek(frame) instanceof String);
    Type type = result.type();
    Object marker =
        commonOptions.marker().as(type.kind() == Kind.ANY && readsText ? Type.STRING : type);
    if (frame.image == Frame.Image.BEFORE) {
      return marker == null ? result.standIn() : marker;
    }
    boolean mayBeOmitted = result.mayBeOmitted() && !isOnKey();
    if (commonOptions.unavailableValues() == CommonOptions.UnavailableValues.OMIT && mayBeOmitted) {
      return marker == null ? Frame.UNAVAILABLE : marker;
    }
    if (commonOptions.unavailableValues() == CommonOptions.UnavailableValues.KEEP
        && marker != null) {
      return marker;
    }
    String advice =
        (mayBeOmitted
                ? ". Or set unavailable.values=omit, for a sink that keeps the columns that a record lacks, and drop NOT NULL from them in its table"
                : "")
            + (marker != null
                ? ". Or set unavailable.values=keep, for a sink that knows the marker"
                : "");
    throw site.failure(new UnavailableFault(site.reads().get(0).name(), advice), frame);
  }
}
