package io.rowsmith.plan;

/** One thing that a plan does to an event. */
public interface Operation {
  void run(Event event);

  /** Runs on a key or row that is not the event's own, unless it needs the whole event. */
  default void runAlone(Frame frame) {}

  /** An operation that treats each row image, or the key, on its own. */
  abstract class PerImage implements Operation {
    private final boolean onKey;

    public PerImage(boolean onKey) {
      this.onKey = onKey;
    }

    public final boolean isOnKey() {
      return onKey;
    }

    public abstract void run(Frame frame);

    @Override
    public final void runAlone(Frame frame) {
      if (onKey == (frame.image == Frame.Image.KEY)) {
        run(frame);
      }
    }

    @Override
    public final void run(Event event) {
      Frame first = onKey ? event.key : event.after;
      if (first != null) {
        run(first);
      }
      if (!onKey && event.before != null) {
        run(event.before);
      }
    }
  }
}
