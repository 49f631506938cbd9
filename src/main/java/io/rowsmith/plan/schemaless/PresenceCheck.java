package io.rowsmith.plan.schemaless;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.MissingColumn;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Catches a misspelt column in rows without a schema, where it cannot be caught by binding. An
 * envelope's {@code after} has every column. Elsewhere, and in arrays and JSON text, a key may be
 * absent, unless it looks misspelt.
 */
public final class PresenceCheck extends Operation.PerImage {
  private final ErrorSite site;
  private final ColumnPath path;

  private final Meaning[] meanings;
  private final List<DeeperSearch> deeperSearches;
  private final boolean readsAsNull;

  /** One place that the path may mean, as it is at this point of the plan. */
  public record Meaning(
      String prefix,
      Storage.Stored container,
      Accessor accessor,
      NameHistory history,
      BesideSearch slips) {}

  /** There are no searches unless a column that is missed would be let out. */
  public PresenceCheck(
      ErrorSite site,
      ColumnPath path,
      List<Meaning> meanings,
      List<DeeperSearch> deeperSearches,
      boolean readsAsNull) {
    super(false);
    this.readsAsNull = readsAsNull;
    this.site = site;
    this.path = path;
    this.meanings = meanings.toArray(Meaning[]::new);

    this.deeperSearches = deeperSearches;
  }

  @Override
  public void run(Frame frame) {
    for (Meaning meaning : meanings) {
      if (!Frame.isAbsent(meaning.accessor.get(frame))) {
        return;
      }
    }
    checkAbsence(frame);
  }

  private void checkAbsence(Frame frame) {
    boolean isRequired =
        frame.image == Frame.Image.AFTER
            && !site.rule().commonOptions().ignoreMissing()
            && !readsAsNull;
    for (Meaning meaning : meanings) {
      Object container = meaning.container.accessor().get(frame);
      // What cannot be entered is not missing. The rule that reads or edits it deals with it.
      if (container instanceof Map
          ? site.rule().commonOptions().marker().matches(container)
          : !Frame.isAbsent(container)) {
        return;
      }
      isRequired &= meaning.prefix.isEmpty() || !(container instanceof JsonObject);
      String slip = meaning.slips.find(container, frame);
      if (slip != null) {
        throw site.failure(MissingColumn.misspelt(path, meaning.prefix + slip), frame);
      }
    }
    checkDeeper(frame);
    if (isRequired
        && frame.event.envelopeOp() != null
        && meanings[0].prefix.isEmpty()
        && !meanings[0].container.storage().hasSchema()) {
      List<String> present = new ArrayList<>();
      for (Meaning meaning : meanings) {
        meaning.history.forEach(
            meaning.container.accessor().get(frame),
            frame,
            name -> true,
            (name, value) -> present.add(meaning.prefix + name));
      }
      throw site.failure(MissingColumn.fault(site.rule(), path, present), frame);
    }
  }

  private void checkDeeper(Frame frame) {
    for (DeeperSearch search : deeperSearches) {
      String found = search.find(frame);
      if (found != null) {
        throw site.failure(MissingColumn.deeper(path, found), frame);
      }
    }
  }
}
