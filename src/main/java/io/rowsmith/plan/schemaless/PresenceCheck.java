package io.rowsmith.plan.schemaless;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.NearMisses;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Catches a misspelt column in rows without a schema, where it cannot be caught by binding. An
 * envelope's {@code after} has every column. Elsewhere a key may be absent, unless it looks
 * misspelt.
 */
public final class PresenceCheck extends Operation.PerImage {
  private final ErrorSite site;
  private final ColumnPath path;
  private final boolean hasSchema;
  private final CaseVariants spellings;
  private final Accessor[] cells;
  private final List<Reading> readings;
  private final @Nullable DeeperSearch deeperSearch;

  /**
   * One place that the path may mean, as it is at this point of the plan.
   *
   * @param alike the edits of the names that could be mistaken for this one
   */
  private record Reading(
      String prefix,
      Accessor container,
      Predicate<String> resembles,
      NameHistory edits,
      NameHistory alike) {
    static Reading of(SelectedColumn place, Predicate<String> resembles, CaseVariants spellings) {
      spellings.add(resembles);
      NameHistory edits = place.shape.edits();
      return new Reading(
          place.shape.prefix(),
          place.shape.container(),
          name -> spellings.isVariant(name) && resembles.test(name),
          edits,
          edits.only(resembles));
    }

    List<String> paths(List<String> names) {
      return names.stream().map(prefix::concat).toList();
    }
  }

  public PresenceCheck(RuleScope binding, ColumnPath path, List<SelectedColumn> places) {
    super(false);
    NearMisses misses = binding.planner().nearMisses();
    boolean ignoresMissing = binding.policy().ignoreMissing();
    this.spellings = binding.planner().spellings();
    this.site = binding.site("", List.of());
    this.deeperSearch =
        misses.guards(path) && !ignoresMissing && binding.shape().isOpen()
            ? misses.deeperSearch(binding.shape())
            : null;
    this.path = path;
    this.hasSchema = places.get(0).shape.format().hasSchema();
    this.cells =
        places.stream()
            .map(place -> requireNonNull(place.shape.get(place.name)).cell())
            .toArray(Accessor[]::new);
    this.readings =
        places.stream()
            .map(
                place ->
                    Reading.of(place, misses.resembling(path, place, ignoresMissing), spellings))
            .toList();
  }

  /** The key whose presence in the input row settles the check, or null if there is none. */
  public @Nullable String inputKey() {
    return cells[0] instanceof EntryAccessor entry ? entry.name() : null;
  }

  @Override
  public void run(Frame frame) {
    for (Accessor cell : cells) {
      if (!Frame.isAbsent(cell.get(frame))) {
        return;
      }
    }
    boolean isRequired = frame.image == Frame.Image.AFTER && !site.rule().policy().ignoreMissing();
    for (Reading reading : readings) {
      Object container = reading.container().get(frame);
      if (container == null
          || (container instanceof Map && site.rule().policy().marker().matches(container))) {
        return;
      }
      if (!(container instanceof Map) && !Frame.isAbsent(container) && isRequired) {
        throw site.failure(
            new BindFault(
                "'"
                    + path
                    + "' reaches into a value that is not an object. If it is JSON text, use FlattenJson first"),
            frame);
      }
      Object suspect =
          container instanceof Map<?, ?> map && spellings.isSuspect(map, frame) ? map : null;
      List<String> alike = reading.alike().names(suspect, frame, reading.resembles());
      if (!alike.isEmpty()) {
        throw site.failure(NearMisses.fault(path, reading.paths(alike).get(0)), frame);
      }
    }
    checkDeeper(frame);
    if (isRequired && frame.event.envelopeOp() != null && !hasSchema) {
      List<String> present = new ArrayList<>();
      for (Reading reading : readings) {
        present.addAll(
            reading.paths(
                reading.edits().names(reading.container().get(frame), frame, name -> true)));
      }
      throw site.failure(ColumnResolver.missing(site.rule(), path, present), frame);
    }
  }

  private void checkDeeper(Frame frame) {
    if (deeperSearch != null && frame.row instanceof Map<?, ?> row) {
      String found = deeperSearch.find(path, spellings.isSuspect(row, frame) ? row : null, frame);
      if (found != null) {
        throw site.failure(
            new BindFault(
                "there is no column '"
                    + path
                    + "', but there is '"
                    + found
                    + "' deeper down. Write that path or, if it leads through an array, name the array"),
            frame);
      }
    }
  }
}
