package io.rowsmith.plan;

import java.util.List;

/**
 * Runs operations on each image as they run on a {@code before} image, where a bad value becomes
 * null.
 */
public final class AsBeforeImage extends Operation.PerImage {
  private final List<PerImage> operations;

  public AsBeforeImage(List<PerImage> operations) {
    super(false);
    this.operations = operations;
  }

  @Override
  public void run(Frame frame) {
    Frame.Image image = frame.image;
    frame.image = Frame.Image.BEFORE;
    for (PerImage operation : operations) {
      operation.run(frame);
    }
    frame.image = image;
  }
}
