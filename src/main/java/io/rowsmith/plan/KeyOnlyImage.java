package io.rowsmith.plan;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.RuleScope;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Takes every value but the key's out of a row image, part of the way through a plan. */
record KeyOnlyImage(
    Storage format, Predicate<String> keptInputs, Map<Accessor.Slot, Column> slots) {
  static KeyOnlyImage bind(RuleScope binding) {
    Columns shape = binding.shape();
    Set<String> known = shape.inputNames();
    Set<String> kept = new HashSet<>();
    Map<Accessor.Slot, Column> slots = new HashMap<>();
    for (String name : shape.names()) {
      Column column = requireNonNull(shape.get(name));
      if (!shape.isInput(column)
          && (column.hasEditedMembers() || !(column.cell() instanceof Accessor.Slot))) {
        column = binding.inSlot(column.closed());
        shape.put(name, column);
      }
      if (binding.keyNames().contains(name) || binding.belongsToConnector(name)) {
        kept.addAll(shape.isInput(column) ? List.of(requireNonNull(column.origin())) : List.of());
      } else if (column.cell() instanceof Accessor.Slot slot) {
        slots.put(slot, column);
      }
    }
    Set<String> keyNames = binding.keyNames();
    boolean hasAddedFields = binding.planner().kind() != TableInput.Wrapping.ENVELOPE;
    return new KeyOnlyImage(
        shape.format(),
        name ->
            known.contains(name)
                ? kept.contains(name)
                : keyNames.contains(name)
                    || (hasAddedFields && ColumnResolver.belongsToConnector(name)),
        slots);
  }

  void apply(Frame frame) {
    frame.row = format.blank(requireNonNull(frame.row), keptInputs);
    slots.forEach(
        (slot, column) -> {
          if (format.hasSchema() || !Frame.isAbsent(slot.get(frame))) {
            frame.slots[slot.index()] = column.standIn();
          }
        });
  }
}
