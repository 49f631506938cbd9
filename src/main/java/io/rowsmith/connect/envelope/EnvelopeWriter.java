package io.rowsmith.connect.envelope;

import org.apache.kafka.connect.data.SchemaAndValue;
import org.jspecify.annotations.Nullable;

/** Builds the value of an output record around the images that the rules gave. */
public interface EnvelopeWriter {
  /** Writes the newest image with nothing around it, whatever it was read from. */
  EnvelopeWriter BARE =
      (read, letter, images) -> new SchemaAndValue(images.schema(), images.newest());

  /**
   * The output's value and its schema.
   *
   * @param read the input's value, which gives all but the operation and the images; if it is null,
   *     so is the output's
   */
  SchemaAndValue write(@Nullable Object read, @Nullable String letter, Images images);
}
