package io.rowsmith.plan;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.function.Predicate;

/**
 * Takes every value but the key's out of a row image, part of the way through a plan.
 *
 * @param standIns what to put into the slots of the columns that rules have computed so far
 */
public record KeyOnlyImage(
    Storage storage, Predicate<String> keptInputs, Map<Accessor.Slot, Accessor> standIns) {

  void apply(Frame frame) {
    frame.isKeyOnly = true;
    frame.row = storage.blank(requireNonNull(frame.row), keptInputs);
    standIns.forEach(
        (slot, standIn) -> {
          if (storage.hasSchema() || !Frame.isAbsent(slot.get(frame))) {
            frame.slots[slot.index()] = standIn.get(frame);
          }
        });
  }
}
