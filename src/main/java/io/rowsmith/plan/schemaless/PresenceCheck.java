package io.rowsmith.plan.schemaless;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.MissingColumn;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.schemaless.KeySurvey.Interest;
import io.rowsmith.type.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Catches a misspelt column in rows without a schema, where it cannot be caught by binding. An
 * envelope's {@code after} has every column. Elsewhere, and in arrays and JSON text, a key may be
 * absent, unless it looks misspelt.
 */
public final class PresenceCheck extends Operation.PerImage {
  private final ErrorSite site;
  private final ColumnPath path;
  private final KeySurvey survey;
  private final Meaning[] meanings;
  private final List<DeeperSearch> deeperSearches;
  private final boolean readsAsNull;

  /** One place that the path may mean, as it is at this point of the plan. */
  public static final class Meaning {
    private final String prefix;
    private final Storage.Stored container;
    private final Accessor cell;
    private final NameHistory edits;
    private final Predicate<String> resembles;

    /** The edits of the names that resemble this one, picked out when a row first lacks it. */
    private volatile @Nullable NameHistory alike;

    public Meaning(
        String prefix,
        Storage.Stored container,
        Accessor cell,
        NameHistory edits,
        Predicate<String> resembles) {
      this.prefix = prefix;
      this.container = container;
      this.cell = cell;
      this.edits = edits;
      this.resembles = resembles;
    }

    private NameHistory alike() {
      NameHistory known = alike;
      if (known == null) {
        known = edits.only(resembles);
        alike = known;
      }
      return known;
    }
  }

  /** There are no searches unless a column that is missed would be let out. */
  public PresenceCheck(
      ErrorSite site,
      ColumnPath path,
      List<Meaning> meanings,
      KeySurvey survey,
      List<DeeperSearch> deeperSearches,
      boolean readsAsNull) {
    super(false);
    this.readsAsNull = readsAsNull;
    this.site = site;
    this.path = path;
    this.meanings = meanings.toArray(Meaning[]::new);
    this.survey = survey;
    this.deeperSearches = deeperSearches;
    deeperSearches.forEach(search -> survey.wantInside(Interest.MISSPELT, search.firstPart()));
    meanings.forEach(meaning -> survey.want(Interest.MISSPELT, meaning.resembles));
  }

  @Override
  public void run(Frame frame) {
    for (Meaning meaning : meanings) {
      if (!Frame.isAbsent(meaning.cell.get(frame))) {
        return;
      }
    }
    checkAbsence(frame);
  }

  private void checkAbsence(Frame frame) {
    boolean isRequired =
        frame.image == Frame.Image.AFTER && !site.rule().policy().ignoreMissing() && !readsAsNull;
    for (Meaning meaning : meanings) {
      Object container = meaning.container.cell().get(frame);
      // What cannot be entered is not missing. The rule that reads or edits it deals with it.
      if (container instanceof Map
          ? site.rule().policy().marker().matches(container)
          : !Frame.isAbsent(container)) {
        return;
      }
      isRequired &= meaning.prefix.isEmpty() || !(container instanceof JsonObject);
      meaning
          .alike()
          .forEach(
              survey.holding(Interest.MISSPELT, container, frame),
              frame,
              name -> survey.isWanted(Interest.MISSPELT, name) && meaning.resembles.test(name),
              (name, value) -> {
                throw site.failure(MissingColumn.misspelt(path, meaning.prefix + name), frame);
              });
    }
    checkDeeper(frame);
    if (isRequired
        && frame.event.envelopeOp() != null
        && meanings[0].prefix.isEmpty()
        && !meanings[0].container.format().hasSchema()) {
      List<String> present = new ArrayList<>();
      for (Meaning meaning : meanings) {
        meaning.edits.forEach(
            meaning.container.cell().get(frame),
            frame,
            name -> true,
            (name, value) -> present.add(meaning.prefix + name));
      }
      throw site.failure(MissingColumn.fault(site.rule(), path, present), frame);
    }
  }

  private void checkDeeper(Frame frame) {
    for (DeeperSearch search : deeperSearches) {
      String found = search.find(survey, Interest.MISSPELT, frame);
      if (found != null) {
        throw site.failure(MissingColumn.deeper(path, found), frame);
      }
    }
  }
}
