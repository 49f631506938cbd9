package io.rowsmith.plan.schemaless;

import io.rowsmith.error.BindFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.MissingColumn;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.Storage;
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
  private final CaseVariants spellings;
  private final Meaning[] meanings;
  private final @Nullable DeeperSearch deeperSearch;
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

  /** The search is null unless a column that is missed would be let out. */
  public PresenceCheck(
      ErrorSite site,
      ColumnPath path,
      List<Meaning> meanings,
      CaseVariants spellings,
      @Nullable DeeperSearch deeperSearch,
      boolean readsAsNull) {
    super(false);
    this.readsAsNull = readsAsNull;
    this.site = site;
    this.path = path;
    this.meanings = meanings.toArray(Meaning[]::new);
    this.spellings = spellings;
    this.deeperSearch = deeperSearch;
    if (deeperSearch != null) {
      spellings.add(deeperSearch);
    }
    meanings.forEach(meaning -> spellings.add(meaning.resembles));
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
      meaning
          .alike()
          .forEach(
              suspect,
              frame,
              name -> spellings.isVariant(name) && meaning.resembles.test(name),
              (name, value) -> {
                throw site.failure(MissingColumn.misspelt(path, meaning.prefix + name), frame);
              });
    }
    checkDeeper(frame);
    if (isRequired
        && frame.event.envelopeOp() != null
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
    String found = deeperSearch == null ? null : deeperSearch.find(spellings, frame);
    if (found != null) {
      throw site.failure(MissingColumn.deeper(path, found), frame);
    }
  }
}
