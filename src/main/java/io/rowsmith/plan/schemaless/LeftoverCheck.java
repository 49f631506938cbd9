package io.rowsmith.plan.schemaless;

import io.rowsmith.error.BindFault;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.schemaless.KeySurvey.Interest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Fails a row without a schema in which a hiding rule found nothing to hide, if the row is about to
 * go out with a column that the rule may have meant.
 */
public final class LeftoverCheck extends Operation.PerImage {
  private final ErrorSite site;
  private final Accessor[] reached;
  private final Function<Frame, @Nullable String> search;
  private final Function<String, BindFault> fault;

  private LeftoverCheck(
      ErrorSite site,
      List<Accessor> reached,
      Function<Frame, @Nullable String> search,
      Function<String, BindFault> fault) {
    super(false);
    this.site = site;
    this.reached = reached.toArray(Accessor[]::new);
    this.search = search;
    this.fault = fault;
  }

  /** Looks below the top level, in the rows in which all of the reached cells are absent. */
  public static LeftoverCheck deeper(
      ErrorSite site,
      List<Accessor> reached,
      DeeperSearch search,
      KeySurvey survey,
      Function<String, BindFault> fault) {
    survey.wantInside(Interest.LEFT_OVER, search.firstPart());
    return new LeftoverCheck(
        site,
        reached,
        frame ->
            survey.holding(Interest.LEFT_OVER, frame.row, frame) != null
                ? search.find(survey, Interest.LEFT_OVER, frame)
                : null,
        fault);
  }

  /** Looks among the entries of one map, as some edits leave it, for a name that passes a test. */
  public static LeftoverCheck beside(
      ErrorSite site,
      List<Accessor> reached,
      Accessor map,
      NameHistory edits,
      Predicate<String> resembles,
      KeySurvey survey,
      Function<String, BindFault> fault) {
    survey.want(Interest.LEFT_OVER, resembles);
    Predicate<String> wanted = NameMemo.of(resembles);
    NameHistory alike = edits.only(resembles);
    return new LeftoverCheck(
        site,
        reached,
        frame -> {
          Object suspect = survey.holding(Interest.LEFT_OVER, map.get(frame), frame);
          if (suspect == null && alike.equals(NameHistory.NONE)) {
            return null;
          }
          List<String> found = new ArrayList<>();
          alike.forEach(suspect, frame, wanted, (name, value) -> found.add(name));
          return found.isEmpty() ? null : found.get(0);
        },
        fault);
  }

  @Override
  public void run(Frame frame) {
    // An update's images have the same columns, so one of them is enough.
    if (frame.image == Frame.Image.BEFORE && frame.event.after != null) {
      return;
    }
    for (Accessor cell : reached) {
      if (!Frame.isAbsent(cell.get(frame))) {
        return;
      }
    }
    String found = search.apply(frame);
    if (found != null) {
      throw site.failure(fault.apply(found), frame);
    }
  }
}
